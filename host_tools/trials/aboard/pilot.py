"""Which keys lead on from here. It remembers nothing, so it can take over from any muddle."""

from halfseek.ui.screen import step_cursor

from .rig import DOWN, LEFT, RIGHT, UP, A, B, Rig, X, Y

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WAYS = (UP, DOWN, LEFT, RIGHT)
_CLOSE_PX = 3


def screen_name(app: "Any") -> str:  # noqa: ANN401
    return type(app.screen).__name__


class Pilot(Rig):
    """Each method gives the keys to have down in this tick."""

    def tap(self, key: int) -> int:
        return 0 if self.held else key

    def towards_tile(self, name: str) -> int:
        """Press a menu's tile, or its first if it has no such tile."""
        menu = self.app.screen
        names = [tile[0] for tile in menu._tiles]
        return self._towards(menu.places, menu._cursor, names.index(name) if name in names else 0)

    def towards_title(self) -> int:
        """B, but for the door on the table page."""
        on_the_page = screen_name(self.app) == "Play" and self.app.screen._page
        return self.towards_button("leave") if on_the_page else self.tap(B)

    def towards_button(self, name: str) -> int:
        """Open the table page, and hold A on one of its buttons."""
        page = self.app.screen._page
        if not page:
            return self.tap(B)
        if page._buttons[page._cursor] != name:
            return self.tap(RIGHT)
        return A if page._held_ticks else self.tap(A)

    def towards_win(self) -> int:
        play = self.app.screen
        table = self.app.node.table
        mirror = play.mirror
        finds = table.finds(table.card[play.seat])
        flags = table.flags[play.seat]
        if not (finds or play._cover or flags & self.options["called"]):
            return self.towards_button("replace" if play.silvered else "nothing")
        if play._page:
            return self.tap(B)
        if play._cover or not mirror:
            return self.tap(A)
        on_a_find = mirror.half >= 0 and mirror.item(mirror.half) in finds
        if play.cursor >= 0:
            if not on_a_find or mirror.side:
                return self.tap(B)
            return self._towards(play.cells, play.cursor, table.slot_of(mirror.item(mirror.half)))
        if on_a_find:
            return self.tap(X if mirror.side else A)
        wanted = [half for half in range(mirror.count) if mirror.item(half) in finds]
        if not wanted:
            return 0
        return self.tap(_WAYS[self.below(4)]) if mirror.mode else self._slide(mirror, wanted[0])

    def _slide(self, mirror: "Any", half: int) -> int:  # noqa: ANN401
        goal = type(mirror)(self.app.scene.store, 0)
        goal.rest_on(half, 0)
        right, down = goal.x - mirror.x, goal.y - mirror.y
        turn = (goal.angle - mirror.angle + 180) % 360 - 180
        keys = (RIGHT if right > 0 else LEFT) * (abs(right) >= _CLOSE_PX)
        keys |= (DOWN if down > 0 else UP) * (abs(down) >= _CLOSE_PX)
        keys |= (Y if turn > 0 else X) * (abs(turn) > 8) & ~self.held
        if keys or self.held or mirror._resting_ticks:
            return int(keys)
        return _WAYS[self.below(4)]  # it has stopped beside the half, and has not settled

    def _towards(self, places: "list[tuple[int, int]]", cursor: int, goal: int) -> int:
        if self.held:
            return 0
        first_key = {cursor: A}
        queue = [cursor]
        for place in queue:
            if place == goal:
                return first_key[place]
            for way in _WAYS:
                reached = step_cursor(places, place, way)
                if reached not in first_key:
                    first_key[reached] = way if place == cursor else first_key[place]
                    queue.append(reached)
        raise AssertionError(f"the stick cannot reach place {goal} of {places}")
