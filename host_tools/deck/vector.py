"""Drawing SVG markup that is our own, or that `read/svg.py` has vetted."""

import io
from dataclasses import dataclass, replace

from PIL import Image

from host_tools.deck import renderer_process
from host_tools.errors import UserError

NAMESPACE = "http://www.w3.org/2000/svg"

Box = tuple[float, float, float, float]  # left, top, width, height


@dataclass(frozen=True)
class Vector:
    """Vetted markup, and the part of it that is wanted."""

    markup: str
    box: Box
    risky: bool = False
    """Whether it has anything that could stall or crash the renderer."""

    def document(self, width: float, height: float) -> str:
        return (
            f'<svg xmlns="{NAMESPACE}" width="{width}" height="{height}" preserveAspectRatio="none" '
            f'viewBox="{" ".join(map(str, self.box))}">{self.markup}</svg>'
        )

    def draw(self, longest_px: int) -> Image.Image:
        scale = longest_px / max(self.box[2:])
        return rasterise(self.document(*(max(1, round(side * scale)) for side in self.box[2:])), self.risky)

    def cropped(self, pixels: tuple[float, float, float, float], drawn: Image.Image) -> "Vector":
        """The part that lies within (left, top, right, bottom) of an image that `draw` gave."""
        x, y, width, height = self.box
        across, down = width / drawn.width, height / drawn.height
        left, top, right, bottom = pixels
        box = x + left * across, y + top * down, (right - left) * across, (bottom - top) * down
        return replace(self, box=box)


def rasterise(document: str, risky: bool = False) -> Image.Image:
    try:
        data = document.encode()
        png = renderer_process.run("svg", data) if risky else renderer_process.svg_to_png(data)
    except ValueError as error:
        raise UserError(f"it cannot be drawn ({error}). Save it again as plain SVG.") from None
    except renderer_process.RendererFailed as error:
        raise UserError(f"drawing it {error}. Export it as PNG.") from None
    return Image.open(io.BytesIO(png)).convert("RGBA")
