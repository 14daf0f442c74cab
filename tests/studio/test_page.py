"""The studio in a real browser."""

import io

import numpy as np
import pypdfium2
from PIL import Image
from playwright.sync_api import expect

from host_tools.deck.folder.deck_folder import DeckFolder
from host_tools.packing import deck_pack

NAME = '<img src=x onerror=alert(1)> & "Mia\'s" #cat'
PATIENCE_MS = 120_000


def enter(new_page, url, **options):
    page = new_page(**({"viewport": {"width": 1280, "height": 800}} | options))
    page.set_default_timeout(PATIENCE_MS)
    expect.set_options(timeout=PATIENCE_MS)
    page.goto(url)
    return page


def press(page, name):
    page.get_by_role("button", name=name).click()


def saved(page):
    expect(page.locator(".saved").first).to_have_text("✓ Saved")


def point(element, across=0.5, down=0.5):
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag(page, start, *stops):
    page.mouse.move(*start)
    page.mouse.down()
    for stop in stops:
        page.mouse.move(*stop, steps=4)
    page.mouse.up()


def test_from_an_empty_studio_to_a_played_and_printed_deck(new_page, open_studio, photo, tmp_path):
    folder = tmp_path / "class"
    page = enter(new_page, open_studio(folder).url)
    expect(page.get_by_role("heading", name="Make a mirror game")).to_be_visible()

    files = {"face.jpg": photo("face"), "<b>tree.jpg": photo("tree"), "notes.txt": b"Bring glue."}
    page.set_input_files(
        "#files", [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    )
    expect(page.locator("#tray")).to_contain_text("Skipped notes.txt")
    expect(page.locator("#drawing-list b")).to_have_text(["<b>tree", "face"])
    page.locator("#tray button").click()
    deck = DeckFolder(folder)
    face = deck.drawings()[-1].id
    originals = {path: path.read_bytes() for path in (folder / "originals").iterdir()}

    # Repair one: turn its cut, keep the other side, rub out a mark and take that back, and rename it.
    press(page, "face")
    top = page.locator("[data-dot='0']")
    expect(top).to_be_visible()
    x, y = point(top)
    drag(page, (x, y), (x + 60, y))
    press(page, "Keep the other side")
    saved(page)
    cut = deck.drawing(face).edits.cut
    assert 4 < cut.angle < 20
    page.get_by_label("Rub out").check()
    drag(page, point(page.locator("#photo"), 0.3, 0.3), point(page.locator("#photo"), 0.4, 0.4))
    saved(page)
    assert len(deck.drawing(face).edits.rubs) == 1
    page.locator("#cutter").get_by_role("button", name="Undo").click()
    expect(page.locator("#photo .rub")).to_have_count(0)
    page.get_by_label("Its name").fill(NAME)
    press(page, "Done")
    saved(page)
    edits = deck.drawing(face).edits
    assert (edits.name, edits.cut, edits.rubs) == (NAME, cut, ())
    page.reload()
    expect(page.locator("#drawing-list b")).to_have_text(["<b>tree", NAME])
    assert page.locator("img[src=x]").count() == 0
    assert originals == {path: path.read_bytes() for path in (folder / "originals").iterdir()}

    # Drag a half off a card, see the fault, and lay the card out again.
    page.get_by_role("link", name="Cards").click()
    page.locator("#card-list button").first.click()
    expect(page.locator("#faults")).to_contain_text("ready to play")
    drag(page, point(page.locator("#card .grip").last), point(page.locator("#card"), 0.5, 0.02))
    expect(page.locator("#faults")).to_contain_text("would run off the card")
    expect(page.locator("#card .fault").first).to_be_visible()
    assert page.locator("#play").is_disabled()
    press(page, "Lay this card out again")
    expect(page.locator("#faults")).to_contain_text("ready to play")
    press(page, "Done")

    page.get_by_role("link", name="Play and print").click()
    with page.expect_download() as pack:
        press(page, "Download the pack")
    packed = deck_pack.read(pack.value.path())
    assert deck.drawing(face).item in packed.item_names

    page.locator("#play").click()
    game = page.wait_for_selector("#game iframe").content_frame()
    observed = "JSON.parse(globalThis.game?.firmware.observe() ?? '{}')"
    game.wait_for_function(f"() => {observed}.screen === 'title'")
    assert page.request.get(game.url + "deck-240.pack").body()[12:16] == pack.value.path().read_bytes()[12:16]
    page.keyboard.press("Enter", delay=100)
    game.wait_for_function(f"() => {observed}.screen !== 'title'")
    press(page, "Back to the studio")

    page.locator("#print-language").select_option("de")
    with page.expect_download() as printed:
        press(page, "Make the PDF")
    text = " ".join(
        each.get_textpage().get_text_range() for each in pypdfium2.PdfDocument(printed.value.path())
    )
    assert "Vorbereitung" in text
    assert NAME.replace(" ", "") in "".join(text.split())


def test_a_phone_draws_a_half_and_it_arrives_cut_down_the_middle(new_page, open_studio, made):
    page = enter(new_page, open_studio(made).url)
    press(page, "Send from a phone")
    expect(page.locator("#qr")).to_be_visible()
    address = page.locator("#phone-address").text_content()
    press(page, "Done")

    phone = enter(new_page, address, viewport={"width": 390, "height": 780}, has_touch=True, is_mobile=True)
    press(phone, "Draw a half")
    paper = phone.get_by_label("The paper")
    phone.get_by_label("Red").check()
    drag(phone, point(paper, 0.5, 0.2), point(paper, 0.2, 0.5), point(paper, 0.5, 0.8))
    red = np.asarray(Image.open(io.BytesIO(paper.screenshot())).convert("RGB"))[..., 1] < 100
    left, right = (side.sum() for side in np.array_split(red, 2, axis=1))
    assert left > 500 and abs(left - right) < left / 10, "the mirror is live"
    phone.get_by_placeholder("What is it?").fill("Kite")
    press(phone, "Add it")
    expect(phone.locator("#sent")).to_contain_text("Kite has arrived")

    expect(page.locator("#drawing-list b")).to_have_text(["face", "Kite"])
    cut = DeckFolder(made).drawings()[-1].edits.cut
    assert (cut.x, cut.angle) == (0.5, 0)
