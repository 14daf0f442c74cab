"""Drawings as `page/drawing/layers.js` paints them, each under the checksum of the picture it stands for."""

import json
import re
import struct
import zlib
from collections.abc import Iterable, Mapping

from host_tools.packing.container import Pack

Layer = Mapping[str, object]

_FIRST_DRAWN_COLOUR = 6
_SPRITE_PIXELS = 36


class Portfolio:
    def __init__(self, *packs: Pack) -> None:
        self.entries = {name: data for pack in packs for name, data in pack.entries.items()}
        self._sources: dict[str, int] = {}
        self._drawings: dict[int, object] = {}

    def source(self, image: str) -> int:
        """The number of an image, which is SVG or a data address."""
        return self._sources.setdefault(re.sub(r"\s+", " ", image), len(self._sources))

    def picture(self, image: str, left: float, top: float, width: float, height: float = 0) -> Layer:
        """It is square unless it is given a height."""
        return {"source": self.source(image), "box": [left, top, width, height or width]}

    def add_card(self, card: bytes, layers: Iterable[Layer]) -> None:
        self._add(zlib.crc32(card), 0, layers, 0)

    def add_sprite(self, entry: str, layers: Iterable[Layer], rim_px: int = 0) -> None:
        if data := self.entries.get(entry):
            outline = zlib.crc32(data[_SPRITE_PIXELS:], *struct.unpack_from("<H", data))
            self._add(zlib.crc32(data[_FIRST_DRAWN_COLOUR:_SPRITE_PIXELS], outline), outline, layers, rim_px)

    def encode(self) -> bytes:
        whole = {"sources": list(self._sources), "drawings": list(self._drawings.values())}
        return json.dumps(whole, ensure_ascii=False, separators=(",", ":")).encode()

    def _add(self, checksum: int, outline: int, layers: Iterable[Layer], rim_px: int) -> None:
        if layers := list(layers):
            drawing = {"layers": layers, "rim": rim_px, "checksum": checksum, "outline": outline}
            self._drawings[checksum] = drawing
