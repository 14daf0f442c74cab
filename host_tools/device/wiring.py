"""Reads a wiring file without running it, and finds the mistakes in it.

`read_wiring` gives the settings, or raises one error that lists every fault.
"""

import ast
import difflib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any

from host_tools.errors import UserError

KEY_NAMES = ("up", "down", "left", "right", "a", "b", "x", "y")
MAX_WIRING_BYTES = 8 * 1024
MIN_SPI_HZ = 1_000_000
MAX_SPI_HZ = 62_500_000

Settings = dict[str, Any]
_Test = Callable[[Any], bool]
_PANEL_MEMORY = (240, 320)
_SWAP_AXES = 0x20


@dataclass(frozen=True)
class _Chip:
    pins: Collection[int]
    pins_in_words: str
    analogue_pins: range
    # For each bus, the pins that can be its first and second signal: SCK and MOSI, or TX and RX.
    spi: dict[int, tuple[Collection[int], Collection[int]]]
    uart: dict[int, tuple[Collection[int], Collection[int]]]


_S3_PINS = (*range(19), 21, *range(33, 49))
_CHIPS = {
    # MicroPython's ports/rp2/machine_spi.c and machine_uart.c.
    "rp2040": _Chip(
        range(30),
        "0 to 29",
        range(26, 30),
        spi={0: ((2, 6, 18, 22), (3, 7, 19, 23)), 1: ((10, 14, 26), (11, 15, 27))},
        uart={0: ((0, 12, 16, 28), (1, 13, 17, 29)), 1: ((4, 8, 20, 24), (5, 9, 21, 25))},
    ),
    # Any pin can carry any bus. UART 0 is the console, and the radio takes the second ADC.
    "esp32s3": _Chip(
        _S3_PINS,
        "0 to 18, 21 and 33 to 48; USB and the flash have the rest",
        range(1, 11),
        spi=dict.fromkeys((1, 2), (_S3_PINS, _S3_PINS)),
        uart=dict.fromkeys((1, 2), (_S3_PINS, _S3_PINS)),
    ),
}


def _between(low: int, high: int) -> _Test:
    return lambda value: type(value) is int and low <= value <= high


def _one_of(*choices: object) -> _Test:
    return lambda value: any(type(value) is type(choice) and value == choice for choice in choices)


def _optional(test: _Test) -> _Test:
    return lambda value: value is None or test(value)


def _row(*tests: _Test) -> _Test:
    def fits(value: object) -> bool:
        if not isinstance(value, tuple) or len(value) != len(tests):
            return False
        return all(test(part) for test, part in zip(tests, value, strict=True))

    return fits


_NUMBER = _between(0, 9999)
_SPARE = _optional(_NUMBER)
_SIGN = _one_of(1, -1)
_SHAPES: dict[str, tuple[_Test, str]] = {
    "CHIP": (_one_of(*_CHIPS), '"rp2040" (for an RP2350 too) or "esp32s3"'),
    "PANEL": (_one_of("st7789", "ili9341"), '"st7789" or "ili9341"'),
    "WIDTH": (_one_of(240, 320), "240 or 320"),
    "HEIGHT": (_one_of(240), "240"),
    "MADCTL": (_between(0, 0xFF), "a byte, such as 0x60"),
    "OFFSET": (_row(_NUMBER, _NUMBER), "(column, row)"),
    "INVERT": (_one_of(True, False), "True or False"),
    "SPI": (_row(_NUMBER, _NUMBER, _NUMBER), "(bus, SCK, MOSI)"),
    "SPI_HZ": (_between(MIN_SPI_HZ, MAX_SPI_HZ), f"a whole number from {MIN_SPI_HZ:_} to {MAX_SPI_HZ:_}"),
    "SPI_MODE": (_one_of(0, 3), "0 or 3"),
    "CONTROL": (_row(_NUMBER, *[_SPARE] * 3), "(DC, CS, reset, backlight), where only DC cannot be None"),
    "KEYS": (
        _row(*[_SPARE] * 4, *[_NUMBER] * 4),
        "(up, down, left, right, A, B, X, Y), where only the directions can be None",
    ),
    "STICK": (_optional(_row(_NUMBER, _NUMBER, _SIGN, _SIGN)), "(X pin, Y pin, 1 or -1, 1 or -1) or None"),
    "BUZZER": (_SPARE, "a pin or None"),
    "BATTERY": (
        _optional(_row(_NUMBER, _between(1, 10), _NUMBER, _NUMBER)),
        "(pin, divider, diode drop in mV, empty in mV) or None",
    ),
    "UART": (_optional(_row(_NUMBER, _NUMBER, _NUMBER)), "(number, TX, RX) or None"),
    "SELF_TEST_KEY": (_one_of("x", "up"), '"x" or "up"'),
}
_DEFAULTS = {"SELF_TEST_KEY": "x"}


def read_wiring(source: bytes, name: str) -> Settings:
    """The settings of the wiring file `name`, by their upper-case names."""
    settings = _DEFAULTS | _parse(source, name)
    faults = list(_shape_faults(settings)) or [*_panel_faults(settings), *_pin_faults(settings)]
    if faults:
        listed = "".join(f"\n  - {fault}" for fault in faults)
        raise UserError(f"The wiring in {name} cannot work:{listed}")
    return settings


def pin_uses(settings: Settings) -> list[tuple[int, str]]:
    """Each pin that the wiring names, with what it is for."""
    groups = (
        (settings["SPI"][1:], ("SCK", "MOSI")),
        (settings["CONTROL"], ("DC", "CS", "reset", "the backlight")),
        (settings["KEYS"], [f"the {key.capitalize()} key" for key in KEY_NAMES]),
        (settings["STICK"] or (), ("the stick's X", "the stick's Y")),
        ((settings["BUZZER"],), ("the buzzer",)),
        (settings["BATTERY"] or (), ("the battery",)),
        ((settings["UART"] or ())[1:], ("TX", "RX")),
    )
    uses = (use for pins, purposes in groups for use in zip(pins, purposes, strict=False))
    return [(pin, purpose) for pin, purpose in uses if pin is not None]


def _parse(source: bytes, name: str) -> Settings:
    if len(source) > MAX_WIRING_BYTES:
        raise UserError(f"{name} is not a wiring file: one has at most {MAX_WIRING_BYTES >> 10} KiB.")
    try:
        statements = ast.parse(source.decode("utf-8-sig")).body
    except SyntaxError as error:
        raise UserError(f"{name}, line {error.lineno or 1}: {error.msg}. Mend that line.") from None
    except (ValueError, RecursionError, MemoryError):
        raise UserError(f"{name} is not a wiring file: one is plain Python, saved as UTF-8.") from None
    settings: Settings = {}
    for statement in statements:
        place = f"{name}, line {statement.lineno}"
        match statement:
            case ast.Expr(ast.Constant(str())):
                pass
            case ast.Assign([ast.Name(setting)], _) if setting in settings:
                raise UserError(f"{place}: {setting} is set twice. Keep one of the two.")
            case ast.Assign([ast.Name(setting)], value):
                try:
                    settings[setting] = ast.literal_eval(value)
                except (ValueError, TypeError, RecursionError):
                    raise UserError(f"{place}: write out the value of {setting}, with no sums.") from None
            case _:
                raise UserError(f"{place}: a wiring file holds only lines such as `WIDTH = 240`.")
    return settings


def _shape_faults(settings: Settings) -> Iterator[str]:
    for name in settings:
        if name not in _SHAPES:
            close = difflib.get_close_matches(name.upper(), _SHAPES, n=1)
            yield f"{name} is not a setting. " + (f"Did you mean {close[0]}?" if close else "Remove it.")
    for name, (fits, shape) in _SHAPES.items():
        if name not in settings:
            yield f"{name} is missing. Set it to {shape}."
        elif not fits(settings[name]):
            yield f"{name} must be {shape}."


def _panel_faults(settings: Settings) -> Iterator[str]:
    columns, rows = _PANEL_MEMORY[:: -1 if settings["MADCTL"] & _SWAP_AXES else 1]
    left, top = settings["OFFSET"]
    if settings["WIDTH"] > columns:
        yield "A WIDTH of 320 needs the axes swapped: add 0x20 to MADCTL."
    elif left + settings["WIDTH"] > columns or top + settings["HEIGHT"] > rows:
        most = (columns - settings["WIDTH"], rows - settings["HEIGHT"])
        yield f"OFFSET puts the picture outside the panel's memory. With this MADCTL it is at most {most}."


def _pin_faults(settings: Settings) -> Iterator[str]:
    chip_name = settings["CHIP"]
    chip = _CHIPS[chip_name]
    taken: dict[int, str] = {}
    for pin, purpose in pin_uses(settings):
        if pin not in chip.pins:
            yield f"Pin {pin} ({purpose}) cannot be used on the {chip_name}. It has {chip.pins_in_words}."
        elif pin in taken:
            yield f"Pin {pin} is both {taken[pin]} and {purpose}. Move one of them."
        taken[pin] = purpose

    for bus, buses, signals in (("SPI", chip.spi, ("SCK", "MOSI")), ("UART", chip.uart, ("TX", "RX"))):
        if settings[bus] is None:
            continue
        number, *pins = settings[bus]
        if number not in buses:
            yield f"{bus} {number} cannot be used on the {chip_name}. Use {_either(buses)}."
            continue
        for signal, pin, able in zip(signals, pins, buses[number], strict=True):
            if pin in chip.pins and pin not in able:
                yield f"Pin {pin} cannot be {signal} of {bus} {number}. Use {_either(able)}."

    for pin in (*(settings["STICK"] or ())[:2], *(settings["BATTERY"] or ())[:1]):
        if pin in chip.pins and pin not in chip.analogue_pins:
            yield f"Pin {pin} ({taken[pin]}) cannot read a voltage. Use {_either(chip.analogue_pins)}."
    backlight, buzzer = settings["CONTROL"][3], settings["BUZZER"]
    if (
        chip_name == "rp2040"
        and None not in (backlight, buzzer)
        and _pwm_slice(backlight) == _pwm_slice(buzzer)
    ):
        yield (
            f"Pins {backlight} (the backlight) and {buzzer} (the buzzer) share a PWM slice, "
            "so each note would make the screen flicker. Move one of them."
        )
    if settings["STICK"] is None and None in settings["KEYS"]:
        yield "Nothing moves the mirror: give KEYS all four directions, or set STICK."


def _pwm_slice(pin: int) -> int:
    return pin // 2 % 8


def _either(numbers: Collection[int]) -> str:
    *others, last = numbers
    return f"{', '.join(map(str, others))} or {last}"
