"""Decides what to install: what the maker asked for, then what the device remembers, then a question.

`Wishes.from_arguments` checks the command line before any device is touched. `make_order` gives
the files for one device.
"""

import argparse
import re
from dataclasses import dataclass
from pathlib import Path

from host_tools.device import install
from host_tools.device.boards import CUSTOM, MODULES, Board, load_board
from host_tools.device.flash.ask import choose
from host_tools.device.install import BRIDGE
from host_tools.device.usb.connection import Connection, digest, printable
from host_tools.device.usb.inspection import Device
from host_tools.device.wiring import MAX_SPI_HZ, MAX_WIRING_BYTES, MIN_SPI_HZ, pin_uses
from host_tools.errors import UserError
from host_tools.packing import deck_pack
from host_tools.paths import FIRMWARE

WIRING = f"{install.DATA_FOLDER}/wiring.py"
STAND_IN_MARK = b"# Half-and-Seek is not fully installed. Run `halfseek flash` again.\n"
_STANDARD = "standard"
_PICO_W_RADIO_PINS = (23, 24, 25)
_BOARD_TITLES = {
    "waveshare-1.3": "Waveshare Pico-LCD-1.3 on a Pico",
    "picopad": "Pajenicko Picopad",
    "picosystem": "Pimoroni PicoSystem",
    "breadboard": "a Pico, a 320x240 ST7789 and a thumbstick",
    "breadboard-ili9341": "the same with an ILI9341",
    "esp32s3-1.3": "Waveshare Pico-LCD-1.3 on an ESP32-S3-Pico",
}


@dataclass(frozen=True)
class Wishes:
    """The command line. None leaves the choice to the device; "standard" makes it forget one."""

    board: Board | None = None
    bridge: bool = False
    deck: str | None = None
    spi_hz: int | str | None = None

    @staticmethod
    def add_arguments(parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--board", help=f"{', '.join(MODULES)}, {BRIDGE}, or your own wiring file")
        parser.add_argument("--deck", metavar="PACK", help=f"your own deck, or '{_STANDARD}'")
        parser.add_argument("--spi-mhz", metavar="MHZ", help=f"the panel's clock, or '{_STANDARD}'")

    @classmethod
    def from_arguments(cls, arguments: argparse.Namespace) -> "Wishes":
        bridge = arguments.board == BRIDGE
        if bridge and (arguments.deck or arguments.spi_mhz):
            raise UserError("The bridge has no screen, so it takes no --deck or --spi-mhz.")
        board = load_board(arguments.board) if arguments.board and not bridge else None
        if arguments.deck not in (None, _STANDARD):
            deck_pack.read(Path(arguments.deck))
        return cls(board, bridge, arguments.deck, _spi_hz(arguments.spi_mhz))


@dataclass(frozen=True)
class Order:
    """One device's install. `kept` names files of ours that it has and the host does not."""

    title: str
    files: dict[str, bytes]
    stand_in: bytes
    kept: frozenset[str] = frozenset()


def make_order(wishes: Wishes, device: Device, connection: Connection) -> Order:
    remembered = remembered_board(device, connection)
    board = wishes.board or remembered
    if wishes.bridge or (not board and is_bridge(device)):
        return _bridge_order(device)
    if not board:
        name = ask_board(device.chip)
        if name == BRIDGE:
            return _bridge_order(device)
        board = load_board(name)
    check_fit(board, device.chip, device.machine)

    settings = {key: value for key, value in device.settings.items() if key != "board"}
    if remembered and board.module != remembered.module:
        settings.pop("spi_hz", None)
    if wishes.deck or "deck" not in settings:
        return game_order(board, wishes, settings)
    deck_name = _check_remembered_deck(board, device, connection)
    order = game_order(board, wishes, settings)
    del order.files[install.DECK_PACK]
    title = f"{order.title} with the deck {deck_name}"
    return Order(title, order.files, order.stand_in, kept=frozenset({install.DECK_PACK}))


def game_order(board: Board, wishes: Wishes, remembered: dict[str, object]) -> Order:
    """The game for a board, with the wishes laid over the remembered settings."""
    settings = dict(remembered)
    title = "your own wiring" if board.module == CUSTOM else board.name
    for key, wish in (("deck", wishes.deck), ("spi_hz", wishes.spi_hz)):
        if wish == _STANDARD:
            settings.pop(key, None)
        elif wish:
            settings[key] = wish
    deck = Path(wishes.deck) if wishes.deck and wishes.deck != _STANDARD else None
    if deck:
        pack = deck_pack.for_device(deck, board.card_size)
        settings["deck"] = {"name": deck.name, "card_size": board.card_size, "sha256": digest(pack)}
        title += f" with the deck {deck.name}"
    files = install.device_files(board, deck, settings)
    if board.module == CUSTOM:
        files[WIRING] = board.text
    return Order(title, files, flash_again_program(board))


def flash_again_program(board: Board) -> bytes:
    """`firmware/installer/flash_again.py`, made to stand alone."""
    template = install.read_source(FIRMWARE / "installer" / "flash_again.py")
    return STAND_IN_MARK + re.sub(rb"(?m)^from halfseek\..*\n", lambda _: board.text, template)


def is_bridge(device: Device) -> bool:
    return device.settings.get("board") == BRIDGE


def remembered_board(device: Device, connection: Connection) -> Board | None:
    module = device.settings.get("board")
    if module == CUSTOM and 0 < device.sizes.get(WIRING, 0) <= MAX_WIRING_BYTES:
        try:
            return Board.from_text(CUSTOM, Path(WIRING), connection.read(WIRING, 0, device.sizes[WIRING]))
        except UserError:
            return None
    return next((load_board(name) for name in MODULES if MODULES[name] == module), None)


def ask_board(chip: str) -> str:
    """Offer only what the chip can be."""
    choices = {name: title for name, title in _BOARD_TITLES.items() if load_board(name).chip == chip}
    if chip in install.BRIDGE_CHIPS:
        choices[BRIDGE] = "the radio bridge for an RP2040 handheld"
    if not choices:
        raise UserError(
            f"This is an {chip.upper()}. The game runs on an RP2040 (a Pico or a Pico W) or an ESP32-S3."
        )
    return choose("Which board is this?", choices, "board")


def check_fit(board: Board, chip: str, machine: str) -> None:
    if chip != board.chip:
        raise UserError(
            f"Wrong chip: {board.name} needs an {board.chip.upper()}, and this is a {machine}. "
            "Choose another --board (BOARD= with make), or plug in the right device."
        )
    for pin, purpose in pin_uses(board.settings):
        if "Pico W" in machine and pin in _PICO_W_RADIO_PINS:
            raise UserError(
                f"{board.name} uses pin {pin} for {purpose}, and MicroPython for the Pico W keeps that pin "
                "for its radio. Move the wire, or install the plain Pico's MicroPython (--chip pico)."
            )


def _bridge_order(device: Device) -> Order:
    if device.chip not in install.BRIDGE_CHIPS:
        raise UserError(
            f"Wrong chip: the bridge needs an ESP32, ESP32-S3 or ESP32-C3, and this is a {device.machine}. "
            "Flash the ESP32 through its own USB socket."
        )
    return Order("the bridge", install.bridge_files(device.chip), STAND_IN_MARK + b'print("flash again")\n')


def _check_remembered_deck(board: Board, device: Device, connection: Connection) -> str:
    """A maker's deck lives only on the device, so it is kept if it is whole. Gives its name."""
    deck = device.settings["deck"] if isinstance(device.settings["deck"], dict) else {}
    name = printable(str(deck.get("name", "of your own")))
    if deck.get("card_size") != board.card_size:
        fault = "its cards are the wrong size for this board"
    elif not device.has_file(install.DECK_PACK) or connection.call("digests", [install.DECK_PACK]) != [
        deck.get("sha256")
    ]:
        fault = "its copy is not whole"
    else:
        return name
    raise UserError(
        f"This device plays the deck {name}, but {fault}. Name the pack again with --deck "
        f"(DECK= with make), or go back with --deck {_STANDARD}."
    )


def _spi_hz(megahertz: str | None) -> int | str | None:
    if megahertz in (None, _STANDARD):
        return megahertz
    try:
        hertz = round(float(megahertz or "") * 1e6)
    except (ValueError, OverflowError):
        hertz = 0
    if not MIN_SPI_HZ <= hertz <= MAX_SPI_HZ:
        raise UserError(
            f"--spi-mhz takes a number from {MIN_SPI_HZ / 1e6:g} to {MAX_SPI_HZ / 1e6:g}, or '{_STANDARD}'."
        )
    return hertz
