"""Finds where to cut a figure: the line about which it is most like its reflection."""

import math
from dataclasses import replace

import cv2
import numpy as np

from host_tools.deck.cut import masks
from host_tools.deck.cut.marks import Array, Cut, Mask, size_of

_FIGURE_PX = 96
_WINDOW_PX = 144
# People draw things upright, and a round thing matches itself at any angle.
_COST_PER_DEGREE = 0.003
_MOST_TILT_COST = 0.13
_SIDEWAYS_COST = 0.07
_SIDEWAYS_DEGREES = 60
_MOST_BEND_PX = 11
_BEND_COST = 0.003
_BEND_WORTH = 0.05
_NEAR_PX = 12
_NEARNESS = 3
_BEND_STEP_PX = 4
_PALEST = 230  # so that even a white figure has an edge
_RICHER_SIDE = 1.15
_CRAMPING_PX = 10  # summed over the bands
_SPARE_PX = 0.2
_FACE_ROWS = 25
# For inner features, lengths are thirds of a pixel.
_MOST_EASE = 15
_FACE_REACH = 48
_STICK_WIDTH = 15
_ASIDE_COST = 0.00012
_EASE_COST = 0.001
_EASE_WORTH = 0.03
_FAINT_FEATURES = 1e5


def _best_path(scores: Array, costs: Array) -> tuple[float, list[int]]:
    """The best total, and a column for each row of scores. A step between two columns has its cost."""
    totals, came_from = scores[0], []
    for row in scores[1:]:
        came_from.append((totals - costs).argmax(axis=1))
        totals = row + (totals - costs).max(axis=1)
    path = [int(totals.argmax())]
    for sources in reversed(came_from):
        path.insert(0, int(sources[path[0]]))
    return float(totals.max()), path


def _features(colours: Array, figure: Mask, body: Mask, step: float) -> Array:
    """The small dark marks well inside the outline, in colour: eyes, a nose, a mouth, buttons."""
    page = np.where(figure[..., None], colours, np.uint8(255))
    marks = cv2.morphologyEx(page, cv2.MORPH_BLACKHAT, np.ones((round(8 * step) | 1,) * 2, np.uint8))
    labels, _ = masks.label(figure)
    depths = masks.distance_from(~np.pad(body, 1))[1:-1, 1:-1] / step
    # A small head has no inside to speak of, but its eyes stand clear of its outline.
    inner = (depths > 3.5) | (figure & ~np.isin(labels, labels[depths < 1.5]))
    # A stick figure's neck and spine would vanish if the cut ran beside them.
    inner |= ~masks.grown(depths > 2.5, 3 * step)
    return cv2.GaussianBlur((marks * inner[..., None]).astype(np.float32), (0, 0), 0.35 * step)


def _trunk(body: Mask) -> Mask:
    """In each row, the stretch that holds the middle column, or a lone stick. A leg would mislead the cut."""
    middle, stretches = [body.shape[1] // 2], np.cumsum(~body, axis=1)
    is_stick = body.sum(axis=1, keepdims=True) < _STICK_WIDTH
    return np.asarray(body & (is_stick | (body[:, middle] & (stretches == stretches[:, middle]))))


class Symmetry:
    """A figure's body and its lines, small and blurred so that shaky ones still match."""

    def __init__(self, colours: Array, figure: Mask) -> None:
        self._figure = figure
        self._size = size_of(figure)
        self._step = masks.extent(figure) / _FIGURE_PX
        left, top, width, height = cv2.boundingRect(figure.astype(np.uint8))
        self._middle = (left + width / 2) / self._size[0], (top + height / 2) / self._size[1]
        body = masks.grown(masks.enclosed(figure, 1.5 * self._step), self._step)
        page = np.where(figure, np.minimum(cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY), _PALEST), 255).astype(
            np.uint8
        )
        lines = np.sqrt(
            cv2.morphologyEx(page, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)), dtype=np.float32
        )
        self._layers = cv2.GaussianBlur(np.dstack([body.astype(np.float32), lines]), (0, 0), 1.3 * self._step)
        self._features = _features(colours, figure, body, self._step)
        self._places = (np.arange(_WINDOW_PX) + 0.5 - _WINDOW_PX / 2) * self._step

    def best_cut(self) -> Cut:
        rough = max((self._best_at(tilt) for tilt in range(-88, 92, 4)), key=self._merit)[1]
        cut = max((self._best_at(rough.angle + turn) for turn in range(-3, 4)), key=self._merit)[1]
        # A leaning body tilts the best straight line. With bends, a more upright one may do better.
        upright = self._best_at(90 * round(cut.angle / 90))[1]
        cut = max(self._bent(cut), self._bent(upright), key=lambda bent: bent[0])[1]
        if abs(cut.angle) > _SIDEWAYS_DEGREES and self._is_upside_down(cut):
            cut = cut.turned_over()
        aside = self._way_through_features(cut)
        keep_right = self._is_right_better(cut, aside)
        if aside.any():
            # With a hair to spare, an eye does not touch its twin, and a stick keeps its width.
            cut = self._shifted(cut, aside + (-1 if keep_right else 1) * _SPARE_PX * self._step)
        return replace(cut, angle=cut.angle % 360, keep="right" if keep_right else "left")

    def likeness(self, cut: Cut) -> float:
        """1 if the two sides are the same, and 0 if they have nothing in common."""
        return float(self._matches(cut)[:, _WINDOW_PX - 1].sum())

    def _matches(self, cut: Cut) -> Array:
        """How well each row matches its reflection, for each place of the mirror, in half pixels."""
        view = cut.upright(self._layers, self._places, self._places)
        view /= np.sqrt(2 * (view**2).sum(axis=(0, 1))) + 1e-9
        spectrum = np.fft.rfft(view, 2 * _WINDOW_PX, axis=1)
        return np.asarray(np.fft.irfft((spectrum**2).sum(axis=2), axis=1))

    def _near_matches(self, cut: Cut, reach: int) -> Array:
        """As `_matches`, within `reach` of the cut, but what is near the mirror counts most: a face does."""
        view = cut.upright(
            self._layers, np.arange(-_WINDOW_PX, _WINDOW_PX + 1) * self._step / 2, self._places
        )
        view /= np.sqrt((view**2).sum(axis=(0, 1))) + 1e-9
        offsets = np.arange(1, _FIGURE_PX, 2)
        mirrors = _WINDOW_PX + np.arange(-reach, reach + 1)[:, None]
        left, right = view[:, mirrors - offsets], view[:, mirrors + offsets]
        nearness = 1 + _NEARNESS * np.exp(-((offsets / 2 / _NEAR_PX) ** 2))
        return np.asarray((left * right - (left - right) ** 2).sum(axis=3) @ nearness)

    def _best_at(self, tilt: float) -> tuple[float, Cut]:
        cut = Cut(*self._middle, tilt)
        totals = self._matches(cut).sum(axis=0)
        right = (totals.argmax() - (_WINDOW_PX - 1)) / 2 * self._step
        x, y = cut.to_picture(np.array(right), np.array(0), self._size)
        return float(totals.max()), Cut(float(x) / self._size[0], float(y) / self._size[1], tilt)

    @staticmethod
    def _merit(candidate: tuple[float, Cut]) -> float:
        likeness, cut = candidate
        upright = _COST_PER_DEGREE * abs(cut.angle)
        sideways = _SIDEWAYS_COST + _COST_PER_DEGREE * abs(90 - abs(cut.angle))
        return likeness - min(upright, sideways, _MOST_TILT_COST)

    def _bent(self, cut: Cut) -> tuple[float, Cut]:
        """A score, and the cut that follows the figure's middle row by row: a head may sit off its body."""
        reach = 2 * _MOST_BEND_PX
        matches = self._near_matches(cut, reach)
        bands = matches.reshape(-1, _BEND_STEP_PX, 2 * reach + 1).sum(axis=1)
        shifts = np.arange(-reach, reach + 1)
        moves = np.abs(shifts[:, None] - shifts)
        costs = _BEND_COST * moves * (1 + moves / (2 * _BEND_STEP_PX))
        total, path = _best_path(bands, costs)
        bent = self._shifted(cut, shifts[path] / 2 * self._step)
        score, straight = total - _BEND_WORTH, float(bands[:, reach].sum())
        is_better = score > straight and self.likeness(bent) > self.likeness(cut) - _BEND_WORTH
        return (score, bent) if is_better else (straight, cut)

    def _way_through_features(self, cut: Cut) -> Array:
        """How far right each band must move for the cut to pass between the eyes and through the nose."""
        fine = self._step / 3
        shifts, offsets = np.arange(-_MOST_EASE, _MOST_EASE + 1), np.arange(1, _FACE_REACH)
        columns = np.arange(-_MOST_EASE - _FACE_REACH, _MOST_EASE + _FACE_REACH + 1)
        trunk = _trunk(cut.upright(self._layers, columns * fine, self._places)[..., 0] > 0.5)[..., None]
        # Two eyes are seldom level, so each row is blended with its neighbours.
        view = cv2.blur(cut.upright(self._features, columns * fine, self._places) * trunk, (1, 3))
        # Each stretch of rows has an equal say, so that a busy dress does not outvote two dots.
        nearby = np.convolve((view**2).sum(axis=(1, 2)), np.ones(_FACE_ROWS), "same")
        view = view / np.sqrt(nearby + _FAINT_FEATURES)[:, None, None]
        mirrors = len(columns) // 2 + shifts[:, None]
        left, right = view[:, mirrors - offsets], view[:, mirrors + offsets]
        matches = (left * right).sum(axis=3) @ np.cos(offsets / _FACE_REACH * np.pi / 2)
        bands = matches.reshape(-1, _BEND_STEP_PX, len(shifts)).sum(axis=1)
        total, path = _best_path(
            bands - _ASIDE_COST * np.abs(shifts), _EASE_COST * (shifts[:, None] - shifts) ** 2
        )
        is_better = total > bands[:, _MOST_EASE].sum() + _EASE_WORTH
        return shifts[path] * fine if is_better else np.zeros(len(path))

    def _shifted(self, cut: Cut, rights: Array) -> Cut:
        """With each band of rows moved so many of the picture's pixels to the right."""
        downs = self._places.reshape(-1, _BEND_STEP_PX).mean(axis=1) / max(self._size)
        rights = rights / max(self._size) + np.interp(downs, *np.array(cut.bends or [(0, 0)]).T)
        turns = [n for n in range(len(downs)) if np.ptp(rights[max(n - 1, 0) : n + 2]) > 0] or [0]
        return replace(cut, bends=tuple((float(downs[n]), float(rights[n])) for n in turns))

    def _is_right_better(self, cut: Cut, aside: Array) -> bool:
        """The side that the cut moves into would give a pinched face. Otherwise, more ink is better."""
        if abs(aside.sum()) > _CRAMPING_PX * self._step:
            return bool(aside.sum() < 0)
        right, _ = cut.locate(self._figure)
        return bool((right > 0).sum() > _RICHER_SIDE * (right < 0).sum())

    def _is_upside_down(self, cut: Cut) -> bool:
        """A guess: legs leave a gap on the cut, and things without legs are wide at the foot."""
        right, down = cut.locate(self._figure)
        height = np.ptp(down) + 1
        on_cut = down[np.abs(right) <= np.abs(right).min() + 1.5 * self._step]
        gap_below = (down.max() - on_cut.max() - (on_cut.min() - down.min())) / height
        ends = (down > down.max() - height / 5, down < down.min() + height / 5)
        foot, head = (np.abs(right[end]).mean() for end in ends)
        return bool(3 * gap_below + math.tanh((foot - head) / height) < 0)
