"""The handhelds laid out on a table, with their cables or aerials and a line of help beneath."""

import math
from collections.abc import Iterator

import pygame

from host_tools.packing.colours import BERRY, CREAM, INK, PLUM, SKY, SUN, WHITE
from host_tools.sim.handheld import Handheld
from host_tools.sim.simulator import Simulator
from host_tools.sim.window import shell
from host_tools.sim.window.canvas import Canvas, Point, mix, shade, text_width

_CLOTH = mix(PLUM, INK, 0.5)
_MARGIN = 18
_GAP = 22
_AISLE = 88
_HELP_HEIGHT = 30
_PLUG_LENGTH = 18
_PULLED = 16


class Table:
    """Two rows face each other across an aisle, in clockwise order, so that no cables cross."""

    def __init__(self, simulator: Simulator, hints: bool = True) -> None:
        self.held = simulator.devices[0]
        """The handheld that the keyboard works."""
        self._simulator = simulator
        self._hints = hints
        count = len(simulator.devices)
        self._columns = count if count < 3 else math.ceil(count / 2)
        self._cell = max(shell.width_of(handheld.board) for handheld in simulator.devices)
        self.width = 2 * _MARGIN + self._columns * (self._cell + _GAP) - _GAP
        self.height = 2 * _MARGIN + shell.HEIGHT * (2 if count > 2 else 1) + _HELP_HEIGHT * hints
        self.height += _AISLE if count > 2 else _AISLE - _MARGIN if simulator.link else 0
        self._scale = 1.0
        self._origin = (0, 0)
        self._backdrop = pygame.Surface((0, 0))
        self._drawn: dict[object, object] = {}

    def best_scale(self, width: int, height: int) -> float:
        """A whole number keeps the panel's pixels sharp, so one is taken if it is nearly as large."""
        scale = max(min(width / self.width, height / self.height), 0.1)
        return float(int(scale)) if int(scale) > 0.8 * scale else scale

    def draw(self, target: pygame.Surface) -> None:
        """Bring the surface up to date. Only what has changed since the last call is drawn."""
        devices = self._simulator.devices
        scale = self._scale = self.best_scale(*target.size)
        spare = (target.width - self.width * scale, target.height - self.height * scale)
        left, top = self._origin = (round(spare[0] / 2), round(spare[1] / 2))
        if self._changed("backdrop", (target.size, self.held, [(d.plugged, d.powered) for d in devices])):
            self._drawn = {"backdrop": self._drawn["backdrop"]}
            self._backdrop = self._paint_backdrop().convert(target)
            target.fill(_CLOTH)
            target.blit(self._backdrop, self._origin)
        for handheld in devices:
            x, y = (round(length * scale) for length in self._corner(handheld))
            corner = (left + x, top + y)
            case_changed = self._changed((handheld, "case"), (set(handheld.held), handheld.stick))
            if case_changed:
                area = (x, y, shell.width_of(handheld.board) * scale + 1, shell.HEIGHT * scale + 1)
                target.blit(self._backdrop, corner, area)
                shell.draw_case(target, handheld, corner, scale, self._hints and handheld is self.held)
            pixels = handheld.pixels().tobytes()
            if self._changed((handheld, "screen"), (pixels, handheld.display.backlight)) or case_changed:
                shell.draw_screen(target, handheld, pixels, corner, scale)

    def forget(self) -> None:
        """The surface has lost its picture."""
        self._drawn.clear()

    def part_at(self, position: Point) -> tuple[Handheld, str] | None:
        """What is under the mouse: a part of a shell, or "plug"."""
        x, y = self._on_table(position)
        for handheld in self._simulator.devices:
            left, top = self._corner(handheld)
            if part := shell.part_at(handheld.board, (x - left, y - top)):
                return handheld, part
            if self._simulator.link and math.dist((x, y), self._socket(handheld, True, 22)) < 30:
                return handheld, "plug"
        return None

    def on_panel(self, handheld: Handheld, position: Point) -> tuple[int, int]:
        """Where the mouse is, in a handheld's pixels."""
        (x, y), (left, top) = self._on_table(position), self._corner(handheld)
        return shell.on_panel((x - left, y - top))

    def _on_table(self, position: Point) -> Point:
        x, y = ((place - start) / self._scale for place, start in zip(position, self._origin, strict=True))
        return x, y

    def _changed(self, part: object, looks: object) -> bool:
        changed = self._drawn.get(part) != looks
        self._drawn[part] = looks
        return changed

    def _facing(self, handheld: Handheld) -> int:
        """1 if the aisle is below it, -1 if above."""
        return 1 if handheld.number <= self._columns else -1

    def _corner(self, handheld: Handheld) -> Point:
        if self._facing(handheld) == 1:
            column, top = float(handheld.number - 1), _MARGIN
        else:
            count = len(self._simulator.devices)
            column = count - handheld.number + (2 * self._columns - count) / 2
            top = _MARGIN + shell.HEIGHT + _AISLE
        inset = (self._cell - shell.width_of(handheld.board)) / 2
        return _MARGIN + column * (self._cell + _GAP) + inset, top

    def _socket(self, handheld: Handheld, sends: bool, away: float = 0) -> Point:
        """A point so far out from one of its two sockets."""
        left, top = self._corner(handheld)
        facing, width = self._facing(handheld), shell.width_of(handheld.board)
        sideways = (width / 2 - 100) * facing * (1 if sends else -1)
        return left + width / 2 + sideways, top + shell.HEIGHT * (facing == 1) + away * facing

    def _paint_backdrop(self) -> pygame.Surface:
        canvas = Canvas(self.width, self.height, self._scale, _CLOTH)
        several = len(self._simulator.devices) > 1
        if several and self._hints:
            left, top = self._corner(self.held)
            width = shell.width_of(self.held.board)
            canvas.box((left + width / 2, top + shell.HEIGHT / 2), width + 12, shell.HEIGHT + 12, 80, CREAM)
            canvas.box((left + width / 2, top + shell.HEIGHT / 2), width + 6, shell.HEIGHT + 6, 77, _CLOTH)
        for handheld in self._simulator.devices:
            if self._simulator.link == "espnow":
                self._paint_aerial(canvas, handheld)
            elif handheld.cable and isinstance(handheld.cable.target, Handheld):
                self._paint_cable(canvas, handheld, handheld.cable.target)
        if self._hints:
            self._paint_help(canvas, several)
        return canvas.surface()

    def _paint_cable(self, canvas: Canvas, source: Handheld, target: Handheld) -> None:
        colour = shell.BODY_COLOURS[source.number - 1]
        pulled = 0 if source.plugged else _PULLED
        start = self._socket(source, True, _PLUG_LENGTH + pulled)
        end = self._socket(target, False, _PLUG_LENGTH)
        sag = (
            56 if abs(end[0] - start[0]) > self._cell and self._facing(source) == self._facing(target) else 30
        )
        bends = (
            (start[0], start[1] + sag * self._facing(source)),
            (end[0], end[1] + sag * self._facing(target)),
        )
        curve = list(_bezier(start, *bends, end))
        canvas.line(curve, 7, shade(colour))
        canvas.line([(x, y - 1) for x, y in curve], 4.5, colour if source.plugged else shade(colour))
        for handheld, sends, away in ((source, True, pulled), (target, False, 0)):
            canvas.box(self._socket(handheld, sends, away - 2), 11, 16, 2, mix(WHITE, PLUM, 0.25))
            canvas.box(self._socket(handheld, sends, away + 11), 22, _PLUG_LENGTH, 5, colour)
        if not source.plugged:
            x, y = self._socket(source, True, 14)
            _paint_cross(canvas, (x - 28 * self._facing(source), y))

    def _paint_aerial(self, canvas: Canvas, handheld: Handheld) -> None:
        tip = self._socket(handheld, True, 24)
        canvas.line([self._socket(handheld, True, -4), tip], 5, mix(WHITE, PLUM, 0.3))
        canvas.disc(tip, 7, SUN if handheld.plugged and handheld.powered else mix(WHITE, PLUM, 0.5))
        if not handheld.plugged:
            _paint_cross(canvas, (tip[0] - 26, tip[1]))
        elif handheld.powered:
            for radius in (16, 25):
                for middle in (0, 180):
                    canvas.arc(tip, radius, (middle - 35, middle + 35), 3, SKY)

    def _paint_help(self, canvas: Canvas, several: bool) -> None:
        entries = [("Tab", "hold the next one")] * several + [("P", "power"), ("M", "mute")]
        if self._simulator.link:
            entries.append(("L", "pull its cable" if self._simulator.link == "uart" else "out of range"))
        widths = [(shell.keycap_width(key), text_width(words, 13)) for key, words in entries]
        x = (self.width - sum(cap + text + 32 for cap, text in widths) + 26) / 2
        y = self.height - _HELP_HEIGHT / 2 - 7
        for (key, words), (cap, text) in zip(entries, widths, strict=True):
            shell.keycap(canvas, (x + cap / 2, y), key)
            canvas.text((x + cap + 6 + text / 2, y + 1), words, 13, mix(CREAM, PLUM, 0.25))
            x += cap + text + 32


def _paint_cross(canvas: Canvas, centre: Point) -> None:
    x, y = centre
    canvas.disc(centre, 10, BERRY)
    for slope in (-4, 4):
        canvas.line([(x - 4, y - slope), (x + 4, y + slope)], 2.6, WHITE)


def _bezier(*points: Point) -> Iterator[Point]:
    for step in range(49):
        t = step / 48
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
        x, y = (sum(w * point[axis] for w, point in zip(weights, points, strict=True)) for axis in (0, 1))
        yield x, y
