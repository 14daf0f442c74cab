"""The first screen. Any of the four buttons but B leads on."""

from halfseek.hw.keys import A, X, Y
from halfseek.portable import const
from halfseek.runtime.loader import installed_screens
from halfseek.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys

_ANIMALS = const(6)
_RING = const((24, 28, 16))
_HELLO = const(b"g3C3E3G5E3G8")


class Title(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        app.sound(_HELLO)

    def update(self, keys: "Keys") -> None:
        self.bob()
        if keys.pressed & (A | X | Y):
            app = self.app
            if app.settings["taught"]:
                app.show("home")
            elif "journey" in installed_screens() and not app.node.company:
                app.show("journey", True)
            else:
                app.show("wanted")  # with friends waiting, the first stop is all the lesson there is

    def describe(self, scene: "Scene") -> None:
        super().describe(scene)
        middle = scene.width // 2
        low = self.app.power.battery_low
        self.caption("battery" if low else "title", middle, 36)
        scene.picture("battery/96" if low else "emblem/96", middle, 118)

    def animate(self, scene: "Scene") -> None:
        middle = scene.width // 2
        bob = self.bob()
        for animal in range(_ANIMALS):
            # They stand in a ring round the emblem, and hop in turn.
            row = animal >> 1
            reach = scene.width // 4 + _RING[row]
            x = middle + (reach if animal & 1 else -reach)
            scene.picture("animal%d-cheer/56" % animal, x, 93 + 57 * row + (bob if row & 1 else 4 - bob))
        scene.picture("key-a/28", middle, 192)
        scene.picture("hand/40", middle + 16, 214 + bob)


SCREEN = Title
