"""Drawing SVG markup that is our own, or that `read/svg.py` has vetted."""

import io
from dataclasses import dataclass

import resvg_py
from PIL import Image

from host_tools.errors import UserError

NAMESPACE = "http://www.w3.org/2000/svg"

Box = tuple[float, float, float, float]  # left, top, width, height


@dataclass(frozen=True)
class Vector:
    """Vetted markup, and the part of it that is wanted."""

    markup: str
    box: Box

    def document(self, width: float, height: float) -> str:
        return (
            f'<svg xmlns="{NAMESPACE}" width="{width}" height="{height}" preserveAspectRatio="none" '
            f'viewBox="{" ".join(map(str, self.box))}">{self.markup}</svg>'
        )

    def draw(self, longest_px: int) -> Image.Image:
        scale = longest_px / max(self.box[2:])
        return rasterise(self.document(*(max(1, round(side * scale)) for side in self.box[2:])))

    def cropped(self, pixels: tuple[float, float, float, float], drawn: Image.Image) -> "Vector":
        """The part that lies within (left, top, right, bottom) of an image that `draw` gave."""
        x, y, width, height = self.box
        across, down = width / drawn.width, height / drawn.height
        left, top, right, bottom = pixels
        box = x + left * across, y + top * down, (right - left) * across, (bottom - top) * down
        return Vector(self.markup, box)


def rasterise(document: str) -> Image.Image:
    try:
        png = resvg_py.svg_to_bytes(svg_string=document, skip_system_fonts=True, dpi=96)
    except ValueError as error:
        raise UserError(f"it cannot be drawn ({error}). Save it again as plain SVG.") from None
    return Image.open(io.BytesIO(png)).convert("RGBA")
