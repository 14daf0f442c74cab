import pytest

from halfseek.game.table import PAUSED

DIM_MS = 60_000
SLEEP_MS = 120_000
BATTERY_MS = 10_700  # the wait for a reading, and the two that confirm it


def doze(toy, ms):
    """Skip all but the last moment of a long wait."""
    toy.app.power.idle_ticks = ms * 60 // 1000 - 3
    toy.wait(100)


def test_it_dims_after_a_minute_and_sleeps_after_two_though_a_key_is_pinned_down(switch_on):
    toy = switch_on()
    toy.press("a")
    toy.choose("rules")
    toy.handheld.hold("x")
    lights = []
    for ms in (DIM_MS - 500, 1000, SLEEP_MS - DIM_MS - 1000, 1000):
        toy.wait(ms)
        lights.append(round(toy.handheld.display.backlight, 2))
    assert lights == [1, 0.12, 0.12, 0]
    assert not toy.handheld.display.panel.showing


@pytest.mark.parametrize("idle_ms", [DIM_MS, SLEEP_MS])
@pytest.mark.parametrize("board", ["picopad", "breadboard"])
def test_the_key_that_wakes_it_does_nothing_else(switch_on, board, idle_ms):
    toy = switch_on(board)
    toy.press("a")
    toy.choose("album")
    picture = toy.handheld.pixels()
    for key in ("a", "b", "right"):
        doze(toy, idle_ms)
        assert toy.handheld.display.backlight < 1
        toy.handheld.press(key, 600)  # long enough to repeat
        assert toy.handheld.display.backlight == 1
        assert (toy.handheld.pixels() == picture).all()
    toy.press("right")
    assert (toy.handheld.pixels() != picture).any()


def test_a_slow_push_of_an_analogue_stick_only_wakes_it(switch_on):
    toy = switch_on("breadboard")
    toy.press("a")
    tile = toy.look()["chosen"]
    doze(toy, SLEEP_MS)
    for tenths in range(11):
        toy.handheld.tilt(tenths / 10, 0)
        toy.wait(34)
    assert (toy.handheld.display.backlight, toy.look()["chosen"]) == (1, tile)


def test_a_game_stands_still_while_it_sleeps(switch_on):
    toy = switch_on(saved={"speed": 2, "rivals": 4})
    toy.start_game()
    doze(toy, SLEEP_MS)
    table = toy.app.node.table
    before = bytes(table.market), bytes(table.near)
    toy.wait(60_000)
    toy.press("a")
    assert (bytes(table.market), bytes(table.near), table.phase) == (*before, PAUSED)
    toy.press("a")
    toy.simulator.run_until(lambda: bytes(table.market) != before[0], 60_000)


@pytest.mark.parametrize("board", ["picopad", "picosystem"])
def test_a_low_battery_shows_its_sign_steadily(switch_on, board):
    toy = switch_on(board)
    toy.press("a")
    toy.choose("rules")
    plain = toy.handheld.pixels()
    shown = []
    for margin_mv in (400, 300, 400, 500):
        toy.handheld.set_battery(toy.handheld.board.battery[3] + margin_mv)
        toy.wait(BATTERY_MS)
        shown.append((toy.handheld.pixels() != plain).any())
    assert shown == [False, True, True, False]


def test_nothing_is_written_on_an_empty_battery_until_it_is_charged(switch_on):
    toy = switch_on("picopad")
    toy.handheld.set_battery(3000)
    toy.cut_power()
    before = toy.saves()
    toy.start_game()
    toy.wait(2000)
    assert toy.saves() == before
    toy.handheld.set_battery(3900)
    toy.wait(BATTERY_MS)
    assert toy.saves() != before


def test_one_low_reading_neither_blocks_a_save_nor_shows_the_sign(switch_on):
    toy = switch_on("picopad")
    toy.handheld.set_battery(3000)
    toy.cut_power()
    toy.simulator.run_ticks(3)
    toy.handheld.set_battery(3900)
    assert not toy.app.power.battery_low
    before = toy.saves()
    toy.start_game()
    toy.wait(2000)
    assert toy.saves() != before


def test_the_adcs_first_readings_are_thrown_away(switch_on, monkeypatch):
    device = (toy := switch_on("picopad")).app.device
    readings = iter([9000, 15000, 20000, 24000])
    monkeypatch.setattr(
        toy.handheld.modules["halfseek.hw.device"].machine.ADC, "read_u16", lambda _: next(readings)
    )
    assert device.battery_margin_mv() == 24000 * 9900 // 0xFFFF + 311 - 3100
