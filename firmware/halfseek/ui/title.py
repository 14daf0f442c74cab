"""The first screen. Any of the four buttons but B leads on."""

from halfseek.hw.keys import A, X, Y
from halfseek.portable import const
from halfseek.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_ANIMALS = const(6)
_HELLO = const(b"g3C3E3G5E3G8")


class Title(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        app.sound(_HELLO)

    def update(self, keys: "Keys") -> None:
        self.bob()
        if keys.pressed & (A | X | Y):
            app = self.app
            if app.saves.get("taught"):
                app.show("home")
            else:
                app.show("lesson", True)

    def describe(self, scene: "Scene") -> None:
        super().describe(scene)
        middle = scene.width // 2
        self.caption("title", middle, 40)
        scene.picture("battery/96" if self.app.power.battery_low else "emblem/96", middle, 120)

    def animate(self, scene: "Scene") -> None:
        middle = scene.width // 2
        bob = self.bob()
        for animal in range(_ANIMALS):
            side = 1 if animal & 1 else -1
            row = animal >> 1
            x = middle + side * (scene.width // 4 + 26 - 8 * abs(row - 1))
            self.face(animal, "cheer", x, 88 + 38 * row + (bob if row & 1 else 4 - bob))
        scene.picture("key-a/28", middle, 196)
        scene.picture("hand/40", middle + 16, 218 + bob)


SCREEN = Title
