"""SVG that is safe to draw. `read` vets a user's file.

The renderer never sees a user's bytes, only a tree written out again after every reference to
anything outside it has been refused.
"""

import base64
import io
import math
import re
from xml.etree import ElementTree

from PIL import Image

from host_tools.deck.read import css
from host_tools.deck.read.raster import MAX_PICTURE_PIXELS
from host_tools.deck.vector import NAMESPACE, Box, Vector
from host_tools.errors import UserError

_MAX_DEPTH = 100
_MAX_ELEMENTS = 100_000
_PIXELS_PER_UNIT = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_LENGTH = re.compile(r"\s*(\+?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\s*([a-z]*)\s*")
_EMBEDDED = re.compile(r"data:image/(?:png|jpe?g|gif|webp);base64,([A-Za-z0-9+/=\s]*)")
_SIZING = ("x", "y", "width", "height", "viewBox", "preserveAspectRatio")
# Starting a process costs more than drawing a few plain shapes does, so those are drawn in this one.
_PLAIN_TAGS = (
    "svg",
    "g",
    "title",
    "desc",
    "path",
    "rect",
    "circle",
    "ellipse",
    "line",
    "polyline",
    "polygon",
)
_MOST_PLAIN_LETTERS = 20_000
_COSTLY = re.compile(r"filter|dasharray|opacity|(?<![\d.#])\d{6}|(?<![#\w])[\d.]+[eE]\+?\d")
_ENDLESS_PAGE = (-2000.0, -2000.0, 6000.0, 6000.0)


def read(data: bytes) -> Vector:
    """A user's SVG file, with its page as the box."""
    try:
        root = ElementTree.fromstring(data.removeprefix(b"\xef\xbb\xbf").lstrip())
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise UserError(f"it is not valid SVG ({error}). Save it again as plain SVG.") from None
    if _local(root.tag) != "svg":
        raise UserError(f"it holds <{_local(root.tag)}>, not <svg>. Save it again as plain SVG.")
    if sum(1 for _ in root.iter()) > _MAX_ELEMENTS:
        raise UserError(f"it has more than {_MAX_ELEMENTS:,} elements. Export it as PNG.")
    _vet(root, 0)
    css.resolve(root)
    page = _page(root)
    for name in _SIZING:
        root.attrib.pop(name, None)
    root.attrib.update(zip(_SIZING, [*map(str, page), " ".join(map(str, page))], strict=False))
    markup = ElementTree.tostring(root, encoding="unicode")
    plain = len(markup) < _MOST_PLAIN_LETTERS and all(element.tag in _PLAIN_TAGS for element in root.iter())
    return Vector(markup, page, risky=not plain or bool(_COSTLY.search(markup)))


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _vet(element: ElementTree.Element, depth: int) -> None:
    if depth > _MAX_DEPTH:
        raise UserError(f"its groups are nested more than {_MAX_DEPTH} deep. Ungroup them.")
    tag = element.tag = _local(element.tag)
    if tag in ("text", "flowRoot") and "".join(element.itertext()).strip():
        raise UserError("it has text, which needs a font. Convert the text to paths (outlines).")
    for name, value in list(element.attrib.items()):
        if _local(name) == "href":
            del element.attrib[name]
            if tag != "a":
                element.set("href", _vetted_reference(tag, value.strip()))
        elif name.startswith("{"):
            del element.attrib[name]
    for child in list(element):
        foreign = child.tag.startswith("{") and not child.tag.startswith("{" + NAMESPACE)
        if foreign or _local(child.tag) in ("script", "foreignObject", "metadata"):
            element.remove(child)
        else:
            _vet(child, depth + 1)


def _vetted_reference(tag: str, target: str) -> str:
    # To an <image>, even "#name" is the name of a file.
    if target.startswith("#") and tag not in ("image", "feImage"):
        return target
    if not (embedded := _EMBEDDED.fullmatch(target)):
        raise UserError(
            f"its <{tag}> links to {target[:60]!r}, and links are never followed. "
            "Embed that as PNG or JPEG, or remove it."
        )
    try:
        data = io.BytesIO(base64.b64decode(embedded[1]))
        with Image.open(data, formats=("PNG", "JPEG", "GIF", "WEBP")) as image:
            if image.width * image.height <= MAX_PICTURE_PIXELS:
                return f"data:image/{str(image.format).lower()};base64,{''.join(embedded[1].split())}"
    except (OSError, ValueError, Image.DecompressionBombError):
        pass
    raise UserError(
        f"a picture in it is damaged or past {MAX_PICTURE_PIXELS // 10**6} megapixels. Embed a smaller one."
    )


def _page(root: ElementTree.Element) -> Box:
    if view_box := root.get("viewBox", "").strip():
        try:
            x, y, width, height = map(float, re.split(r"[\s,]+", view_box))
        except ValueError:
            raise UserError(f"its viewBox is {view_box!r}. It must be four numbers.") from None
    else:
        lengths = [_LENGTH.fullmatch(root.get(side, "")) for side in ("width", "height")]
        sides = [float(m[1]) * _PIXELS_PER_UNIT[m[2]] for m in lengths if m and m[2] in _PIXELS_PER_UNIT]
        x, y, width, height = (0.0, 0.0, sides[0], sides[1]) if len(sides) == 2 else _ENDLESS_PAGE
    if not (width > 0 and height > 0 and math.isfinite(x + y + width + height)):
        raise UserError("its page has no size. Give it a width and a height.")
    return x, y, width, height
