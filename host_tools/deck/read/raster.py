"""Bitmap files as 8-bit RGBA, upright, whatever their mode and colour profile."""

import contextlib
import io
import threading
import warnings
from collections.abc import Iterator

import numpy as np
import pi_heif
from PIL import Image, ImageCms, ImageOps, ImageSequence

from host_tools.errors import UserError

MAX_PICTURE_PIXELS = 65_000_000  # a phone's "64 MP" is 9248x6936
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF")
_TOO_LARGE = f"it has more than {MAX_PICTURE_PIXELS // 10**6} megapixels. Save a smaller copy."
_SUBFILE_TYPE, _THUMBNAIL = 254, 1  # a TIFF tag, and its bit
# Decoded, a large photo takes hundreds of megabytes, so threads take turns.
_ONE_AT_A_TIME = threading.Lock()

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def pages(data: bytes) -> list[int]:
    """Only a TIFF has more than one: other formats' frames are an animation, or a camera's extras."""
    with _opened(data) as file:
        if file.format != "TIFF":
            return [0]
        frames = enumerate(ImageSequence.Iterator(file))
        return [
            number for number, frame in frames if not frame.getexif().get(_SUBFILE_TYPE, 0) & _THUMBNAIL
        ] or [0]


def read(data: bytes, longest_px: int, page: int | None = None) -> Image.Image:
    """With `page`, it shrinks in two steps to spare memory. An item must not: its size is in the identity."""
    with _opened(data) as file:
        if page:
            file.seek(page)
            _check_size(file)
        file.draft(None, (longest_px, longest_px))
        file.load()
        factor = max(file.size) // (2 * longest_px)
        if (
            page is not None
            and factor > 1
            and file.mode in ("L", "RGB", "RGBA", "CMYK")
            and "transparency" not in file.info
        ):
            file = file.reduce(factor)
        image = _to_rgba(ImageOps.exif_transpose(file))
        return fitted(image, longest_px) if max(image.size) > longest_px else image


@contextlib.contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    try:
        # Pillow warns of odd metadata, which is harmless, and of sizes that are refused here.
        with (
            _ONE_AT_A_TIME,
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as file,
        ):
            _check_size(file)
            yield file
    except Image.DecompressionBombError:
        raise UserError(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, LookupError):
        raise UserError("it is damaged, or not a picture. Save it again as PNG or JPEG.") from None


def _check_size(file: Image.Image) -> None:
    if file.width * file.height > MAX_PICTURE_PIXELS:
        raise UserError(_TOO_LARGE)


def fitted(image: Image.Image, longest_px: int) -> Image.Image:
    scale = longest_px / max(image.size)
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    # Sharper filters ring, which would put new colours round every edge.
    return image.resize(size, Image.Resampling.BILINEAR)


def _to_rgba(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow's own conversion clips 16 bits instead of scaling them.
        levels = np.asarray(image)
        grey = (levels >> 8).astype(np.uint8)
        alpha = np.where(levels == image.info.get("transparency", -1), 0, 255).astype(np.uint8)
        return Image.fromarray(np.dstack([grey, grey, grey, alpha]))
    if (profile := image.info.get("icc_profile")) and image.mode in ("RGB", "RGBA", "CMYK"):
        mode = "RGBA" if image.mode == "RGBA" else "RGB"
        try:
            source, srgb = ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
            managed = ImageCms.profileToProfile(image, source, srgb, outputMode=mode)
        except (OSError, ImageCms.PyCMSError):
            managed = None
        if managed is not None and "transparency" not in image.info:
            image = managed
    return image.convert("RGBA")
