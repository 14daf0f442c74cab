"""Picture files, however they were saved and whatever they are called.

`read` gives an item, cropped to its ink. `pages` and `read_page` give a drawing's whole sheet. Each raises
a UserError whose message reads on from the file's name.
"""

import functools
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from host_tools.deck import renderer_process
from host_tools.deck.read import raster, svg
from host_tools.deck.vector import Vector
from host_tools.errors import UserError
from host_tools.packing.limits import ITEMS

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
    ".heic",
    ".heif",
)
"""Of the files in items/ that are items. One more could change the identity of an old deck."""
MAX_PICTURE_BYTES = 50_000_000
# Four samples each way for every pixel of the longest half.
MASTER_PX = 480
_PHOTO_PX = 560
_PALE = 190
_PDF = re.compile(rb"\s*%PDF-")
_XML = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<")


@dataclass(frozen=True)
class Artwork:
    """`vector`, if there is one, draws the same as `image`."""

    image: Image.Image
    vector: Vector | None = None


def read(path: Path) -> Artwork:
    return decode(file_bytes(path))


@functools.lru_cache(maxsize=2 * ITEMS[-1])  # the studio reads a deck again after every change
def decode(data: bytes) -> Artwork:
    return from_vector(svg.read(data)) if _XML.match(data) else from_bitmap(raster.read(data, 2 * _PHOTO_PX))


def file_bytes(path: Path) -> bytes:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise UserError("it is not an ordinary file.")
        if size > MAX_PICTURE_BYTES:
            raise UserError(f"it is larger than {MAX_PICTURE_BYTES // 10**6} MB. Save a smaller copy.")
        if not size:
            raise UserError("it is empty: the file has no bytes. Save it again, or remove it.")
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"it cannot be opened: {error.strerror}.") from None


def pages(data: bytes) -> Sequence[int]:
    """The numbers that `read_page` takes. Finding them decodes no pixels."""
    if _PDF.match(data):
        return range(int(_from_pdf("pdf pages", data)))
    if _XML.match(data):
        svg.read(data)
        return [0]
    return raster.pages(data)


def read_page(data: bytes, page: int, longest_px: int) -> Artwork:
    if _PDF.match(data):
        return Artwork(Image.open(io.BytesIO(_from_pdf("pdf page", data, page, longest_px))).convert("RGBA"))
    if not _XML.match(data):
        return Artwork(raster.read(data, longest_px, page))
    vector = svg.read(data)
    rough = vector.draw(MASTER_PX // 2)
    if _is_opaque(rough):
        return Artwork(vector.draw(longest_px))
    left, top, right, bottom = _ink_box(rough, faintest=1)
    near = vector.cropped((left - 2, top - 2, right + 2, bottom + 2), rough)
    return Artwork(near.draw(longest_px), near)


def _from_pdf(job: str, data: bytes, *numbers: int) -> bytes:
    try:
        return renderer_process.run(job, data, *numbers)
    except renderer_process.RendererFailed:
        raise UserError("this PDF is damaged, locked or too intricate. Export its pages as JPEG.") from None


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
        from host_tools.deck.read.item_background import lift

        image = lift(raster.fitted(image, _PHOTO_PX))
    return Artwork(raster.fitted(image.crop(_ink_box(image)), MASTER_PX))


def _is_opaque(image: Image.Image) -> bool:
    return bool((np.asarray(image.getchannel("A")) < 128).mean() < 0.002)


def _ink_box(image: Image.Image, faintest: int = 128) -> tuple[int, int, int, int]:
    box = image.getchannel("A").point(lambda alpha: 255 * (alpha >= faintest)).getbbox()
    if box is None:
        raise UserError("it is empty: nothing shows on its page. Draw something, or remove the file.")
    return box
