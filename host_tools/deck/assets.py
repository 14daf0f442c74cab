"""`make assets`: packs art/ into assets_packed/."""

import sys

from host_tools.console import escape_what_cannot_be_shown
from host_tools.deck import build
from host_tools.deck.check import report
from host_tools.deck.puzzles.pack import build_puzzles
from host_tools.deck.puzzles.source import read_sets
from host_tools.errors import UserError
from host_tools.files import replace_file
from host_tools.packing import container, deck_pack, limits
from host_tools.packing.interface import build_interface
from host_tools.paths import ART, PACKED


def _fresh_packs() -> dict[str, container.Pack]:
    """What each committed pack should hold, by file name."""
    source = report.playable(ART)
    deck = build.pack(source)
    print(build.describe_edges(source, deck))
    packs = {f"deck-{size}.pack": deck_pack.one_size(deck, size) for size in limits.CARD_SIZES}
    return packs | {"ui.pack": build_interface(), "puzzles.pack": build_puzzles(read_sets())}


def main() -> None:
    try:
        packs = _fresh_packs()
    except UserError as error:
        sys.exit(str(error))
    for name, pack in packs.items():
        data = container.encode(pack)
        replace_file(PACKED / name, data)
        print(f"{name}: {len(data) / 1024:.0f} KiB")


if __name__ == "__main__":
    escape_what_cannot_be_shown()
    main()
