"""What can be wrong with one picture. `faults` lists it all, with the numbers needed to mend it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from host_tools.deck import compose
from host_tools.deck.model import Half, Picture, Shape
from host_tools.packing import hops, limits
from host_tools.packing.colours import to_lab
from host_tools.packing.limits import BLEED, CARD

Mask = NDArray[np.bool_]

MIN_AREA = 350
MIN_VISIBLE = 0.95
MIN_CONTRAST = 20
MIN_GAP = 2

_CUT_MARGIN = 2
_STRAY_PIXELS = 2
_BACK_TO_BACK_DEGREES = 25
# Past this a difference is plain, and a dark outline must not make up for a body that vanishes.
_PLAIN_DIFFERENCE = 60
_ROWS, _COLUMNS = np.mgrid[:CARD, :CARD].astype(np.float32) + 0.5


@dataclass(frozen=True)
class Fault:
    """`half` is None for a fault of the whole card; `where` marks the pixels to blame."""

    kind: str
    half: int | None
    message: str
    where: Mask | None = None

    def describe(self, picture: Picture) -> str:
        place = "" if self.half is None else f", {_label(picture, self.half)}"
        return f"{picture.source}{place}: {self.message}"


@dataclass(frozen=True)
class Footprint:
    """The pixels of a half on the 240 px card: all that it paints, its body, and those at its cut."""

    half: Half
    stamp: compose.Stamp
    painted: Mask
    body: Mask
    cut: Mask

    @classmethod
    def of(cls, half: Half) -> "Footprint":
        stamp = compose.stamp(half, BLEED)
        painted = _opaque(stamp)
        inward = _distance(half, half.inward)
        return cls(half, stamp, painted, painted & (inward > 0), painted & (inward < _CUT_MARGIN))


def faults(picture: Picture) -> list[Fault]:
    prints = [Footprint.of(half) for half in picture.halves]
    covers = [(_label(picture, number), each.painted) for number, each in enumerate(prints)]
    if picture.over:
        covers.append(("an `over` shape", shape_mask(picture.over)))
    found = list(_count_faults(picture))
    beneath = compose.backdrop(picture, CARD)
    for number, footprint in enumerate(prints):
        found += size_faults(number, footprint)
        found += cover_faults(number, footprint, covers[number + 1 :])
        found += contrast_faults(number, footprint, beneath)
        footprint.stamp.press(beneath)
    for (first, one), (second, other) in combinations(enumerate(prints), 2):
        found += gap_faults(second, other, one, _label(picture, first))
    for number in sorted(hops.stranded(hops.plan([half.centre for half in picture.halves]))):
        found.append(Fault("hop", number, "the hopping mirror cannot reach it. Move it off its neighbours."))
    return found


def size_faults(number: int, footprint: Footprint) -> Iterator[Fault]:
    half = footprint.half
    longest = half.item.longest
    if half.length > limits.GLASS_LENGTH or round(half.depth) > limits.GLASS_DEPTH:
        yield Fault(
            "glass",
            number,
            f"it is {half.length:g} long and {half.depth:.0f} deep, and the glass is {limits.GLASS_LENGTH} "
            f"by {limits.GLASS_DEPTH}. Make its length at most {math.floor(longest)}.",
        )
        return
    if overruns := _overruns(half):
        yield Fault(
            "off-card", number, f"the whole item runs off the card. Move it {overruns}, or shrink it."
        )
    elif (area := int(footprint.body.sum())) < MIN_AREA:
        enough = math.ceil(half.length * math.sqrt(MIN_AREA / max(area, 1)) + 0.3)
        fix = f"Make its length at least {enough}." if enough <= longest else "Draw the item fatter."
        yield Fault("thin", number, f"its area is {area} px and must be {MIN_AREA}. {fix}")


def contrast_faults(number: int, footprint: Footprint, beneath: Image.Image) -> Iterator[Fault]:
    if not footprint.body.any():
        return
    pressed = beneath.copy()
    footprint.stamp.press(pressed)
    body = np.flatnonzero(footprint.body)
    before, after = (to_lab(np.asarray(image).reshape(-1, 3)[body]) for image in (beneath, pressed))
    difference = np.linalg.norm(after - before, axis=1)
    contrast = float(np.minimum(difference, _PLAIN_DIFFERENCE).mean())
    if contrast < MIN_CONTRAST:
        message = (
            f"its contrast with what lies beneath is {math.floor(contrast)} and must be "
            f"{MIN_CONTRAST}. Change the colour beneath it, or choose another item."
        )
        yield Fault("contrast", number, message, footprint.body)


def gap_faults(number: int, footprint: Footprint, other: Footprint, other_label: str) -> Iterator[Fault]:
    half = footprint.half
    if abs((half.angle - other.half.angle) % 360 - 180) > _BACK_TO_BACK_DEGREES:
        return
    along, behind = _distance(half, half.upward), -_distance(half, half.inward)
    facing = other.cut & (np.abs(along) < half.length / 2) & (behind > -_CUT_MARGIN)
    if facing.sum() <= _STRAY_PIXELS:
        return
    between_cuts = float((behind - _distance(other.half, other.half.inward))[facing].min())
    wanted = MIN_GAP + 2 * BLEED
    if between_cuts < wanted - 0.5:
        message = (
            f"its cut is back to back with that of {other_label}, {between_cuts:.1f} px away, so they "
            f"look like one thing. Put the cuts {wanted} to {wanted + 4} px apart."
        )
        yield Fault("gap", number, message, facing)


def _count_faults(picture: Picture) -> Iterator[Fault]:
    if len(picture.halves) not in limits.HALVES:
        message = f"it has {len(picture.halves)} halves. Give it {limits.HALVES[0]} to {limits.HALVES[-1]}."
        yield Fault("count", None, message)
    items = [half.item for half in picture.halves]
    for number, item in enumerate(items):
        if items.index(item) < number:
            yield Fault("twice", number, f"half {items.index(item)} is the same item. Choose another.")


def cover_faults(number: int, footprint: Footprint, covers: list[tuple[str, Mask]]) -> Iterator[Fault]:
    hidden = np.zeros_like(footprint.body)
    culprits = []
    for label, cover in covers:
        if count := int((cover & footprint.body).sum()):
            hidden |= cover & footprint.body
            culprits.append(f"{label} hides {count} px")
        on_cut = cover & footprint.cut
        if on_cut.sum() > _STRAY_PIXELS:
            message = (
                f"{label} covers {on_cut.sum()} px of its cut edge, near {_middle(on_cut)}, and the mirror "
                "would show that. Move them apart, or draw this half later."
            )
            yield Fault("cut", number, message, on_cut)
    allowed = math.floor(footprint.body.sum() * (1 - MIN_VISIBLE))
    if hidden.sum() > allowed:
        visible = math.floor(100 * (1 - hidden.sum() / footprint.body.sum()))
        message = (
            f"{visible}% of it shows and {MIN_VISIBLE:.0%} must: {', '.join(culprits)}, near "
            f"{_middle(hidden)}. Move them apart until at most {allowed} px are hidden."
        )
        yield Fault("covered", number, message, hidden)


def _overruns(half: Half) -> str:
    whole = compose.stamp(half, half.depth)
    rows, columns = np.nonzero(np.asarray(whole.image)[..., 3] >= 128)
    if not rows.size:
        return ""
    moves = {
        "right": -(whole.left + columns.min()),
        "left": whole.left + columns.max() + 1 - CARD,
        "down": -(whole.top + rows.min()),
        "up": whole.top + rows.max() + 1 - CARD,
    }
    return " and ".join(f"{pixels} px {way}" for way, pixels in moves.items() if pixels > 0)


def shape_mask(shapes: Sequence[Shape]) -> Mask:
    return _opaque(compose.Stamp(compose.plain(shapes, CARD), 0, 0))


def _opaque(stamp: compose.Stamp) -> Mask:
    card = Image.new("L", (CARD, CARD))
    card.paste(stamp.image.getchannel("A"), (stamp.left, stamp.top))
    return np.asarray(card) >= 128


def _distance(half: Half, direction: tuple[float, float]) -> NDArray[np.float32]:
    """How far each pixel lies from the middle of the cut, in one direction."""
    distance: NDArray[np.float32] = (_COLUMNS - half.x) * direction[0] + (_ROWS - half.y) * direction[1]
    return distance


def _middle(mask: Mask) -> str:
    return f"[{_COLUMNS[mask].mean():.0f}, {_ROWS[mask].mean():.0f}]"


def _label(picture: Picture, number: int) -> str:
    return f"half {number} ({picture.halves[number].item.name})"
