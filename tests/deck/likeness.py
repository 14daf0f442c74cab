"""Whether two packs hold the same deck, allowing for another machine's rounding.

Renderers may differ in the last bit, which moves a soft edge's pixel from one tone to the next. So
numbers and names must be equal, and pictures must be equal away from their edges and close on them.
"""

import numpy as np
from PIL import Image
from scipy import ndimage

from host_tools.packing import deck_pack
from host_tools.packing.sprites import decode_sprite

_CARDS = ("card/", "puzzle/drawing/")
_ON_WHITE = ("item/", "puzzle/icon/", "puzzle/target/")


def stale_entries(committed, fresh):
    names = sorted(committed.entries.keys() | fresh.entries.keys())
    stale = [name for name in names if not _same(name, committed.entries.get(name), fresh.entries.get(name))]
    return stale + ["identity"] * (committed.identity != fresh.identity)


def _same(name, one, other):
    if one == other or one is None or other is None or not name.startswith((*_CARDS, *_ON_WHITE, "name/")):
        return one == other
    one, other = (np.asarray(_picture(name, data), dtype=np.int16) for data in (one, other))
    if one.shape != other.shape:
        return False
    differences = np.abs(one - other).max(axis=2)
    flat = [(ndimage.morphological_gradient(pixels, (3, 3, 1)) == 0).all(axis=2) for pixels in (one, other)]
    blots = ndimage.binary_erosion(differences > 80, np.ones((2, 2)))
    return not blots.any() and not differences[flat[0] & flat[1]].any() and (differences > 80).mean() < 0.002


def _picture(name, data):
    if name.startswith(_CARDS):
        return deck_pack.decode_card(data)
    sprite = decode_sprite(data)
    backdrop = Image.new("RGB", sprite.size, "white" if name.startswith(_ON_WHITE) else "#33294d")
    backdrop.paste(sprite, mask=sprite)
    return backdrop
