"""Smooth shapes and lettering, drawn once by Pillow at any scale and then kept as pygame surfaces."""

from collections.abc import Sequence

import pygame
from PIL import Image, ImageDraw

from host_tools.packing.colours import INK, Colour
from host_tools.packing.text.font import truetype

Point = tuple[float, float]
_OVERSAMPLING = 3
_WEIGHT = 850


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def shade(colour: Colour) -> Colour:
    return mix(colour, INK, 0.32)


def text_width(text: str, size: float) -> float:
    return truetype(100, _WEIGHT).getlength(text) * size / 100


class Canvas:
    """Lengths are in the panel's pixels, and shapes are placed by their centres."""

    def __init__(self, width: float, height: float, scale: float, ground: Colour | None = None) -> None:
        self._zoom = scale * _OVERSAMPLING
        size = (max(round(width * scale), 1) * _OVERSAMPLING, max(round(height * scale), 1) * _OVERSAMPLING)
        self._image = Image.new("RGB", size, ground) if ground else Image.new("RGBA", size)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, centre: Point, width: float, height: float, radius: float, colour: Colour) -> None:
        x, y = centre
        corners = [
            round(edge * self._zoom)
            for edge in (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        ]
        self._draw.rounded_rectangle(corners, radius * self._zoom, colour)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        self._draw.circle(self._zoomed([centre])[0], radius * self._zoom, colour)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        self._draw.polygon(self._zoomed(points), colour)

    def line(self, points: Sequence[Point], width: float, colour: Colour) -> None:
        self._draw.line(self._zoomed(points), colour, max(round(width * self._zoom), 1), "curve")
        for point in (points[0], points[-1]):
            self.disc(point, width / 2, colour)

    def arc(
        self, centre: Point, radius: float, degrees: tuple[float, float], width: float, colour: Colour
    ) -> None:
        x, y = centre
        corners = self._zoomed([(x - radius, y - radius), (x + radius, y + radius)])
        self._draw.arc(corners, *degrees, colour, max(round(width * self._zoom), 1))

    def text(self, centre: Point, text: str, size: float, colour: Colour) -> None:
        font = truetype(max(size * self._zoom, 1), _WEIGHT)
        self._draw.text(self._zoomed([centre])[0], text, colour, font, "mm")

    def surface(self) -> pygame.Surface:
        image = self._image.reduce(_OVERSAMPLING)
        return pygame.image.frombytes(image.tobytes(), image.size, "RGB" if image.mode == "RGB" else "RGBA")

    def _zoomed(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._zoom, y * self._zoom) for x, y in points]
