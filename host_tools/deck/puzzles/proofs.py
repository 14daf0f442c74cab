"""Works out every puzzle's solutions, and proves what its source claims.

The poses are those that the firmware's own mirror reaches under the keys. Each one's picture is made
from the drawing's packed pixels, as the glass makes it, and held against the target that a child is
shown. Targets are shown at many scales, so pictures are compared by their `Look`.
"""

import functools
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, groupby
from types import SimpleNamespace
from typing import TYPE_CHECKING, cast

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from halfseek.hw.keys import FULL_PUSH, Keys, X, Y
from halfseek.ui.puzzles.mirror import START, PuzzleMirror
from host_tools.deck.puzzles.source import Puzzle

if TYPE_CHECKING:
    from halfseek.ui.puzzles.mirror import Solution

Pose = tuple[int, int]  # angle, distance
Look = NDArray[np.int16]
"""A picture's ink, cropped and fitted to a small square."""

SAME = 0.15
DIFFERENT = 0.22
"""Shares of the inked cells that differ: under the first two pictures are one, and over the second two."""
NEAR_MISS_PX = 4

_CELLS = 32
_LEAST_SIDE_PX = 72  # a smaller target is not enlarged
_CELL_DIFFERS = 40  # levels, in some channel
_FAINTEST_INK = 20
_IS_INK = [level >= 96 for level in range(256)]  # a soft edge must not move the crop
_VIEW_PX = 2 * (PuzzleMirror.depth + 8)
_TAPS = [(0, 0, X), (0, 0, Y), (FULL_PUSH, 0, 0), (-FULL_PUSH, 0, 0), (0, FULL_PUSH, 0), (0, -FULL_PUSH, 0)]


@functools.cache
def reachable(angle: int, turn: int) -> frozenset[Pose]:
    """Every pose that taps lead to from the start. A held key only repeats a tap's step."""
    poses = [(angle, START)]
    seen = set(poses)
    for pose in poses:
        for push_x, push_y, key in _TAPS:
            mirror = PuzzleMirror((0, 0), angle, turn, ())
            mirror.place(*pose)
            mirror.steer(cast(Keys, SimpleNamespace(push_x=push_x, push_y=push_y, stepped=key, held=key)))
            if (there := (mirror.angle, mirror.distance)) not in seen:
                seen.add(there)
                poses.append(there)
    return frozenset(seen)


def look(on_white: Image.Image) -> Look:
    return _look_of_ink(ImageChops.invert(on_white))


def difference(one: Look, other: Look) -> float:
    inked = np.maximum(one, other).max(axis=0) > _FAINTEST_INK
    return float((np.abs(one - other).max(axis=0) > _CELL_DIFFERS).sum() / max(1, inked.sum()))


class Glass:
    """What the mirror makes of one drawing."""

    def __init__(self, drawing: Image.Image) -> None:
        self._ink = ImageChops.invert(drawing)  # so that what lies outside it is blank paper
        self._looks: dict[Pose, Look] = {}

    def look_at(self, pose: Pose) -> Look:
        if pose not in self._looks:
            self._looks[pose] = _look_of_ink(self._ink_at(pose))
        return self._looks[pose]

    def _ink_at(self, pose: Pose) -> Image.Image:
        """A view whose middle is the mirror's."""
        mirror = PuzzleMirror((self._ink.width // 2, self._ink.height // 2), 0, 0, ())
        mirror.place(*pose)
        half = _VIEW_PX // 2
        view = self._ink.crop((mirror.x - half, mirror.y - half, mirror.x + half, mirror.y + half))
        cos, sin = math.cos(math.radians(2 * mirror.angle)), math.sin(math.radians(2 * mirror.angle))
        reflect = (-cos, -sin, mirror.x + half * (cos + sin), -sin, cos, mirror.y + half * (sin - cos))
        view.paste(self._ink.transform(view.size, Image.Transform.AFFINE, reflect), mask=_glass(mirror.angle))
        return view


def solve(puzzle: Puzzle, target: Look, glass: Glass, poses: frozenset[Pose]) -> list["Solution"]:
    """The poses that give the target: of each run of neighbours the best, and how far off it settles from."""
    misses = {pose: difference(target, glass.look_at(pose)) for pose in sorted(poses)}
    solutions = []
    for (angle, gives_it), group in groupby(misses, lambda pose: (pose[0], misses[pose] < SAME)):
        if gives_it:
            run = [distance for _, distance in group]
            best = min(run, key=lambda distance: misses[angle, distance])
            if angle == puzzle.angle and puzzle.distance in run:
                best = puzzle.distance
            solutions.append((angle, best, run[0] - NEAR_MISS_PX, run[-1] + NEAR_MISS_PX))
    return solutions


def faults(
    puzzle: Puzzle, target: Look, glass: Glass, start: Pose, turn: int, solutions: Sequence["Solution"]
) -> Iterator[str]:
    if not puzzle.possible:
        nearest = min(reachable(start[0], turn), key=lambda pose: difference(target, glass.look_at(pose)))
        if difference(target, glass.look_at(nearest)) < DIFFERENT:
            yield f"should be impossible, but the mirror comes close at {nearest}. Change its twin more."
    elif not any(solution[:2] == (puzzle.angle, puzzle.distance) for solution in solutions):
        yield "cannot be made with the keys. Check that its set turns that way, and that it fits the glass."
    elif settles(start, solutions):
        yield "is solved where the mirror starts. Move its line further in."


def settles(pose: Pose, solutions: Sequence["Solution"]) -> bool:
    return any(angle == pose[0] and least <= pose[1] <= most for angle, _, least, most in solutions)


def look_alikes(targets: Mapping[str, Look]) -> Iterator[str]:
    for one, other in combinations(targets, 2):
        if difference(targets[one], targets[other]) < DIFFERENT:
            yield f"{one} looks like {other}. Change one of them."


def _look_of_ink(ink: Image.Image) -> Look:
    left, top, right, bottom = ink.convert("L").point(_IS_INK).getbbox() or (0, 0, 1, 1)
    side = max(right - left, bottom - top, _LEAST_SIDE_PX)
    x, y = (left + right - side) / 2, (top + bottom - side) / 2
    square = ink.crop((math.floor(x), math.floor(y), math.ceil(x + side), math.ceil(y + side)))
    small = square.resize(
        (_CELLS, _CELLS), Image.Resampling.BILINEAR, (x % 1, y % 1, x % 1 + side, y % 1 + side)
    )
    return np.asarray(small).transpose(2, 0, 1).astype(np.int16, order="C")


@functools.cache
def _glass(angle: int) -> Image.Image:
    down, right = np.mgrid[:_VIEW_PX, :_VIEW_PX] + 0.5 - _VIEW_PX // 2
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    ahead, along = right * cos + down * sin, down * cos - right * sin
    return Image.fromarray(
        (ahead < 0) & (ahead >= -PuzzleMirror.depth) & (np.abs(along) < PuzzleMirror.reach)
    )
