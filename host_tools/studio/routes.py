"""The studio's addresses. None of them names a file: each is looked up in a table, or is a drawing's id."""

import asyncio
import functools
import json
from pathlib import Path
from urllib.parse import quote

from aiohttp import web

from host_tools.deck.folder import drawing_file
from host_tools.deck.print import drawing_sheet, pdf
from host_tools.deck.read.artwork import MAX_PICTURE_BYTES
from host_tools.device.boards import BOARD_TITLES, load_board
from host_tools.errors import UserError
from host_tools.files import MAX_TEXT_BYTES
from host_tools.packing import limits
from host_tools.packing.text import languages
from host_tools.packing.text.font import FONT_PATH
from host_tools.paths import ART
from host_tools.studio import handhelds
from host_tools.studio.jobs import Job
from host_tools.studio.phones import PhoneDoor
from host_tools.studio.products import Products
from host_tools.studio.request import checked, one_of
from host_tools.studio.workshop import Workshop
from host_tools.web.serve import respond

MAX_BODY_BYTES = MAX_PICTURE_BYTES

_PAGE = Path(__file__).with_name("page")
_WORKSHOP = web.AppKey("workshop", Workshop)
_PRODUCTS = web.AppKey("products", Products)
_DOOR = web.AppKey("door", PhoneDoor)
_NEVER_CHANGES = {"Cache-Control": "private, max-age=86400, immutable"}

_studio = web.RouteTableDef()


def add_routes(app: web.Application, workshop: Workshop) -> None:
    def add_phones_routes(door: web.Application) -> None:
        door[_WORKSHOP] = workshop
        door.router.add_post("/api/inbox", _receive)
        _add_page(door, "phone.html")

    async def close(_: web.Application) -> None:
        await app[_DOOR].close()
        await asyncio.to_thread(workshop.jobs.close)

    app[_WORKSHOP] = workshop
    app[_PRODUCTS] = Products(workshop.folder.path)
    app[_DOOR] = PhoneDoor(add_phones_routes, MAX_BODY_BYTES)
    app.add_routes(_studio)
    _add_page(app, "index.html")
    app.on_cleanup.append(close)


def _add_page(app: web.Application, front: str) -> None:
    files = {path.relative_to(_PAGE).as_posix(): path.read_bytes() for path in _PAGE.rglob("*.*")}
    files |= {
        "index.html": files[front],
        "web/page/elements.js": (_PAGE.parents[1] / "web/page/elements.js").read_bytes(),
        "nunito.ttf": FONT_PATH.read_bytes(),
        "emblem.svg": (ART / "ui/emblem.svg").read_bytes(),
    }

    async def page(request: web.Request) -> web.Response:
        return respond(files, request.match_info["path"])

    app.router.add_get("/{path:.*}", page)


@_studio.get("/api/choices")
async def _choices(request: web.Request) -> web.Response:
    return web.json_response(
        {
            "folder": str(request.app[_WORKSHOP].folder.path),
            "languages": languages.shipped(),
            "boards": BOARD_TITLES,
            "glass": [limits.GLASS_LENGTH, limits.GLASS_DEPTH],
        }
    )


@_studio.get("/api/state")
async def _state(request: web.Request) -> web.Response:
    return web.json_response(request.app[_WORKSHOP].state() | {"phones": request.app[_DOOR].invitation})


@_studio.get("/pictures/{name}")
async def _picture(request: web.Request) -> web.Response:
    name = request.match_info["name"]
    if (data := request.app[_WORKSHOP].picture(name)) is None:
        raise web.HTTPNotFound
    response = respond({name: data}, name)
    response.headers.update(_NEVER_CHANGES)
    return response


@_studio.delete(r"/api/jobs/{id:\d{1,9}}")
async def _dismiss(request: web.Request) -> web.Response:
    request.app[_WORKSHOP].jobs.dismiss(int(request.match_info["id"]))
    return web.json_response({})


# Adding


@_studio.post("/api/inbox")
async def _receive(request: web.Request) -> web.Response:
    workshop, query = request.app[_WORKSHOP], request.query
    put = functools.partial(workshop.inbox.put, is_mirrored="mirrored" in query)
    await asyncio.to_thread(put, query.get("file", ""), await request.read(), query.get("name", ""))
    return _started(workshop.add_waiting(more_to_come="more" in query))


@_studio.post("/api/inbox/add")
async def _add_waiting(request: web.Request) -> web.Response:
    return _started(request.app[_WORKSHOP].add_waiting())


@_studio.delete("/api/inbox")
async def _empty_inbox(request: web.Request) -> web.Response:
    workshop = request.app[_WORKSHOP]
    waiting = workshop.inbox.waiting()
    return _started(workshop.jobs.start("Throwing pictures away", lambda _: workshop.inbox.remove(waiting)))


@_studio.post("/api/phones")
async def _let_phones_in(request: web.Request) -> web.Response:
    await request.app[_DOOR].open()
    return web.json_response({})


@_studio.delete("/api/phones")
async def _shut_phones_out(request: web.Request) -> web.Response:
    await request.app[_DOOR].close()
    return web.json_response({})


@_studio.get("/api/sheet")
async def _sheet(request: web.Request) -> web.Response:
    with checked(dict(request.query)) as asked:
        paper, language = one_of(asked, "paper", pdf.PAPERS), one_of(asked, "language", languages.shipped())
    return _download("drawing-sheet.pdf", await asyncio.to_thread(drawing_sheet.typeset, paper, language))


# A drawing


@_studio.get("/api/drawings/{id}/{size:photo|thumbnail}")
async def _photo(request: web.Request) -> web.Response:
    workshop = request.app[_WORKSHOP]
    draw = workshop.photo if request.match_info["size"] == "photo" else workshop.thumbnail
    data = await asyncio.to_thread(draw, request.match_info["id"])
    return web.Response(body=data, content_type="image/jpeg", headers=_NEVER_CHANGES)


@_studio.post("/api/drawings/{id}/preview")
async def _preview(request: web.Request) -> web.Response:
    with checked(await _body(request)) as asked:
        edits = drawing_file.read_edits(asked)
    preview = await asyncio.to_thread(request.app[_WORKSHOP].preview, request.match_info["id"], edits)
    return web.json_response(preview)


@_studio.delete("/api/drawings/{id}")
async def _remove(request: web.Request) -> web.Response:
    workshop, drawing_id = request.app[_WORKSHOP], request.match_info["id"]
    job = workshop.change(
        "Removing", lambda job: workshop.folder.remove(drawing_id, job.report), is_long=True
    )
    return _started(job)


# The cards, and the whole deck


@_studio.post("/api/arrange")
async def _arrange(request: web.Request) -> web.Response:
    workshop = request.app[_WORKSHOP]
    with checked(await _body(request)) as asked:
        cards = [asked.name("card")] if "card" in asked.values else []
    job = workshop.change("Laying out", lambda job: workshop.folder.arrange(cards, job.report), is_long=True)
    return _started(job)


@_studio.post("/api/edit")
async def _edit(request: web.Request) -> web.Response:
    return _started(request.app[_WORKSHOP].edit(await _body(request)))


@_studio.post("/api/undo")
async def _undo(request: web.Request) -> web.Response:
    workshop = request.app[_WORKSHOP]
    return _started(workshop.change("Undoing", lambda _: workshop.folder.undo()))


# What is made of it


@_studio.post("/api/play")
async def _play(request: web.Request) -> web.Response:
    jobs, products = request.app[_WORKSHOP].jobs, request.app[_PRODUCTS]
    return _started(jobs.start("Making the game", products.offer_site, is_long=True))


@_studio.get("/play/{path:.*}")
async def _site(request: web.Request) -> web.Response:
    return respond(request.app[_PRODUCTS].site, request.match_info["path"])


@_studio.post("/api/pack")
async def _pack(request: web.Request) -> web.Response:
    jobs, products = request.app[_WORKSHOP].jobs, request.app[_PRODUCTS]
    return _started(jobs.start("Packing the deck", products.offer_pack, is_long=True))


@_studio.post("/api/print")
async def _print(request: web.Request) -> web.Response:
    jobs, products = request.app[_WORKSHOP].jobs, request.app[_PRODUCTS]
    with checked(await _body(request)) as asked:
        options = pdf.Options(
            one_of(asked, "paper", pdf.PAPERS),
            one_of(asked, "language", languages.shipped()),
            one_of(asked, "size", pdf.SIZES),
            one_of(asked, "sides", ("one", "two")) == "two",
        )
    return _started(jobs.start("Making the PDF", lambda job: products.offer_pdf(job, options), is_long=True))


@_studio.get("/downloads/{kind}")
async def _made(request: web.Request) -> web.Response:
    if not (made := request.app[_PRODUCTS].downloads.get(request.match_info["kind"])):
        raise web.HTTPNotFound(text="That has not been made yet. Press its button in the studio.")
    return _download(*made)


@_studio.post("/api/flash")
async def _flash(request: web.Request) -> web.Response:
    jobs, products = request.app[_WORKSHOP].jobs, request.app[_PRODUCTS]
    with checked(await _body(request)) as asked:
        board = one_of(asked, "board", ("", *BOARD_TITLES))
        language = one_of(asked, "language", ("", *languages.shipped()))
    model = load_board(board) if board else None
    wishes = list(dict.fromkeys((language, languages.REFERENCE))) if language else []

    def flash(job: Job) -> None:
        places = handhelds.plugged_in()
        handhelds.flash_all(job, places, products.pack(job), model, wishes)

    return _started(jobs.start("Putting it on the handheld", flash, is_long=True))


def _started(job: Job) -> web.Response:
    return web.json_response({"job": job.id})


def _download(name: str, data: bytes) -> web.Response:
    kind = "application/pdf" if name.endswith(".pdf") else "application/octet-stream"
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return web.Response(body=data, content_type=kind, headers=headers)


async def _body(request: web.Request) -> object:
    data = await request.read()
    if len(data) > 2 * MAX_TEXT_BYTES:
        raise UserError("That is too much to save at once. Use fewer strokes, with a larger rubber.")
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        raise UserError("The request is not JSON.") from None
