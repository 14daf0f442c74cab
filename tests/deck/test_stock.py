"""The deck that ships: its rules, its packs, and what the firmware's mirror makes of it."""

import json
from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from halfseek.ui.play.glass import describe_glass
from halfseek.ui.play.mirror import Mirror
from host_tools.deck import build, compose
from host_tools.deck.check import card_faults, report
from host_tools.deck.check.previews import upright
from host_tools.deck.model import Half
from host_tools.packing import deck_pack, hops
from host_tools.packing.container import Pack
from host_tools.packing.limits import CARD_SIZES, ICON_SIZES
from host_tools.paths import PACKED
from host_tools.render import CardRenderer
from tests.deck.likeness import stale_entries

# A soft edge inside an item may be quantised to the backdrop's colour. A seam is tens of pixels.
STRAY_PIXELS = 3


def test_deck_check_finds_no_fault(stock):
    assert [
        fault.describe(picture) for picture in stock.pictures for fault in card_faults.faults(picture)
    ] == []
    assert report.warnings(stock) == []


def test_the_exported_deck_is_full_and_balanced(halfseek, tmp_path):
    assert halfseek("deck", "export", "--out", tmp_path)[0] == 0
    deck = json.loads((tmp_path / "deck.json").read_text("utf-8"))
    cards = [[half["item"] for half in card["halves"]] for card in deck["cards"]]
    angles = np.array([half["angle"] for card in deck["cards"] for half in card["halves"]])
    uses = Counter(item for card in cards for item in card)

    assert len({card["name"] for card in deck["cards"]}) == 40
    assert len({item["name"] for item in deck["items"]}) == len(uses) == 64
    assert all(12 <= len(card) == len(set(card)) <= 16 for card in cards)
    assert (deck["cards"][0]["name"], deck["items"][cards[0][0]]["name"]) == ("snail", "doughnut")
    assert [len(world["cards"]) for world in deck["worlds"]] == [8] * 5
    assert len(angles) >= 14 * 40
    assert set(uses.values()) <= {7, 8, 9, 10, 11}
    assert max(len(set(one) & set(other)) for one, other in combinations(cards, 2)) <= 7
    assert max(((angles - start) % 360 < 45).mean() for start in range(360)) <= 0.35
    assert Image.open(tmp_path / "cards" / "39.png").size == (204, 204)
    assert Image.open(tmp_path / "items" / "63.png").getchannel("A").getextrema() == (0, 255)


def test_the_committed_packs_are_fresh(stock):
    fresh = build.pack(stock)
    for size in CARD_SIZES:
        stale = stale_entries(deck_pack.read(size=size).pack, deck_pack.one_size(fresh, size))
        assert stale == [], "Run `make assets`."


@pytest.mark.parametrize("size", CARD_SIZES)
def test_every_committed_card_has_smooth_edges(stock, size):
    deck = deck_pack.read(size=size)
    for number, picture in enumerate(stock.pictures):
        errors = np.abs(np.asarray(compose.draw(picture, size), int) - deck.card(number, size)).max(axis=2)
        assert (errors > 24).mean() < 0.01, picture.name


def test_a_small_change_to_the_art_makes_a_pack_stale(stock):

    picture = stock.pictures[0]
    before = build.card_entries(picture)[204]
    dot = replace(picture.under[0], element='<circle cx="120" cy="120" r="3" fill="#0f0"/>')
    for changed in (replace(picture, background="#c0c0c0"), replace(picture, over=(*picture.over, dot))):
        after = build.card_entries(changed)[204]
        packs = (Pack(0, {"card/204/0": entry}) for entry in (before, after))
        assert stale_entries(*packs) == ["card/204/0"]


@pytest.mark.parametrize("size", CARD_SIZES)
def test_the_packed_hops_reach_every_half(size):
    deck = deck_pack.read(size=size)
    for card in range(len(deck.card_names)):
        assert not hops.stranded([list(half.hops) for half in deck.halves(card, size)])


@pytest.mark.parametrize("size", CARD_SIZES)
def test_the_firmwares_mirror_shows_each_item_and_no_seam(stock, size):
    deck = deck_pack.read(size=size)
    icons = np.array([deck.item(number, ICON_SIZES[0]) for number in range(64)], dtype=np.int16)
    solid = icons[..., 3] > 0
    renderer = CardRenderer(PACKED / f"deck-{size}.pack", size)
    mistaken, seamed = [], []
    for card, picture in enumerate(stock.pictures):
        backdrop = compose.backdrop(picture, size)
        for number, record in enumerate(deck.halves(card, size)):
            view = through_the_glass(renderer, card, number)
            flip = picture.halves[number].flip
            half = Half(stock.items[record.item], record.x, record.y, record.angle, record.length, flip)
            seen = np.asarray(upright(view, half, 96, margin_px=0).reduce(3), dtype=np.int16)
            errors = (np.abs(icons[..., :3] - seen).sum(axis=3) * solid).sum(axis=(1, 2)) / solid.sum(
                axis=(1, 2)
            )
            if errors.argmin() != record.item:
                mistaken.append((picture.name, half.item.name, deck.item_names[errors.argmin()]))
            count = seam_pixels(view, picture.halves[number].on_card(size), backdrop)
            if count > STRAY_PIXELS:
                seamed.append((picture.name, half.item.name, count))
    renderer.close()
    assert (mistaken, seamed) == ([], [])


def test_the_seam_test_sees_a_mirror_two_pixels_off(stock):
    renderer = CardRenderer(PACKED / "deck-240.pack", 240)
    seams, backdrop = [], compose.backdrop(stock.pictures[0], 240)
    for half in stock.pictures[0].halves:
        x, y = map(round, half.point(0, -2))
        seams.append(seam_pixels(renderer.render(0, x, y, half.angle), half, backdrop))
    renderer.close()
    assert (np.array(seams) > STRAY_PIXELS).mean() > 0.75


def through_the_glass(renderer, card, half):
    renderer.lay(card)
    mirror = Mirror(renderer.store.halves, renderer.store.card_size, 0)
    mirror.rest_on(half, 0)
    describe_glass(renderer.scene, mirror, True)
    return renderer.draw()


def seam_pixels(view, half, backdrop):
    """Pixels on the cut, well inside the item, that are more like the backdrop than like the item there."""
    stamp = compose.stamp(half, half.depth)
    whole = np.asarray(stamp.image, dtype=np.int16)
    height, width = whole.shape[:2]
    box = (stamp.left, stamp.top, stamp.left + width, stamp.top + height)
    seen, behind = (np.asarray(image.crop(box), np.int16) for image in (view, backdrop))
    rows, columns = np.mgrid[:height, :width] + 0.5
    inward = (columns + stamp.left - half.x) * half.inward[0] + (rows + stamp.top - half.y) * half.inward[1]
    on_cut = (np.abs(inward) < 2) & ndimage.binary_erosion(whole[..., 3] == 255, iterations=2)
    darkest, lightest = (
        f(whole[..., :3], (3, 3, 1)) for f in (ndimage.minimum_filter, ndimage.maximum_filter)
    )
    from_item = np.maximum(darkest - seen, seen - lightest).max(axis=2)
    return int((on_cut & (from_item > np.maximum(32, np.abs(seen - behind).max(axis=2)))).sum())
