"""`halfseek uf2`: MicroPython and the game in one file, to drag onto a Pico's BOOTSEL drive."""

import argparse
from collections.abc import Mapping
from pathlib import Path

from host_tools.device import fitting, install
from host_tools.device.boards import load_board
from host_tools.device.flash.selection import Wishes, check_chip, game_payload
from host_tools.device.images import uf2
from host_tools.device.images.stock import PICOS, Image, add_image_argument, stock_image
from host_tools.device.usb.ports import HOLD_BOOTSEL
from host_tools.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="the file to write")
    parser.add_argument(
        "--chip",
        choices=PICOS,
        default="pico",
        help="the build of MicroPython (default: pico, which suits any RP2040)",
    )
    add_image_argument(parser)
    Wishes.add_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    wishes = Wishes.from_arguments(arguments)
    board = wishes.board or load_board()
    if wishes.bridge or board.chip != "rp2040":
        raise UserError(
            "Only an RP2040 or RP2350 board takes this UF2 file. For an ESP32, use `halfseek flash`."
        )
    check_chip(board, "rp2040", PICOS[arguments.chip].title)
    image = stock_image(arguments.chip, arguments.micropython)
    pico = image.pico
    out: Path = arguments.out
    if arguments.micropython and out.exists() and out.samefile(arguments.micropython):
        raise UserError(f"{out} is the MicroPython image itself. Choose another name for --out.")
    payload = game_payload(board, wishes.deck_path, wishes.laid_over({}), fitting.room_in(pico))
    merged = merge(image, payload.files)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(merged)
    print(f"Wrote {out}: {image}, and the game for {payload.title}.")
    if payload.report:
        print(payload.report)
    print(f"{HOLD_BOOTSEL}, and drag the file onto its drive.")
    print(
        "Warning: that erases the saves and every other file on it. Run `halfseek backup DIR` first and "
        "`halfseek restore DIR` after, or use `halfseek flash`, which keeps them."
    )


def merge(image: Image, files: Mapping[str, bytes]) -> bytes:
    """Every block of the filesystem is written, even the empty ones.

    littlefs keeps each folder in a pair of blocks and believes the one with the higher revision.
    A new image leaves half of each pair erased, where an old filesystem's block would otherwise win.
    """
    pico = image.pico
    filesystem = install.littlefs_image(files, pico.blocks)
    pages = dict(image.pages)
    for offset in range(0, len(filesystem), uf2.PAGE_BYTES):
        pages[pico.files_start + offset] = filesystem[offset : offset + uf2.PAGE_BYTES]
    return uf2.encode(pico.chip, pages)
