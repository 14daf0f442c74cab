"""The interface's pictures and words, laid out as `packing/interface.py` lays out their pixels."""

from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

from host_tools import toml_file
from host_tools.deck.vector import NAMESPACE
from host_tools.packing import pictures
from host_tools.packing.container import Pack
from host_tools.packing.text.languages import DRAWN
from host_tools.packing.text.lettering import DIGIT_SIZE_PX, render_digit
from host_tools.packing.text.typeset import lines_of
from host_tools.toml_file import fold
from host_tools.web.drawings.portfolio import Portfolio


def draw_interface(art: Path, pack: Pack) -> bytes:
    portfolio = Portfolio(pack)

    def add_text(entry: str, text: Image.Image) -> None:
        portfolio.add_sprite(entry, (line._asdict() for line in lines_of(text)))

    folder = art / "ui"
    for name, size, backdrop in pictures.read_manifest(folder / pictures.MANIFEST, []):
        image = whole_svg(pictures.file_of(folder, name, size))
        rim = pictures.RIM_PX if backdrop == "sticker" else 0
        box = (-size, 0, 2 * size) if backdrop == "frame" else (rim, rim, size - 2 * rim)
        portfolio.add_sprite(f"{name}/{size}", [portfolio.picture(image, *box)], rim)
    for path in sorted((folder / pictures.WORLDS).glob("*.svg")):
        if path.name != pictures.PARTS:
            image = whole_svg(path, *pictures.SCENERY_PX)
            for band, top in enumerate(range(0, pictures.SCENERY_PX[1], pictures.BAND_PX)):
                layer = portfolio.picture(image, 0, -top, *pictures.SCENERY_PX)
                portfolio.add_sprite(f"world-{path.stem}/{band}", [layer])
    for digit in range(10):
        add_text(f"digit{digit}/{DIGIT_SIZE_PX[1]}", render_digit(digit))
    for path in sorted((art / "text").glob("*.toml")):
        language = toml_file.load(path)
        for table, render in DRAWN.items():
            for key, text in language.get(table, {}).items():
                entry = f"name/{path.stem}/{fold(key)}" if table == "items" else f"text/{path.stem}/{key}"
                if entry in pack.entries:
                    add_text(entry, render(text))
    return portfolio.encode()


def whole_svg(path: Path, width: int = 256, height: int = 0) -> str:
    """A picture with just the shared parts that it uses. It has a size, or Firefox would not draw it."""
    drawing = pictures.with_parts(path)
    for element in drawing.iter():
        element.tag = element.tag.rpartition("}")[2]
    while unused := [
        (parent, part)
        for parent in drawing.iter("defs")
        for part in parent
        if not _is_used(part, ElementTree.tostring(drawing, encoding="unicode"))
    ]:
        for parent, part in unused:
            parent.remove(part)
    drawing.attrib |= {"xmlns": NAMESPACE, "width": str(width), "height": str(height or width)}
    return ElementTree.tostring(drawing, encoding="unicode")


def _is_used(part: ElementTree.Element, markup: str) -> bool:
    ids = (element.get("id") for element in part.iter())
    return any(f'#{name}"' in markup or f"#{name})" in markup for name in ids)
