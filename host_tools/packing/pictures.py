"""The interface's pictures: art/ui/*.svg, drawn at the sizes that art/ui/pictures.toml lists,
and the journey's scenery in art/ui/worlds/.
"""

import io
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import resvg_py
from PIL import Image

from host_tools import toml_file
from host_tools.errors import UserError
from host_tools.files import read_text
from host_tools.packing.colours import CREAM, PLUM, WHITE
from host_tools.packing.sprites import encode_sprite, with_rim

MANIFEST = "pictures.toml"
PARTS = "parts.svg"
BACKDROPS = {"cream": CREAM, "plum": PLUM, "white": WHITE, "any": None, "sticker": None, "frame": None}
SIZES_PX = range(8, 241)
RIM_PX = 2
WORLDS = "worlds"
SCENERY_PX = (320, 240)
BAND_PX = 60
"""Scenery is cut into level bands, so that each has a sprite's fifteen colours to itself."""

_THINNEST_OUTLINE_PX = 1.1
# Each shade more costs flash. A small picture is stored as it is, so there they are free.
_LARGE_PICTURE_SHADES = 3
_SMALL_PICTURE_SHADES = 15
_LARGEST_SMALL_PX = 32
_SCENERY_SHADES = 8


def pack_pictures(folder: Path, faults: list[str]) -> dict[str, bytes]:
    """Give the `NAME/SIZE` entries, and add whatever is wrong to `faults`."""
    entries = {}
    for name, size_px, backdrop in read_manifest(folder / MANIFEST, faults):
        entry = f"{name}/{size_px}"
        if entry in entries:
            faults.append(f"{folder / MANIFEST}: {name} is listed twice at size {size_px}. Remove one.")
        path = file_of(folder, name, size_px)
        try:
            picture = {"sticker": _draw_sticker, "frame": _draw_frame}.get(backdrop, _draw)(path, size_px)
        except UserError as error:
            faults.append(str(error))
            continue
        shades = _SMALL_PICTURE_SHADES if size_px <= _LARGEST_SMALL_PX else _LARGE_PICTURE_SHADES
        entries[entry] = encode_sprite(picture, BACKDROPS[backdrop], shades)
    return entries


def pack_scenery(folder: Path, faults: list[str]) -> dict[str, bytes]:
    """Give the `world-NAME/BAND` entries, and add whatever is wrong to `faults`."""
    entries = {}
    width, height = SCENERY_PX
    for path in sorted(path for path in folder.glob("*.svg") if path.name != PARTS):
        try:
            picture = _draw(path, width, height)
        except UserError as error:
            faults.append(str(error))
            continue
        for band, top in enumerate(range(0, height, BAND_PX)):
            strip = picture.crop((0, top, width, top + BAND_PX))
            entries[f"world-{path.stem}/{band}"] = encode_sprite(strip, None, _SCENERY_SHADES)
    return entries


def file_of(folder: Path, name: str, size_px: int) -> Path:
    special = folder / f"{name}.{size_px}.svg"
    return special if special.is_file() else folder / f"{name}.svg"


def with_parts(path: Path) -> ElementTree.Element:
    drawing = _parse(path)
    _bring_in_parts(drawing, path)
    return drawing


def read_manifest(path: Path, faults: list[str]) -> list[tuple[str, int, str]]:
    wanted = []
    for backdrop, sizes in toml_file.load(path).items():
        if backdrop not in BACKDROPS or not isinstance(sizes, dict):
            faults.append(f"{path}: [{backdrop}] is not a backdrop. Use one of {', '.join(BACKDROPS)}.")
            continue
        for size, names in sizes.items():
            if size in map(str, SIZES_PX) and isinstance(names, list):
                wanted += [(str(name), int(size), backdrop) for name in names]
            else:
                faults.append(
                    f'{path}: {backdrop}.{size} is not a list of pictures. Write SIZE = ["NAME"], '
                    f"with a size from {SIZES_PX[0]} to {SIZES_PX[-1]}."
                )
    return wanted


def _draw(path: Path, size_px: int, height_px: int | None = None) -> Image.Image:
    """It is square, unless a height is given."""
    height_px = height_px or size_px
    drawing = with_parts(path)
    try:
        units_per_px = float(drawing.attrib["viewBox"].split()[2]) / size_px
        outline = max(float(drawing.get("stroke-width", 0)), _THINNEST_OUTLINE_PX * units_per_px)
        drawing.set("stroke-width", str(outline))
        source = ElementTree.tostring(drawing, encoding="unicode")
        png = resvg_py.svg_to_bytes(source, width=size_px, height=height_px, skip_system_fonts=True)
    except (KeyError, IndexError, ValueError):
        raise UserError(f"{path} cannot be drawn. Give it the same <svg> line as go.svg.") from None
    picture = Image.open(io.BytesIO(bytes(png))).convert("RGBA")
    if picture.size != (size_px, height_px) or not picture.getbbox():
        shape = "square" if size_px == height_px else f"{size_px}x{height_px}"
        raise UserError(f"{path} is blank or not {shape}. Draw inside a {shape} viewBox.")
    return picture


def _parse(path: Path) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(read_text(path))
    except ElementTree.ParseError as error:
        raise UserError(f"{path} is not valid SVG: {error}. Mend that place.") from None


def _bring_in_parts(drawing: ElementTree.Element, path: Path) -> None:
    """Copy the shared parts into the drawing, because resvg follows no link to another file."""
    links = [element for element in drawing.iter() if element.get("href", "").startswith(f"{PARTS}#")]
    if not links:
        return
    parts = _parse(path.with_name(PARTS))
    known = {element.get("id") for element in parts.iter()}
    for link in links:
        part = link.attrib["href"].partition("#")[2]
        if part not in known:
            raise UserError(f"{path} uses the part {part!r}, which {PARTS} lacks. Check its spelling.")
        link.set("href", f"#{part}")
    drawing.extend(parts)


def _draw_sticker(path: Path, size_px: int) -> Image.Image:
    picture = Image.new("RGBA", (size_px, size_px))
    picture.paste(_draw(path, size_px - 2 * RIM_PX), (RIM_PX, RIM_PX))
    return with_rim(picture, RIM_PX)


def _draw_frame(path: Path, size_px: int) -> Image.Image:
    """The right half, at twice the size. Each pixel is the mean of the four round its corner."""
    fine = _draw(path, 2 * size_px).convert("RGBa")
    padded = np.pad(np.asarray(fine, np.uint16), ((1, 0), (1, 0), (0, 0)))
    means = (padded[1:, 1:] + padded[:-1, 1:] + padded[1:, :-1] + padded[:-1, :-1] + 2) // 4
    half = means[:, size_px:].astype(np.uint8)
    return Image.frombytes("RGBa", (size_px, 2 * size_px), half.tobytes()).convert("RGBA")
