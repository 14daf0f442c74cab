"""Picture files, however they were saved, as RGBA cropped to the ink. `read` is the way in."""

from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from host_tools.deck import svg
from host_tools.deck.limits import MAX_PICTURE_BYTES
from host_tools.errors import UserError

SUFFIXES = (".svg", ".png", ".jpg", ".jpeg")
# Four samples each way for every pixel of the longest half.
MASTER_PX = 480


@dataclass(frozen=True)
class Artwork:
    image: Image.Image
    vector: svg.Vector | None = None


def read(path: Path) -> Artwork:
    if path.stat().st_size > MAX_PICTURE_BYTES:
        raise UserError("it is larger than 50 MB. Save a smaller copy.")
    return _from_vector(svg.read(path.read_bytes()))


def ink_box(image: Image.Image, faintest: int = 128) -> tuple[int, int, int, int]:
    box = image.getchannel("A").point(lambda alpha: 255 * (alpha >= faintest)).getbbox()
    if box is None:
        raise UserError("it is empty: nothing shows on its page. Draw something, or remove the file.")
    return box


def _from_vector(page: svg.Vector) -> Artwork:
    """Find the ink roughly, then draw only that: a small drawing on a large page stays sharp."""
    rough = page.draw(MASTER_PX // 2)
    near = page.cropped(ink_box(rough, faintest=1), rough)
    image = near.draw(MASTER_PX)
    box = ink_box(image)
    return Artwork(image.crop(box), near.cropped(box, image))
