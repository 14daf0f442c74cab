"""Bitmap files as 8-bit RGBA, upright, whatever their mode and colour profile."""

import io
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms, ImageOps

from host_tools.errors import UserError

MAX_PICTURE_PIXELS = 50_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_TOO_LARGE = f"it has more than {MAX_PICTURE_PIXELS // 10**6} megapixels. Save a smaller copy."


def read(path: Path, longest_px: int) -> Image.Image:
    try:
        # Pillow warns of odd metadata, which is harmless, and of sizes that are refused below.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as file:
            if file.width * file.height > MAX_PICTURE_PIXELS:
                raise UserError(_TOO_LARGE)
            file.draft(None, (longest_px, longest_px))
            image = _to_rgba(ImageOps.exif_transpose(file))
    except Image.DecompressionBombError:
        raise UserError(_TOO_LARGE) from None
    except PermissionError:
        raise
    except (OSError, ValueError, SyntaxError, EOFError):
        raise UserError("it is damaged, or not a picture. Save it again as PNG or JPEG.") from None
    return fitted(image, longest_px) if max(image.size) > longest_px else image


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
