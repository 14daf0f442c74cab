"""Makes smaller cards out of larger ones, with no need of the deck's source."""

from dataclasses import replace

import numpy as np
from PIL import Image

from host_tools.packing import container, deck_pack
from host_tools.packing.colours import from_rgb565
from host_tools.packing.quantise import CARD_COLOURS


def shrunk(pack: container.Pack, size: int) -> container.Pack:
    """A pack that has one size of card, at a smaller one. Its identity stays, so its album and friends do."""
    entries = {}
    for name, data in pack.entries.items():
        match name.split("/"):
            case ["card", _, number]:
                entries[f"card/{size}/{number}"] = _card(data, size)
            case ["halves", large, number]:
                halves = (_half(half, size / int(large)) for half in deck_pack.decode_halves(data))
                entries[f"halves/{size}/{number}"] = b"".join(half.encode() for half in halves)
            case _:
                entries[name] = data
    return container.Pack(pack.identity, entries)


def _card(entry: bytes, size: int) -> bytes:
    """Each new pixel takes the card's own colour that is nearest to what it covers."""
    palette = np.frombuffer(entry, ">u2", CARD_COLOURS).astype(np.int64)
    in_use = np.unique(np.frombuffer(entry, np.uint8, offset=2 * CARD_COLOURS))
    smaller = deck_pack.decode_card(entry).resize((size, size), Image.Resampling.HAMMING)
    pixels = np.asarray(smaller.convert("RGBX")).view(np.uint32)
    blends, places = np.unique(pixels.ravel(), return_inverse=True)
    gaps = blends.view(np.uint8).reshape(-1, 1, 4)[..., :3] - from_rgb565(palette[in_use])
    nearest = in_use[(gaps * gaps).sum(axis=-1).argmin(axis=-1)]
    return deck_pack.encode_card(palette, nearest[places])


def _half(half: deck_pack.PackedHalf, scale: float) -> deck_pack.PackedHalf:
    x, y, length, depth = (round(px * scale) for px in (half.x, half.y, half.length, half.depth))
    return replace(half, x=x, y=y, length=length, depth=depth)
