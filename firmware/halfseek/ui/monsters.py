"""Mirror monsters: what a mirror as large as the card makes, and the dozen that a child has kept.

A monster is only a card and a pose, so it belongs to its deck. `docs/formats.md` gives the save.
"""

from collections import namedtuple
from struct import pack, unpack_from

from halfseek.gfx.scene import SILVER
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.gfx.scene import Scene

MOST_MONSTERS = const(12)
BIG_REACH = const(330)  # from any place on the largest card to its furthest corner

_VERSION = const(1)
_RECORD = const("<4BH")
_RECORD_BYTES = const(6)

# x and y are on a card of `size` pixels, which another handheld's need not be.
Monster = namedtuple("Monster", ("card", "size", "x", "y", "angle"))


def describe_big_mirror(scene: "Scene", x: int, y: int, angle: int) -> None:
    """Past the card's edge it shows the card's first colour, which is its commonest."""
    memory = scene.store.memory
    at = scene.store.card_at
    scene.slab(SILVER, x, y, angle, BIG_REACH, -BIG_REACH, 0, memory[at] | memory[at + 1] << 8)


class Monsters:
    """`kept` has the newest last. Change it, then call `save`."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self._name = "monsters-%08x" % app.scene.store.deck.identity
        saved = app.saves.read(self._name) or bytes((_VERSION,))
        # A later release's save is neither read nor written over.
        self._may_save = saved[0] == _VERSION
        starts = range(1, len(saved) - _RECORD_BYTES + 1, _RECORD_BYTES) if self._may_save else ()
        found = [Monster(*unpack_from(_RECORD, saved, at)) for at in starts]
        self.kept = [
            each
            for each in found
            if each.card < app.node.table.deck[1] and max(each.x, each.y) < each.size and each.angle < 360
        ][:MOST_MONSTERS]

    def save(self) -> None:
        if self._may_save:
            records = b"".join(pack(_RECORD, *monster) for monster in self.kept)
            self._app.saves.keep(self._name, bytes((_VERSION,)) + records)
            self._app.save_soon()
