"""Decides what to install: what the maker asked for, then what the device remembers, then a question.

`Wishes.from_arguments` checks the command line before any device is touched. `select_payload` gives
the files for one device, fitted to its room.
"""

import argparse
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from host_tools.device import fitting, install
from host_tools.device.boards import BOARD_TITLES, CUSTOM, MODULES, Board, load_board
from host_tools.device.flash import kept_decks, transfer
from host_tools.device.flash.ask import choose
from host_tools.device.flash.transfer import STAND_IN_MARK, Payload, flash_again_program
from host_tools.device.install import BRIDGE, DECK_PACK, WIRING
from host_tools.device.usb.connection import FULL, Connection, digest, printable
from host_tools.device.usb.inspection import Device
from host_tools.device.wiring import MAX_SPI_HZ, MAX_WIRING_BYTES, MIN_SPI_HZ, pin_uses
from host_tools.errors import UserError
from host_tools.packing import deck_pack
from host_tools.packing.limits import PLAYABLE_SIZES
from host_tools.packing.text import choice

_MAKE_ROOM = (
    "Remove some of your own files (`mpremote ls`, then `mpremote rm :FILE`), or use a deck with fewer cards."
)
_STANDARD = "standard"
_PICO_W_RADIO_PINS = (23, 24, 25)


@dataclass(frozen=True)
class Wishes:
    """The command line. None leaves the choice to the device; "standard" makes it forget one."""

    board: Board | None = None
    bridge: bool = False
    deck: str | None = None
    spi_hz: int | str | None = None
    languages: list[str] | str | None = None

    @staticmethod
    def add_arguments(parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--board", help=f"{', '.join(MODULES)}, {BRIDGE}, or your own wiring file")
        parser.add_argument("--deck", metavar="PACK", help=f"your own deck, or '{_STANDARD}'")
        parser.add_argument("--spi-mhz", metavar="MHZ", help=f"the panel's clock, or '{_STANDARD}'")
        parser.add_argument(
            "--languages",
            metavar="LIST",
            help=f"codes or language files, as in de,en; or '{choice.ALL}'; or '{_STANDARD}' (en,ru)",
        )

    @classmethod
    def from_arguments(cls, arguments: argparse.Namespace) -> "Wishes":
        bridge = arguments.board == BRIDGE
        if bridge and (arguments.deck or arguments.spi_mhz or arguments.languages):
            raise UserError("The bridge has no screen, so it takes no --deck, --languages or --spi-mhz.")
        board = load_board(arguments.board) if arguments.board and not bridge else None
        if arguments.deck not in (None, _STANDARD):
            deck_pack.read(Path(arguments.deck))
        return cls(board, bridge, arguments.deck, _spi_hz(arguments.spi_mhz), _languages(arguments.languages))

    @property
    def deck_path(self) -> Path | None:
        return Path(self.deck) if self.deck and self.deck != _STANDARD else None

    def laid_over(self, remembered: Mapping[str, Any]) -> dict[str, Any]:
        """The keys of `device.json`, with these wishes granted."""
        settings = dict(remembered)
        deck = {"name": self.deck_path.name} if self.deck_path else self.deck
        for key, wish in (("deck", deck), ("spi_hz", self.spi_hz), (choice.SETTING, self.languages)):
            if wish == _STANDARD:
                settings.pop(key, None)
            elif wish:
                settings[key] = wish
        if not isinstance(settings.get("deck", {}), dict):
            settings["deck"] = {}
        return settings


def compile_ahead(wishes: Wishes) -> None:
    """Fill the cache: compiling takes seconds, which a device with a watchdog running does not have."""
    if wishes.bridge:
        for chip in install.BRIDGE_CHIPS:
            install.bridge_files(chip)
    else:
        # Until the device says which board it is, the breadboard stands in: it has every RP2040 module.
        board = wishes.board or load_board("breadboard")
        install.archived(install.files_but_the_deck(board, {}), board.chip)


def select_payload(wishes: Wishes, device: Device, connection: Connection) -> Payload:
    remembered = remembered_board(device, connection)
    board = wishes.board or remembered
    if wishes.bridge or (not board and is_bridge(device)):
        return _bridge_payload(device, connection)
    if not board:
        name = ask_board(device.wiring_chip)
        if name == BRIDGE:
            return _bridge_payload(device, connection)
        board = load_board(name)
    check_chip(board, device.wiring_chip, device.machine)

    settings = {key: value for key, value in device.settings.items() if key != "board"}
    if remembered and board.module != remembered.module:
        settings.pop("spi_hz", None)
    settings = wishes.laid_over(settings)
    _check_remembered_languages(settings)
    room = _room_on(device, board, transfer.main_needs_backup(device, connection))
    deck = wishes.deck_path
    if not deck and "deck" in settings:
        deck = kept_decks.find(settings["deck"].get("original_sha256"))
        if not deck:
            _check_deck_is_whole(settings["deck"], device, connection)
            # The items' names are in the deck, so it changes with the languages.
            same_languages = settings.get(choice.SETTING) == device.settings.get(choice.SETTING)
            if same_languages and (payload := _around_its_deck(board, settings, room)):
                return payload
            deck = kept_decks.keep(connection.read_whole(DECK_PACK, device.sizes[DECK_PACK]))
            print(f"Its deck must be changed, so the deck was first copied to {deck}.")
    return game_payload(board, deck, settings, room, keep_original=True)


def game_payload(
    board: Board,
    deck: Path | None,
    settings: Mapping[str, Any],
    room: fitting.Room,
    keep_original: bool = False,
) -> Payload:
    """With a deck, `settings["deck"]` has its name, and gains what a later flash must know of it."""
    fitted = fitting.fit(board, deck, settings, room)
    files = fitted.files
    if deck:
        facts = {
            "name": settings["deck"].get("name"),
            "card_size": fitted.card_size,
            "sha256": digest(files[DECK_PACK]),
        }
        loses_names = choice.of_settings(settings).loses_names(deck_pack.read(deck).pack)
        if keep_original and (fitted.deck_is_altered or loses_names or "original_sha256" in settings["deck"]):
            facts["original_sha256"] = kept_decks.keep(deck.read_bytes()).stem
        settings = {**settings, "deck": facts}
        files[install.DEVICE_SETTINGS] = install.settings_file(board.module, files[install.MAIN], settings)
    return Payload(_title(board, settings), files, flash_again_program(board), report=fitted.report)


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
    choices = {name: title for name, title in BOARD_TITLES.items() if load_board(name).chip == chip}
    if chip in install.BRIDGE_CHIPS:
        choices[BRIDGE] = "the radio bridge for an RP2040 handheld"
    if not choices:
        raise UserError(f"This is an {chip.upper()}. The game runs on an RP2040, an RP2350 or an ESP32-S3.")
    return choose("Which board is this?", choices, "board")


def check_chip(board: Board, chip: str, machine: str) -> None:
    if chip != board.chip:
        raise UserError(
            f"Wrong chip: {board.name} needs an {board.chip.upper()}, and this is a {machine}. "
            "Choose another --board (BOARD= with make), or plug in the right device."
        )
    for pin, purpose in pin_uses(board.settings):
        if re.search("Pico (2 )?W", machine) and pin in _PICO_W_RADIO_PINS:
            raise UserError(
                f"{board.name} uses pin {pin} for {purpose}, and MicroPython's Wi-Fi build keeps that pin "
                "for its radio. Move the wire, or install the plain build (--chip pico, or pico2)."
            )


def _bridge_payload(device: Device, connection: Connection) -> Payload:
    if device.chip not in install.BRIDGE_CHIPS:
        raise UserError(
            f"Wrong chip: the bridge needs an ESP32, ESP32-S3 or ESP32-C3, and this is a {device.machine}. "
            "Flash the ESP32 through its own USB socket."
        )
    payload = Payload(
        "the bridge", install.bridge_files(device.chip), STAND_IN_MARK + b'print("flash again")\n'
    )
    if (
        missing := transfer.missing_bytes(payload, device, transfer.main_needs_backup(device, connection))
    ) > 0:
        raise UserError(
            f"{FULL} The bridge needs {math.ceil(missing / 1024)} KiB more. Nothing was changed. "
            "Remove some of your own files with mpremote."
        )
    return payload


def _room_on(device: Device, board: Board, keeps_main: bool) -> fitting.Room:
    stand_in = flash_again_program(board)

    def missing_bytes(files: Mapping[str, bytes]) -> int:
        kept = frozenset({DECK_PACK}) - set(files)
        return transfer.missing_bytes(Payload("", dict(files), stand_in, kept), device, keeps_main)

    # An ESP32's heap grows on demand, so its size at the prompt says nothing.
    small = device.chip == "rp2040" and device.heap_bytes < fitting.SMALL_HEAP_BYTES
    middling = device.chip == "rp2040" and device.heap_bytes < fitting.MIDDLING_HEAP_BYTES
    return fitting.Room(missing_bytes, small, fitting.GET_EVERYTHING if small else _MAKE_ROOM, middling)


def _around_its_deck(board: Board, settings: Mapping[str, Any], room: fitting.Room) -> Payload | None:
    """The game beside the deck that the device has, if that needs no change."""
    card_size = settings["deck"].get("card_size")
    if card_size not in PLAYABLE_SIZES or card_size > room.largest_card(board):
        return None
    if not (fitted := fitting.fit_unaltered(install.files_but_the_deck(board, settings), board, room)):
        return None
    files, report = fitted
    return Payload(_title(board, settings), files, flash_again_program(board), frozenset({DECK_PACK}), report)


def _check_deck_is_whole(deck: Mapping[str, Any], device: Device, connection: Connection) -> None:
    if not device.has_file(DECK_PACK) or connection.call("digests", [DECK_PACK]) != [deck.get("sha256")]:
        raise UserError(
            f"This device plays the deck {_deck_name(deck)}, but its copy is not whole. Name the pack again "
            f"with --deck (DECK= with make), or go back with --deck {_STANDARD}."
        )


def _title(board: Board, settings: Mapping[str, Any]) -> str:
    title = "your own wiring" if board.module == CUSTOM else board.name
    return f"{title} with the deck {_deck_name(settings['deck'])}" if "deck" in settings else title


def _deck_name(deck: Mapping[str, Any]) -> str:
    return printable(str(deck.get("name") or "of your own"))


def _languages(listed: str | None) -> list[str] | str | None:
    if listed is None or listed == _STANDARD:
        return listed
    wishes = [wish.strip() for wish in listed.split(",")]
    choice.choose(wishes)
    # The device remembers them, and the next flash may start in another folder.
    return [str(Path(wish).resolve()) if choice.is_file(wish) else wish for wish in wishes]


def _check_remembered_languages(settings: Mapping[str, Any]) -> None:
    try:
        choice.of_settings(settings)
    except UserError as error:
        raise UserError(
            f"This device remembers a language that cannot be had: {printable(str(error))} Or choose again "
            f"with --languages (LANGUAGES= with make), such as --languages {_STANDARD}."
        ) from None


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
