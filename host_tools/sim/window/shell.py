"""What one handheld looks like, and where its parts are. Lengths are in the panel's pixels."""

import math
from functools import lru_cache

import pygame

from host_tools.device.boards import Board
from host_tools.packing.colours import BERRY, CREAM, INK, LEAF, PLUM, SKY, SUN, WHITE, Colour
from host_tools.sim.handheld import Handheld
from host_tools.sim.window.canvas import Canvas, Point, mix, shade, text_width

HEIGHT = 338
BODY_COLOURS = (
    (255, 170, 120),
    (132, 214, 196),
    (190, 168, 244),
    (255, 168, 200),
    (150, 198, 250),
    (214, 220, 120),
)
_GRIP = 148
_THICKNESS = 10
_SCREEN_TOP = 34
_BUTTONS = {  # from the right edge, from the top, radius, colour, and the keyboard's key
    "x": (97, 104, 19, SKY, "X"),
    "y": (45, 92, 19, SUN, "C"),
    "b": (99, 206, 21, BERRY, "Esc"),
    "a": (44, 182, 26, LEAF, "Space"),
}
_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_PAD = (71, 152)
_PAD_ARM = 31
_SWITCH = (74, 50)


def width_of(board: Board) -> int:
    return board.width + 2 * _GRIP


def part_at(board: Board, point: Point) -> str | None:
    """A key's name, "power", "screen", "body", or nothing."""
    width = width_of(board)
    places: dict[str, tuple[Point, int]] = {
        key: ((width - right, top), radius) for key, (right, top, radius, *_) in _BUTTONS.items()
    }
    places |= {key: (_along(key, _PAD_ARM), 20) for key in _DIRECTIONS}
    places["power"] = (_SWITCH, 22)
    for part, (centre, radius) in places.items():
        if math.dist(point, centre) <= radius + 2:
            return part
    x, y = on_panel(point)
    if 0 <= x < board.width and 0 <= y < board.height:
        return "screen"
    return "body" if 0 <= point[0] < width and 0 <= point[1] < HEIGHT else None


def on_panel(point: Point) -> tuple[int, int]:
    """A point of the shell, in the panel's pixels."""
    return math.floor(point[0] - _GRIP), math.floor(point[1] - _SCREEN_TOP)


def draw_case(target: pygame.Surface, handheld: Handheld, corner: Point, scale: float, hints: bool) -> None:
    board = handheld.board

    def put(sprite: pygame.Surface, x: float, y: float) -> None:
        target.blit(sprite, sprite.get_rect(center=(corner[0] + x * scale, corner[1] + y * scale)))

    target.blit(_body(board, handheld.number, scale, hints), corner)
    put(_switch(handheld.powered, scale), *_SWITCH)
    if board.stick:
        put(_stick(scale), _PAD[0] + 15 * handheld.stick[0], _PAD[1] + 15 * handheld.stick[1])
    else:
        put(_pad(frozenset(handheld.held & _DIRECTIONS.keys()), scale), *_PAD)
    for key, (right, top, *_) in _BUTTONS.items():
        put(_button(key, key in handheld.held, scale), width_of(board) - right, top)


def draw_screen(
    target: pygame.Surface, handheld: Handheld, pixels: bytes, corner: Point, scale: float
) -> None:
    board = handheld.board
    picture = pygame.image.frombytes(pixels, (board.width, board.height), "RGB")
    if handheld.display.backlight < 0.99:
        # The eye sees a dim light as brighter than it is.
        picture.fill([round(255 * handheld.display.backlight**0.45)] * 3, special_flags=pygame.BLEND_MULT)
    resize = pygame.transform.scale if scale == int(scale) else pygame.transform.smoothscale
    picture = resize(picture.convert(target), (round(board.width * scale), round(board.height * scale)))
    target.blit(picture, (corner[0] + _GRIP * scale, corner[1] + _SCREEN_TOP * scale))


def keycap(canvas: Canvas, centre: Point, label: str) -> None:
    """A key of the computer's keyboard. The arrow keys are named by their direction."""
    x, y = centre
    width = keycap_width(label)
    canvas.box((x, y + 2), width, 18, 5, mix(CREAM, INK, 0.45))
    canvas.box(centre, width, 17, 5, WHITE)
    if label in _DIRECTIONS:
        canvas.polygon(_arrow(centre, label, 4.5), PLUM)
    else:
        canvas.text(centre, label, 11, PLUM)


def keycap_width(label: str) -> float:
    return 19 if label in _DIRECTIONS else max(text_width(label, 11) + 11, 19)


def _along(direction: str, distance: float, centre: Point = _PAD) -> Point:
    right, down = _DIRECTIONS[direction]
    return centre[0] + right * distance, centre[1] + down * distance


def _arrow(centre: Point, direction: str, size: float) -> list[Point]:
    right, down = _DIRECTIONS[direction]
    x, y = _along(direction, -0.7 * size, centre)
    return [
        _along(direction, size, centre),
        (x + down * size, y + right * size),
        (x - down * size, y - right * size),
    ]


@lru_cache(maxsize=16)
def _body(board: Board, number: int, scale: float, hints: bool) -> pygame.Surface:
    width, face = width_of(board), HEIGHT - _THICKNESS
    colour = BODY_COLOURS[(number - 1) % len(BODY_COLOURS)]
    groove = mix(colour, INK, 0.14)
    canvas = Canvas(width, HEIGHT, scale)
    middle = width / 2
    canvas.box((middle, face / 2 + _THICKNESS), width, face - 1, 74, shade(colour))
    canvas.box((middle, face / 2), width, face, 74, mix(colour, WHITE, 0.5))
    canvas.box((middle, face / 2 + 2), width - 2, face - 4, 73, colour)

    glass = (middle, _SCREEN_TOP + board.height / 2)
    canvas.box((middle, glass[1] + 2), board.width + 30, board.height + 30, 19, mix(colour, WHITE, 0.45))
    canvas.box(glass, board.width + 30, board.height + 30, 19, CREAM)
    canvas.box(glass, board.width + 16, board.height + 16, 12, mix(INK, (0, 0, 0), 0.4))
    canvas.text((middle + 14, 308), "Half-and-Seek", 19, mix(colour, INK, 0.72))
    _ladybird(canvas, (middle - text_width("Half-and-Seek", 19) / 2 - 4, 309))

    canvas.disc(_PAD, 54, groove)
    if board.stick:
        canvas.disc(_PAD, 40, mix(colour, INK, 0.7))
    for right, top, radius, _, label in _BUTTONS.values():
        canvas.disc((width - right, top + 2), radius + 5, groove)
        if hints:
            keycap(canvas, (width - right, top + radius + 19), label)
    if hints:
        for direction, (x, y) in {
            "up": (0, 0),
            "left": (-21, 21),
            "down": (0, 21),
            "right": (21, 21),
        }.items():
            keycap(canvas, (_PAD[0] + x, 222 + y), direction)

    canvas.disc((78, 288), 15, CREAM)
    canvas.text((78, 288), str(number), 19, PLUM)
    if board.buzzer is not None:
        canvas.disc((width - 72, 283), 3, shade(colour))
        for hole in range(6):
            turn = hole * math.tau / 6
            canvas.disc((width - 72 + 12 * math.cos(turn), 283 + 12 * math.sin(turn)), 3, shade(colour))
    return canvas.surface()


def _ladybird(canvas: Canvas, centre: Point) -> None:
    x, y = centre
    canvas.disc((x, y - 7), 5, INK)
    canvas.disc(centre, 9.5, INK)
    canvas.disc(centre, 8.3, BERRY)
    for side in (-1, 1):
        canvas.disc((x + side * 4.4, y - 2), 1.8, INK)
        canvas.disc((x + side * 3.6, y + 3.6), 1.5, INK)
    canvas.line([(x, y - 13), (x, y + 11)], 1.6, WHITE)


@lru_cache(maxsize=32)
def _button(key: str, down: bool, scale: float) -> pygame.Surface:
    _, _, radius, colour, _ = _BUTTONS[key]
    canvas = Canvas(72, 72, scale)
    top = 39 if down else 34
    canvas.disc((36, 39), radius, shade(colour))
    canvas.disc((36, top), radius, mix(colour, INK, 0.2) if down else mix(colour, WHITE, 0.45))
    canvas.disc((36, top + 1), radius - 1.2, mix(colour, WHITE, 0.5) if down else colour)
    canvas.text((36, top + 1), key.upper(), radius * 1.15, INK if down or colour == SUN else WHITE)
    return canvas.surface()


@lru_cache(maxsize=32)
def _pad(pushed: frozenset[str], scale: float) -> pygame.Surface:
    canvas = Canvas(112, 112, scale)
    x = 56 + 1.5 * (("right" in pushed) - ("left" in pushed))
    y = 53 + 1.5 * (("down" in pushed) - ("up" in pushed)) + bool(pushed)
    face: Colour = mix(PLUM, WHITE, 0.12)
    for centre, colour in (((56.0, 58.0), INK), ((x, y), face)):
        canvas.box(centre, 92, 32, 9, colour)
        canvas.box(centre, 32, 92, 9, colour)
    canvas.disc((x, y), 8, PLUM)
    for direction in _DIRECTIONS:
        tip = _along(direction, _PAD_ARM, (x, y))
        if direction in pushed:
            canvas.box(tip, 25, 25, 7, SUN)
        canvas.polygon(_arrow(tip, direction, 7), INK if direction in pushed else CREAM)
    return canvas.surface()


@lru_cache(maxsize=4)
def _stick(scale: float) -> pygame.Surface:
    canvas = Canvas(72, 72, scale)
    canvas.disc((36, 39), 29, INK)
    canvas.disc((36, 34), 29, mix(PLUM, WHITE, 0.25))
    canvas.disc((36, 34), 20, mix(PLUM, WHITE, 0.1))
    return canvas.surface()


@lru_cache(maxsize=8)
def _switch(on: bool, scale: float) -> pygame.Surface:
    canvas = Canvas(48, 28, scale)
    canvas.box((24, 14), 44, 22, 11, LEAF if on else mix(PLUM, WHITE, 0.3))
    knob = (35 if on else 13, 14)
    canvas.disc(knob, 9, WHITE)
    canvas.arc((knob[0], 14.5), 5.2, (-55, 235), 1.5, PLUM)
    canvas.line([(knob[0], 9), (knob[0], 14)], 1.5, PLUM)
    return canvas.surface()
