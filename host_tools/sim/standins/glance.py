"""What the autoplayer needs to know of a running game, as plain values that can cross a pipe.

It reads no private name, because compiled firmware has none.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def glance(app: "Any") -> "dict[str, Any]":  # noqa: ANN401
    screen = app.screen
    node = app.node
    seen = {"screen": type(screen).__name__, "table": bytes(node.table.data), "seat": node.seat}
    if hasattr(screen, "places"):
        seen["tiles"] = [tile[0] for tile in screen.tiles()]
        seen["tile"] = screen.chosen_name()
        seen["places"] = screen.places
        seen["settings"] = app.saves.settings
    elif seen["screen"] == "Play":
        mirror = screen.mirror
        store = app.scene.store
        seen["deck"] = node.table.deck
        seen["page"] = any(type(part).__name__ == "TablePage" for part in screen.__dict__.values())
        seen["covered"] = not screen.face_up or store.card != node.table.card[node.seat]
        seen["mirror"] = mirror and (mirror.x, mirror.y, mirror.angle, mirror.half, mirror.side, mirror.mode)
        seen["halves"] = bytes(store.halves)
        seen["cursor"] = screen.cursor
        seen["places"] = screen.cells
        seen["market"] = bytes(screen.market)
    return seen
