"""Tells the figure from the other marks on its sheet: a signature, a sun in the corner, a smudge."""

import numpy as np

from host_tools.deck.cut import masks
from host_tools.deck.cut.marks import Cut, Mask, size_of
from host_tools.deck.cut.scan import Scan

# Shares of the picture's longer side.
_TOUCHING = 0.008
_AT_THE_LINE = 0.03
# Shares of the figure's.
_NEAR = 0.24
_TWIN_SLACK = 0.05
_TWIN_RATIO = 2
_MOST_PARTS = 40


class Parts:
    """The ink, in groups of lines that touch or nearly do."""

    def __init__(self, scan: Scan, ink: Mask) -> None:
        self._ink = ink
        self._labels = masks.label(masks.grown(ink, _TOUCHING * max(ink.shape)))[0] * ink
        rows, columns = np.nonzero(ink)
        off_centre = np.hypot(rows / ink.shape[0] - 0.5, columns / ink.shape[1] - 0.5)
        strength = np.sqrt(256.0 - scan.colours[ink].min(axis=1))
        self._weights = np.bincount(self._labels[ink], strength * np.exp(-((off_centre / 0.35) ** 2)))
        for number, box in masks.pieces(self._labels):
            self._weights[number] *= max(self._labels[box].shape)

    def main(self, cut: Cut | None = None) -> Mask:
        """The largest and boldest part, on the cut if there is one, with all that lies in it or round it."""
        weights = self._weights
        if cut:
            crossed = self._labels[self._ink][np.abs(cut.locate(self._ink)[0]) < 2]
            weights = weights * np.where(np.isin(np.arange(len(weights)), crossed), 1, 1e-6)
        main = self._labels == weights.argmax()
        for part in self._largest()[:5]:
            if masks.hull(part)[main].mean() > 0.9:
                main |= part
        inside = np.bincount(self._labels[masks.hull(main)], minlength=len(weights))
        return np.asarray(self._ink & (2 * inside > np.bincount(self._labels.ravel()))[self._labels])

    def figure(self, cut: Cut) -> Mask:
        """The main part, and those near it that stand on the cut or have a twin across it."""
        figure = self.main(cut)
        others = [
            part for part in self._largest() if not figure[part].any() and self._belongs(part, cut, figure)
        ]
        reach = _NEAR * masks.extent(figure)
        while others:
            distances = masks.distance_from(figure)
            near = [part for part in others if distances[part].min() < reach]
            if not near:
                break
            figure = np.any([figure, *near], axis=0)
            others = [part for part in others if not figure[part].any()]
        return figure

    def against(self, cut: Cut) -> Mask:
        """For half a thing, drawn against a line: the parts that reach it, and all that is near them."""
        right, _ = cut.locate(self._ink)
        reaching = self._labels[self._ink][
            np.abs(right) < np.abs(right).min() + _AT_THE_LINE * max(self._ink.shape)
        ]
        figure = self._ink & np.isin(self._labels, reaching)
        near = masks.grown(masks.hull(figure), _NEAR * masks.extent(figure) / 2)
        return self._ink & np.isin(self._labels, self._labels[near])

    def _largest(self) -> list[Mask]:
        areas = np.bincount(self._labels[self._ink])
        return [self._labels == number for number in np.argsort(-areas)[:_MOST_PARTS] if areas[number]]

    def _belongs(self, part: Mask, cut: Cut, main: Mask) -> bool:
        if masks.rim(part).any():
            return False
        right, down = cut.locate(part)
        if right.min() < 0 < right.max():
            is_writing = np.ptp(right) > 2.2 * np.ptp(down)
            return bool(not is_writing and abs(right.mean()) < np.ptp(right) / 3)
        xs, ys = cut.to_picture(-right, down, size_of(part))
        rows, columns = (
            np.clip(each.astype(int), 0, most - 1) for each, most in zip((ys, xs), part.shape, strict=True)
        )
        areas = np.bincount(self._labels.ravel()) / part.sum()
        like_sized = (
            ((areas > 1 / _TWIN_RATIO) & (areas < _TWIN_RATIO))[self._labels] & self._ink & ~part & ~main
        )
        return bool(masks.grown(like_sized, _TWIN_SLACK * masks.extent(main))[rows, columns].mean() > 0.6)
