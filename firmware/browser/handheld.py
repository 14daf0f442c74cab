"""The game in a web page, which calls these functions. It stands in for `runtime/boot.py` and `loop.py`.

WebAssembly's MicroPython collects garbage only once it has returned to JavaScript, so the loop is the page's.
"""

import json
import os

import page

from browser.hardware import Device, Kernels, Panel, Radio
from halfseek.app import App
from halfseek.gfx.pack import PackError
from halfseek.gfx.store import open_store
from halfseek.hw.device import DATA
from halfseek.link.air import Air
from halfseek.link.frames import Link
from halfseek.touch.pointer import Pointer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# What `tick` tells the page.
_LINKED = 1
_AT_REST = 2
_TURNS = 4
_BUSY = 8

_RESTING_PLACES = ("title", "home")

os.urandom = lambda count: bytes(page.random_byte() for _ in range(count))  # type: ignore[assignment]
_kernels = Kernels()
_radio: "Any" = Radio()
_panel = Panel(0)

app: "Any" = None
pointer: "Any" = None


def start(wishes_json: str) -> None:
    """Switch on. To take another layout or newer saves, call it again while the game is at rest."""
    global app, pointer
    wishes = json.loads(wishes_json)
    was = app and app.observe()
    if app:
        _close(app.scene.store)
        app.close()
    _panel.width = wishes["width"]
    device: "Any" = Device(_panel, wishes["options"])
    link = Link(wishes["id"].to_bytes(4, "big"), int.from_bytes(os.urandom(3), "big"), [Air(_radio)])
    app = App(device, open_store(DATA, _panel.width), _kernels, link)
    app.calm = wishes["calm"]
    if not app.settings.language:
        app.language = _first_known(wishes["languages"], app.languages()) or app.language
    pointer = Pointer(app, wishes["fingers"])
    app.start()
    if was:
        device.buzzer.play(b"")
        if was["screen"] == "home":
            app.show("home", was["chosen"])
            app.tick()


def tick(keys: int) -> int:
    app.device.keys.closed = keys
    app.tick()
    linked = app.node.linked
    at_rest = app.screen_name in _RESTING_PLACES and not linked
    busy = bool(app.device.keys.held)  # a finger counts as a key
    return _LINKED * linked | _AT_REST * at_rest | _TURNS * pointer.can_turn | _BUSY * busy


def show() -> None:
    """Send the page the scene, if it has changed."""
    _panel.show(app.scene)


def finger(method: str, *numbers: int) -> None:
    getattr(pointer, method)(*numbers)


def set_calm(calm: bool) -> None:
    app.calm = calm


def save() -> None:
    """A page may be closed at any moment, and has no flash to spare."""
    app.save()


def observe() -> str:
    return json.dumps(app.observe())


def card_size_for(width: int) -> int:
    """Of the cards that the deck has for this panel. It is 0 if there are none, or the pack is no deck."""
    try:
        store = open_store(DATA, width)
    except PackError:
        return 0
    size = store.card_size
    usable = store.deck.find("deck") and store.deck.find("card/%d/0" % size)
    _close(store)
    return size if usable else 0


def _close(store: "Any") -> None:
    store.deck.file.close()
    store.interface.file.close()


def _first_known(wanted: "list[str]", known: "list[str]") -> str:
    for tag in wanted:
        for code in (tag.lower(), tag.lower().split("-")[0]):
            if code in known:
                return code
    return ""
