"""The interface's pack: every picture and word that is not part of a deck.

`build_interface` makes it from art/ui/ and art/text/, and `python -m host_tools.packing.interface`
writes it to assets_packed/ui.pack. `docs/languages.md` says how to add to it.
"""

import sys
import zlib
from pathlib import Path

from host_tools.console import escape_what_cannot_be_shown
from host_tools.errors import UserError
from host_tools.files import replace_file
from host_tools.packing.container import Pack, encode
from host_tools.packing.motions import pack_motions
from host_tools.packing.pictures import WORLDS, pack_pictures, pack_scenery
from host_tools.packing.sprites import encode_sprite
from host_tools.packing.text.languages import pack_languages
from host_tools.packing.text.lettering import DIGIT_SIZE_PX, render_digit
from host_tools.paths import ART, PACKED

PACK_PATH = PACKED / "ui.pack"

_SMALL_DIGIT_PX = (10, 12)


def build_interface(art: Path = ART) -> Pack:
    """Draw everything, or raise one UserError that lists every fault."""
    faults: list[str] = []
    warnings: list[str] = []
    items = [path.stem for path in (art / "items").glob("*.svg")]
    entries = pack_pictures(art / "ui", faults)
    entries |= pack_scenery(art / "ui" / WORLDS, faults)
    entries |= pack_motions(art / "ui", faults)
    for digit in range(10):
        entries[f"digit{digit}/{DIGIT_SIZE_PX[1]}"] = encode_sprite(render_digit(digit), None)
        entries[f"digit{digit}/{_SMALL_DIGIT_PX[1]}"] = encode_sprite(
            render_digit(digit).resize(_SMALL_DIGIT_PX), None
        )
    entries |= pack_languages(art / "text", items, faults, warnings)
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    if faults:
        raise UserError("\n  ".join(["The interface cannot be packed:", *dict.fromkeys(faults)]))
    return Pack(zlib.crc32("\n".join(sorted(entries)).encode()), entries)


def main(art: Path = ART, out: Path = PACK_PATH) -> int:
    try:
        pack = build_interface(art)
        data = encode(pack)
        replace_file(out, data)
    except (UserError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    print(f"{out}: {len(pack.entries)} entries, {len(data) / 1024:.1f} KiB")
    return 0


if __name__ == "__main__":
    escape_what_cannot_be_shown()
    sys.exit(main())
