"""One handheld's hardware, put together from its wiring file and `device.json`."""

import json

import machine
from machine import Pin

from halfseek.hw.buzzer import Buzzer
from halfseek.hw.keys import Keys
from halfseek.hw.panel import Panel, output_pin
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

DATA = "halfseek-data/"
_STOCK_HZ = const(125_000_000)
_VSYS_PIN = const(29)
_RADIO_SELECT_PIN = const(25)
_READINGS_THROWN_AWAY = const(3)  # the first come out low (pico-examples, power_status.c)
_NO_BATTERY_MV = const(2000)  # nothing would be running on a cell this flat


class Device:
    def __init__(self) -> None:
        """Open the panel alone, so that whatever fails after this can be shown on it."""
        with open(DATA + "device.json") as file:
            self.options: "dict[str, Any]" = json.load(file)
        name = self.options["board"]
        self.board: "Any" = __import__("halfseek.hw.boards." + name, None, None, ("KEYS",))
        board = self.board
        if board.CHIP == "rp2040":
            # The second figure lifts the peripheral clock from 48 MHz, where SPI stops at 24 MHz.
            machine.freq(_STOCK_HZ, _STOCK_HZ)  # type: ignore[call-overload]
        self.panel = Panel(board, self.options.get("spi_hz", board.SPI_HZ))
        self.probe = output_pin(self.options.get("probe_pin"), 0)
        self.keys = Keys([])
        self.buzzer = Buzzer(None)

    def open_controls(self) -> None:
        self.keys = _open_keys(self.board)
        self.buzzer = Buzzer(self.board.BUZZER)

    def battery_margin_mv(self) -> "int | None":
        """How far the battery is above empty, where the board can tell."""
        if not self.board.BATTERY:
            return None
        pin, divider, drop_mv, empty_mv = self.board.BATTERY
        if pin == _VSYS_PIN:
            # A Pico W shares this pin with its radio, and reads the battery only while that is deselected.
            deselect_radio = Pin(_RADIO_SELECT_PIN, Pin.OUT, value=1)
        adc = machine.ADC(Pin(pin))
        for _ in range(_READINGS_THROWN_AWAY):
            adc.read_u16()
        battery_mv: int = adc.read_u16() * 3300 * divider // 0xFFFF + drop_mv
        if pin == _VSYS_PIN:
            deselect_radio(0)  # on a plain Pico it is the LED
        return battery_mv - empty_mv if battery_mv > _NO_BATTERY_MV else None

    def restart(self) -> None:
        machine.reset()


def _open_keys(board: "Any") -> Keys:
    pins = [None if pin is None else Pin(pin, Pin.IN, Pin.PULL_UP) for pin in board.KEYS]
    if not board.STICK:
        return Keys(pins)
    from halfseek.hw.stick import KeysWithStick  # installed only on a board that has one

    return KeysWithStick(pins, board.STICK)
