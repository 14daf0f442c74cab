import struct

import pytest

from host_tools.device.install import DECK_PACK, DEVICE_SETTINGS, SAVES_FOLDER, UI_PACK

LOG = f"{SAVES_FOLDER}/crash.log"
SHOWN_MS = 3500
BREAKS = {
    "keys": "from halfseek.hw import buzzer\nbuzzer.PWM = fail",
    "buffers": "app.App.__init__ = fail",
    "saves": "app.Saves.__init__ = fail",
    "title": "app.App.sound = fail",
    "first tick": "app.Power.tick = fail",
    "drawing": "app.Scene.keep = fail",
}
# In play, B takes every piece of the heap that is so large, and never gives it back.
GREEDY = """
from halfseek import app
scan, hoard = app.Power.tick, None
def tick(power, keys):
    global hoard
    while keys.pressed & 32:
        hoard = (hoard,) * WORDS
    return scan(power, keys)
app.Power.tick = tick
app.run()
"""


def broken(how):
    return f"from halfseek import app\ndef fail(*_):\n    raise ValueError('oh')\n{how}\napp.run()\n"


def fail(*_):
    raise ValueError("oh" * 300)


def shows_a_picture(toy):
    """Flat colours, unlike the noise that a panel starts with; and more than one."""
    return 2 < len(toy.handheld.screenshot().getcolors(1 << 16)) < 200


def test_a_crash_in_play_shows_a_picture_is_logged_and_restarts_with_the_game(switch_on):
    toy = switch_on(crashes_allowed=True)
    toy.start_game()
    market, playing = bytes(toy.app.node.table.market), toy.handheld.pixels()
    toy.app.screen.update = fail
    toy.wait(500)
    assert shows_a_picture(toy) and (toy.handheld.pixels() != playing).mean() > 0.5
    assert b"ValueError: ohoh" in toy.saves()[LOG]
    toy.wait(SHOWN_MS)
    assert (toy.handheld.boots, toy.screen) == (2, "title")
    toy.press("a", "a")
    assert (toy.screen, bytes(toy.app.node.table.market)) == ("play", market)


def test_the_log_is_bounded_and_keeps_the_newest(switch_on):
    toy = switch_on(files={LOG: b"x" * 50_000}, crashes_allowed=True)
    toy.app.screen.update = fail
    toy.wait(100)
    assert len(toy.saves()[LOG]) == 2048 and toy.saves()[LOG].endswith(b"ohoh\n")


def test_no_log_is_written_on_an_empty_battery(switch_on):
    toy = switch_on("picopad", crashes_allowed=True)
    toy.handheld.set_battery(3000)
    toy.cut_power()
    toy.app.screen.update = fail
    toy.wait(100)
    assert toy.handheld.crashes and LOG not in toy.saves()


@pytest.mark.parametrize("where", BREAKS)
def test_a_failure_that_needs_no_key_restarts_only_for_a_key(switch_on, where):
    toy = switch_on("picopad", files={"main.py": broken(BREAKS[where])}, crashes_allowed=True)
    toy.wait(20_000)
    assert toy.handheld.boots == 1 and shows_a_picture(toy) and b"ValueError" in toy.saves()[LOG]
    toy.handheld.hold("a")
    toy.wait(20_000)
    assert toy.handheld.boots == 2


def test_a_pinned_key_makes_no_restart_loop(switch_on):
    late = "tick = app.App.tick\napp.App.tick = lambda self: fail() if self.ticks > 9 else tick(self)"
    toy = switch_on(files={"main.py": broken(late)}, held=["a"], crashes_allowed=True)
    toy.wait(20_000)
    assert (toy.handheld.boots, len(toy.handheld.crashes)) == (1, 1)


def test_the_picture_does_not_run_the_battery_down(switch_on):
    toy = switch_on(files={"main.py": broken(BREAKS["title"])}, crashes_allowed=True)
    toy.wait(121_000)
    assert not toy.handheld.display.backlight
    toy.press("a")
    toy.wait(100)
    assert toy.handheld.boots == 2 and shows_a_picture(toy)


@pytest.mark.parametrize("words", [128, 1], ids=["fragmented", "quite full"])
def test_a_memory_error_restarts_with_the_game(switch_on, micropython_program, words):
    files = {"main.py": f"WORDS = {words}{GREEDY}"}
    toy = switch_on(files=files, runtime="micropython", heap_bytes=400_000, crashes_allowed=True)
    toy.press("a", "a", "a")
    toy.wait(2500)
    saves = toy.saves()
    toy.press("b")
    assert shows_a_picture(toy) and b"MemoryError" in toy.saves()[LOG] and len(toy.handheld.crashes) == 1
    toy.wait(SHOWN_MS)
    assert toy.handheld.boots == 2 and len(saves) > 1 and saves.items() <= toy.saves().items()


@pytest.mark.parametrize("module", ["app", "link/node", "ui/screens/title"])
def test_a_missing_module_shows_the_robot(switch_on, module):
    toy = switch_on(files={f"halfseek/{module}.py": None}, crashes_allowed=True)
    toy.wait(200)
    assert shows_a_picture(toy) and b"ImportError" in toy.saves()[LOG]


@pytest.mark.chip
def test_no_room_for_the_large_buffers_shows_the_robot(switch_on):
    ballast = {"boot.py": "import gc\nballast = bytearray(gc.mem_free() - 110_000)"}
    toy = switch_on("picopad", runtime="chip", files=ballast, crashes_allowed=True)
    toy.wait(100)
    assert shows_a_picture(toy) and "MemoryError" in toy.handheld.crashes[0]


def test_a_failure_before_the_board_is_known_ends_at_the_repl(switch_on):
    toy = switch_on(files={DEVICE_SETTINGS: "{"}, crashes_allowed=True)
    toy.wait(5000)
    assert (toy.handheld.running, toy.handheld.boots, len(toy.handheld.crashes)) == (False, 1, 1)


def test_b_at_power_on_stays_at_the_repl(switch_on):
    toy = switch_on(held=["b"])
    assert not toy.handheld.running and "B is held" in toy.handheld.console


def test_ctrl_c_is_no_crash_and_silences_the_buzzer(switch_on):
    main = "from halfseek import app\ndef stop(*_):\n    raise KeyboardInterrupt\napp.App.poll_link = stop\n"
    main += "try:\n    app.run()\nexcept KeyboardInterrupt:\n    print('>>>')\n"
    toy = switch_on(files={"main.py": main})
    toy.wait(100)
    assert toy.handheld.console == ">>>\n" and LOG not in toy.saves()
    assert toy.handheld.tones[0].duty and not toy.handheld.tones[-1].duty


@pytest.mark.chip
@pytest.mark.parametrize("files", [{}, {UI_PACK: None}], ids=["title", "bad pack"])
def test_ctrl_c_reaches_the_repl_of_the_chip(switch_on, files):
    toy = switch_on(runtime="chip", files=files, crashes_allowed=True)
    toy.wait(200)
    for typed in (b"\x03", b"6 * 7\r"):
        toy.handheld.type(typed)
        toy.simulator.run_for(150)
    assert "\n42\n>>> " in toy.handheld.console


@pytest.mark.parametrize("path", [DECK_PACK, UI_PACK])
def test_each_fault_of_a_pack_has_its_screen(switch_on, path):
    toy = switch_on(crashes_allowed=True)
    pack = toy.handheld.files()[path]
    faults = [
        ("is missing", None),
        ("is damaged", b""),
        ("is damaged", pack[:-1]),
        ("is damaged", pack[:9000] + bytes((pack[9000] ^ 1,)) + pack[9001:]),
        ("is too new", pack[:4] + struct.pack("<H", 99) + pack[6:]),
    ]
    pictures = {}
    for fault, content in faults:
        toy.cut_power({path: content})
        boots = toy.handheld.boots
        toy.wait(5000)
        assert toy.handheld.boots == boots and shows_a_picture(toy)
        assert path in toy.handheld.crashes[-1] and fault in toy.handheld.crashes[-1]
        pictures[toy.handheld.pixels().tobytes()] = fault
    assert sorted(pictures.values()) == ["is damaged", "is missing", "is too new"]
    toy.cut_power({path: pack})
    assert toy.screen == "title"
