"""What is heard, and that nothing seen flashes."""

import ast
import re

import numpy as np
import pytest

from host_tools.paths import FIRMWARE
from host_tools.sim.autoplayer import Wishes, autoplay

# WCAG 2, "three flashes": a flash is two opposed changes of a tenth of the greatest luminance.
SWING = 0.1
MOST_SWINGS_A_SECOND = 6
LINEAR = np.where((level := np.arange(256) / 255) <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


def test_a_tune_plays_its_notes_for_their_lengths(switch_on):
    toy = switch_on("picopad")
    toy.wait(1500)
    toy.handheld.tones.clear()
    toy.app.screen.update = lambda keys: (toy.app.sound(b"a3-6A9"), delattr(toy.app.screen, "update"))
    toy.wait(1000)
    tones = [tone for tone in toy.handheld.tones]
    assert [tone.hz for tone in tones] == [880, 0, 1760, 0]
    assert np.diff([tone.time_us / 1000 for tone in tones]) == pytest.approx([100, 200, 300], abs=20)


def test_each_volume_is_louder_than_the_last_and_0_is_silent(switch_on):
    loudest = []
    for volume in range(4):
        toy = switch_on("picopad", saved={"volume": volume})
        toy.press("a", "right")
        loudest.append(max((tone.duty for tone in toy.handheld.tones), default=0))
    assert 0 == loudest[0] < loudest[1] < loudest[2] < loudest[3] < 0.51


def test_every_tune_in_the_firmware_is_well_formed():
    tunes = [
        node.value
        for path in (FIRMWARE / "halfseek" / "ui").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and isinstance(node.value, bytes)
        if re.fullmatch(rb"[A-Za-z]\d[!-~]*", node.value)
    ]
    assert len(tunes) > 10
    assert [tune for tune in tunes if not re.fullmatch(rb"([a-gA-G-][1-9])+", tune)] == []


def quarters(pixels):
    """The mean luminance of nine overlapping areas, each a quarter of the panel."""
    luminance = LINEAR[pixels[::4, ::4]] @ (0.2126, 0.7152, 0.0722)
    height, width = (side // 4 for side in luminance.shape)
    return [
        luminance[y * height : (y + 2) * height, x * width : (x + 2) * width].mean()
        for y in range(3)
        for x in range(3)
    ]


def most_swings_a_second(levels):
    """`levels` has one luminance for each tick."""
    swings, direction = [], 0
    low = high = levels[0]
    for tick, level in enumerate(levels):
        low, high = min(low, level), max(high, level)
        if (direction <= 0 and level - low >= SWING) or (direction >= 0 and high - level >= SWING):
            direction = 1 if direction <= 0 and level - low >= SWING else -1
            low = high = level
            swings.append(tick)
    return max((sum(start <= tick < start + 60 for tick in swings) for start in swings), default=0)


def test_the_measure_catches_a_strobe():
    assert most_swings_a_second(([0.2] * 7 + [0.35] * 7) * 9) > MOST_SWINGS_A_SECOND
    assert most_swings_a_second(([0.2] * 15 + [0.35] * 15) * 9) == 4
    assert most_swings_a_second([0.2, 0.25] * 60) == 0


def test_a_held_key_does_not_make_the_album_flash(switch_on):
    toy = switch_on()
    for item in range(0, 64, 2):  # bright and dark pages by turns
        toy.app.saves.add_to_album(item)
    toy.press("a")
    toy.choose("album")
    toy.handheld.hold("right")
    film = []
    for _ in range(90):
        toy.simulator.run_ticks(1)
        film.append(quarters(toy.handheld.pixels()))
    assert max(most_swings_a_second(area) for area in zip(*film, strict=True)) == MOST_SWINGS_A_SECOND


@pytest.mark.parametrize(("board", "variant"), [("waveshare-1.3", 1), ("picopad", 2)])
def test_nothing_flashes_at_a_stop_in_a_game_or_the_win(switch_on, micropython_program, board, variant):
    toy = switch_on(board, saved=None, runtime="micropython")
    film = []

    def watch(ticks=0):
        for _ in range(ticks):
            toy.simulator.run_ticks(1)
            watch()
        if not ticks:
            film.append(quarters(toy.handheld.pixels()))

    while toy.screen != "party":  # into the journey, and through a stop
        toy.handheld.hold("a")
        watch(3)
        toy.handheld.release("a")
        watch(20)
    watch(330)
    toy.press("b")
    autoplay(toy.simulator, Wishes(variant=variant, target=3, pause_ticks=10), on_tick=watch)
    watch(180)
    worst = max(most_swings_a_second(area) for area in zip(*film, strict=True))
    print(f"At most {worst} swings in a second, over {len(film)} ticks.")
    assert 0 < worst <= MOST_SWINGS_A_SECOND
