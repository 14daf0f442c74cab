"""Picture files, however they were saved, as RGBA cropped to the ink. `read` is the way in."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from host_tools.deck.read import raster, svg
from host_tools.deck.vector import Vector
from host_tools.errors import UserError

_APPLE_SUFFIXES = (".heic", ".heif")
SUFFIXES = (
    ".svg",
    ".png",
    ".jpg",
    ".jpeg",
    ".jfif",
    ".webp",
    ".gif",
    ".bmp",
    ".tif",
    ".tiff",
    *_APPLE_SUFFIXES,
)
MAX_PICTURE_BYTES = 50_000_000
# Four samples each way for every pixel of the longest half.
MASTER_PX = 480
_PHOTO_PX = 560
_PALE = 190


@dataclass(frozen=True)
class Artwork:
    """`vector`, if there is one, draws the same as `image`."""

    image: Image.Image
    vector: Vector | None = None


def read(path: Path) -> Artwork:
    """Raises a UserError whose message reads on from the file's name."""
    try:
        size = path.stat().st_size
        if size > MAX_PICTURE_BYTES:
            raise UserError(f"it is larger than {MAX_PICTURE_BYTES // 10**6} MB. Save a smaller copy.")
        if not size:
            raise UserError("it is empty: the file has no bytes. Save it again, or remove it.")
        if path.suffix.lower() in _APPLE_SUFFIXES:
            raise UserError("HEIC cannot be read. Export it as JPEG.")
        if path.suffix.lower() == ".svg":
            return from_vector(svg.read(path.read_bytes()))
        return from_bitmap(raster.read(path, 2 * _PHOTO_PX))
    except OSError as error:
        raise UserError(f"it cannot be opened: {error.strerror}.") from None


def from_vector(page: Vector) -> Artwork:
    """Find the ink roughly, then draw only that: a small drawing on a large page stays sharp."""
    rough = page.draw(MASTER_PX // 2)
    if _is_opaque(rough) and np.asarray(rough.convert("L"))[[0, -1], 0].min() > _PALE:
        return from_bitmap(page.draw(_PHOTO_PX))
    near = page.cropped(_ink_box(rough, faintest=1), rough)
    image = near.draw(MASTER_PX)
    box = _ink_box(image)
    return Artwork(image.crop(box), near.cropped(box, image))


def from_bitmap(image: Image.Image) -> Artwork:
    if _is_opaque(image):
        # SciPy takes longer to import than a picture takes to check, and vectors never need it.
        from host_tools.deck.read.paper import lift

        image = lift(raster.fitted(image, _PHOTO_PX))
    return Artwork(raster.fitted(image.crop(_ink_box(image)), MASTER_PX))


def _is_opaque(image: Image.Image) -> bool:
    return bool((np.asarray(image.getchannel("A")) < 128).mean() < 0.002)


def _ink_box(image: Image.Image, faintest: int = 128) -> tuple[int, int, int, int]:
    box = image.getchannel("A").point(lambda alpha: 255 * (alpha >= faintest)).getbbox()
    if box is None:
        raise UserError("it is empty: nothing shows on its page. Draw something, or remove the file.")
    return box
