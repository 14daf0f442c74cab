import re

import pytest

from host_tools.device.boards import BOARD_NAMES, load_board
from host_tools.device.wiring import pin_uses
from host_tools.errors import UserError
from host_tools.paths import ROOT


@pytest.fixture
def own_wiring(tmp_path):
    """Loads a board's wiring with some settings changed, or dropped with `...`."""

    def load(base="breadboard", **changes):
        settings = load_board(base).settings | changes
        path = tmp_path / "mine.py"
        path.write_text("".join(f"{name} = {value!r}\n" for name, value in settings.items() if value != ...))
        return load_board(path)

    return load


@pytest.mark.parametrize("name", BOARD_NAMES)
def test_a_copy_of_any_board_is_a_sound_wiring_file(own_wiring, name):
    assert own_wiring(name).settings == load_board(name).settings
    assert own_wiring(name).module == "custom"


def test_a_panel_with_few_pins_and_nothing_extra(own_wiring):
    assert own_wiring(CONTROL=(20, None, None, None), BUZZER=None, UART=None).control == (
        20,
        None,
        None,
        None,
    )


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"BUZZER": 12}, "Pin 12 is both the A key and the buzzer"),
        ({"UART": (0, 16, 17)}, "Pin 17 is both CS and RX"),
        ({"BUZZER": 30}, r"Pin 30 \(the buzzer\) cannot be used on the rp2040"),
        ({"BUZZER": 7}, "share a PWM slice"),
        ({"SPI": (1, 18, 19)}, "Pin 18 cannot be SCK of SPI 1. Use 10, 14 or 26"),
        ({"SPI": (0, 19, 18)}, "Pin 18 cannot be MOSI"),
        ({"SPI": (2, 18, 19)}, "SPI 2 cannot be used.*Use 0 or 1"),
        ({"UART": (0, 4, 5)}, "Pin 4 cannot be TX of UART 0"),
        ({"STICK": (2, 27, 1, 1)}, "Pin 2 .*cannot read a voltage"),
        ({"BATTERY": (3, 3, 0, 3000)}, "Pin 3 .*cannot read a voltage"),
        ({"STICK": None}, "Nothing moves the mirror"),
        ({"KEYS": (2, 3, 4, 5, None, 13, 14, 15)}, "KEYS must be"),
        ({"KEYS": (12, 13, 14, 15)}, "KEYS must be"),
        ({"MADCTL": 0}, "add 0x20"),
        ({"OFFSET": (80, 0)}, r"at most \(0, 0\)"),
        ({"SPI_HZ": 80_000_000}, "SPI_HZ must be.*62_500_000"),
        ({"BUZZER": True}, "BUZZER must be a pin or None"),
        ({"WIDTH": 128}, "WIDTH must be 240 or 320"),
        ({"CHIP": ["rp2040"]}, "CHIP must be"),
        ({"BUZZER": ..., "buzer": 10}, "Did you mean BUZZER.*BUZZER is missing"),
        ({"base": "esp32s3-1.3", "BUZZER": 19}, "USB and the flash"),
        ({"base": "esp32s3-1.3", "UART": (0, 11, 12)}, "UART 0 cannot be used"),
    ],
)
def test_a_fault_is_named(own_wiring, changes, fault):
    with pytest.raises(UserError, match=re.compile(fault, re.DOTALL)):
        own_wiring(**changes)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (b"\nimport os", "line 2: a wiring file holds only"),
        (b"WIDTH = print('ran')", "line 1: write out the value of WIDTH"),
        (b"WIDTH = 1\nWIDTH = 2", "line 2: WIDTH is set twice"),
        (b"KEYS = (1, 2", "line 1: .*never closed"),
        (b"\xff\xfe", "UTF-8"),
        (b"A = " + b"-" * 8000 + b"1", "not a wiring file|write out|line 1"),
        (b"#" * 9000, "at most 8 KiB"),
    ],
    ids=range(7),
)
def test_a_file_that_is_not_wiring_is_never_run(tmp_path, capsys, text, fault):
    (tmp_path / "mine.py").write_bytes(text)
    with pytest.raises(UserError, match=fault):
        load_board(tmp_path / "mine.py")
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("name", ["breadboard", "breadboard-ili9341"])
def test_the_wiring_diagram_shows_the_pins_that_the_firmware_uses(name):
    page = (ROOT / "docs" / "boards.md").read_text(encoding="utf-8")
    drawn = {int(pin): label for label, pin in re.findall(r"(\w[\w +]*) ─+ GP(\d+) ┤", page)}
    drawn |= {int(pin): label for pin, label in re.findall(r"├ GP(\d+) ─+ (.*)", page)}
    uses = dict(pin_uses(load_board(name).settings))
    assert drawn.keys() == uses.keys()
    for pin, purpose in uses.items():
        word = purpose.removesuffix(" key").split()[-1].replace("buzzer", "piezo")
        assert word in drawn[pin].split()
