"""Keys for a bare `Mirror`, with no simulator round it."""

from types import SimpleNamespace

from halfseek.game.table import CUT_EDGE
from halfseek.hw.keys import DOWN, LEFT, RIGHT, UP
from halfseek.ui.play.mirror import Mirror


def hold(mirror, key=0, ticks=1, pressed=True):
    for tick in range(ticks):
        right, down = (key == RIGHT) - (key == LEFT), (key == DOWN) - (key == UP)
        stepped = key if pressed and not tick else 0
        mirror.steer(SimpleNamespace(held=key, stepped=stepped, push_x=16 * right, push_y=16 * down))


def tap(mirror, key):
    hold(mirror, key, 2)
    hold(mirror, ticks=8)


def pose(mirror):
    return mirror.x, mirror.y, mirror.angle


def on_every_half(cards, mode):
    for card in cards:
        for half in range(len(card.halves)):
            mirror = Mirror(card.halves, card.card_size, mode)
            mirror.rest_on(half, CUT_EDGE)
            yield card, half, mirror
