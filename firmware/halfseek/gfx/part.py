"""A part of a scene that is described once, and after that only moved, until its look changes.

    if part.begin(scene, look, x, y):
        ...  # describe it
        part.end(scene)

Describing the mirror takes 1.4 ms, and moving it a fifth of that.
"""

from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.scene import Scene


class Part:
    def __init__(self) -> None:
        self._look: object = None
        self._start = self._end = self._things = self._x = self._y = 0

    def begin(self, scene: "Scene", look: object, x: int = 0, y: int = 0) -> bool:
        """Say whether it must be described.

        `look` stands for all that it depends on but x and y, such as the place of a sprite fetched before it.
        """
        store = scene.store
        renderer = scene.renderer
        right = x - self._x
        down = y - self._y
        self._x = x
        self._y = y
        scene.box_key = 0
        # It stands on the shelf before its own things, and so learns whether it was in the last scene.
        if not store.holds(self):
            store.reserve(self, 0)
        elif look == self._look and renderer.count == self._start:
            store.skip_to(self._things)
            renderer.count = self._end
            if right or down:
                scene.move(self._start, right, down)
            return False
        self._look = look
        self._start = renderer.count
        return True

    def end(self, scene: "Scene") -> None:
        self._end = scene.renderer.count
        self._things = scene.store.things
        scene.box_key = 0
