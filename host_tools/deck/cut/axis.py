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
        self._places = (np.arange(_WINDOW_PX) + 0.5 - _WINDOW_PX / 2) * self._step

    def best_cut(self) -> Cut:
        rough = max((self._best_at(tilt) for tilt in range(-88, 92, 4)), key=self._merit)[1]
        cut = max((self._best_at(rough.angle + turn) for turn in range(-3, 4)), key=self._merit)[1]
        # A leaning body tilts the best straight line. With bends, a more upright one may do better.
        upright = self._best_at(90 * round(cut.angle / 90))[1]
        cut = max(self._bent(cut), self._bent(upright), key=lambda bent: bent[0])[1]
        if abs(cut.angle) > _SIDEWAYS_DEGREES and self._is_upside_down(cut):
            cut = cut.turned_over()
        right, _ = cut.locate(self._figure)
        richer = (right > 0).sum() > _RICHER_SIDE * (right < 0).sum()
        return replace(cut, angle=cut.angle % 360, keep="right" if richer else "left")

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
        totals, came_from = bands[0], []
        for band in bands[1:]:
            came_from.append((totals - costs).argmax(axis=1))
            totals = band + (totals - costs).max(axis=1)
        path = [int(totals.argmax())]
        for sources in reversed(came_from):
            path.insert(0, int(sources[path[0]]))
        downs = self._places.reshape(-1, _BEND_STEP_PX).mean(axis=1) / max(self._size)
        rights = shifts[path] / 2 * self._step / max(self._size)
        turns = [n for n in range(len(path)) if len(set(path[max(n - 1, 0) : n + 2])) > 1] or [0]
        bent = replace(cut, bends=tuple((float(downs[n]), float(rights[n])) for n in turns))
        score, straight = float(totals.max()) - _BEND_WORTH, float(bands[:, reach].sum())
        is_better = score > straight and self.likeness(bent) > self.likeness(cut) - _BEND_WORTH
        return (score, bent) if is_better else (straight, cut)

    def _is_upside_down(self, cut: Cut) -> bool:
        """A guess: legs leave a gap on the cut, and things without legs are wide at the foot."""
        right, down = cut.locate(self._figure)
        height = np.ptp(down) + 1
        on_cut = down[np.abs(right) <= np.abs(right).min() + 1.5 * self._step]
        gap_below = (down.max() - on_cut.max() - (on_cut.min() - down.min())) / height
        ends = (down > down.max() - height / 5, down < down.min() + height / 5)
        foot, head = (np.abs(right[end]).mean() for end in ends)
        return bool(3 * gap_below + math.tanh((foot - head) / height) < 0)
