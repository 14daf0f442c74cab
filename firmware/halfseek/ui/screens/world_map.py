"""A world's map. The animal stands on a stop, A goes in, and each stop done leaves a sticker behind."""

from halfseek.game.table import FAIR_DEAL, HANDICAP, OWN_CARD, SLIDE
from halfseek.gfx.angles import sine
from halfseek.gfx.scene import HEIGHT
from halfseek.hw.keys import A
from halfseek.link import local
from halfseek.portable import const
from halfseek.ui.colours import CREAM, PLUM, SUN, WHITE
from halfseek.ui.journey.back_key import BackKey
from halfseek.ui.journey.levels import LEVELS
from halfseek.ui.journey.progress import STICKER_HALVES, Progress
from halfseek.ui.journey.worlds import read_worlds
from halfseek.ui.screen import CLICK, SHRUG, Screen, step_cursor

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App
    from halfseek.gfx.scene import Scene
    from halfseek.hw.keys import Keys
    from halfseek.ui.journey.levels import Visit

# Places on the road of art/ui/worlds/parts.svg: x from the panel's middle, and y. The last is the race's.
_ROAD = const(
    ((-66, 210), (-18, 213), (30, 210), (77, 190), (38, 160), (-12, 162), (-62, 151), (-46, 109), (10, 106))
)
_WAY_IN = const((-105, 215))
_WAY_OUT = const((100, 112))
_BANDS = const(4)  # of the scenery

_HOP_TICKS = const(18)
_HOP_PX = const(16)
_ADMIRE_TICKS = const(30)  # at a new sticker, before walking on
_RACE_CARDS = const((3, 5))  # with a hopping mirror, and with a sliding one
_ROBOT = const(1)  # the one in the picture `race`
_GOAL_Y = const(50)
_GOAL_PITCH = const(22)
_STEP = const(b"g1-1C1")
_TUNES = {
    "farm": b"c2e2g2e2g2C6",
    "sea": b"g4C2g2e4g2C7",
    "town": b"E3C3D3g6-2g3D3E3C6",
    "safari": b"d2d1f2g3-1a2g2f2d5",
    "dream": b"C3G3E3B3G3E3A8",
}


class WorldMap(Screen):
    def __init__(
        self, app: "App", visit: "Visit | None" = None, raced: "int | None" = None, won: bool = False
    ) -> None:
        """After a stop it is given the `visit`. After a race, `raced` is the number of the map."""
        super().__init__(app)
        self._animal = app.settings["animal"]
        self._progress = progress = Progress(app.saves, self._animal)
        self._worlds = read_worlds(app.scene.store.deck, app.node.table.deck[1])
        self._hop_ticks = self._admire_ticks = 0
        self._back_key = BackKey(at_once=False)
        if visit:
            is_new = not progress.stars(visit.card)
            progress.note_visit(visit)
            app.settings["mirror"] = LEVELS[progress.level].mirror
            self._open([visit.card in world.cards for world in self._worlds].index(True))
            if is_new:
                self._choose_sticker(visit)
            self._come_back_to(self._world.cards.index(visit.card))
        elif raced is not None:
            self._open(raced)
            progress.note_race(self._world, won)
            self._come_back_to(len(self._world.cards))
        else:
            unfinished = [not progress.has_finished(world) for world in self._worlds[:-1]]
            self._open((unfinished + [True]).index(True))
            app.sound(_TUNES[self._world.scenery])

    def update(self, keys: "Keys") -> None:
        self.bob()
        if not self.app.ticks & 3 and not self.app.calm:
            self.moved = True  # for the visitor in the sky
        if self._hop_ticks:
            self._hop_ticks -= 1
            self.moved = True
        if self._back_key.is_meant(keys):
            self.app.sound(CLICK)
            self.app.show("home", "journey")
        elif self._admire_ticks:
            self._admire_ticks -= 1
            if not self._admire_ticks:
                self._hop_to(self._next_step())
        elif keys.pressed & A:
            self._enter(self._tiles[self._cursor])
        elif keys.stepped:
            cursor = step_cursor(self._places, self._cursor, keys.stepped)
            if cursor == self._cursor:
                self.app.sound(SHRUG)
            self._hop_to(cursor)

    def observe(self) -> "dict[str, Any]":
        progress = self._progress
        return {
            "tiles": self._tiles,
            "chosen": self._tiles[self._cursor],
            "places": self._places,
            "world": self._number,
            "scenery": self._world.scenery,
            "stars": [progress.stars(card) for card in self._world.cards],
            "all_stars": progress.all_stars(),
            "crown": progress.has_won(self._world),
            "walking": bool(self._admire_ticks or self._hop_ticks),
        }

    def describe(self, scene: "Scene") -> None:
        world = self._world
        progress = self._progress
        band_px = HEIGHT // _BANDS
        for band in range(_BANDS):
            scene.picture(
                "world-%s/%d" % (world.scenery, band), scene.width // 2, band_px * band + band_px // 2
            )
        self._describe_stops(scene)
        if world.ends_in_race:
            x, y = self._place_of(len(world.cards))
            scene.picture("race/48", x + 3, y - 8)
        for tile, picture in (("previous", "arrow-left/20"), ("next", "arrow-right/20")):
            if tile in self._tiles:
                x, y = self._places[self._tiles.index(tile)]
                scene.box(x, y, 30, 30, PLUM, 15)
                scene.picture(picture, x, y)
        scene.box(34, 16, 62, 26, CREAM, 12)
        scene.picture("star/16", 17, 16)
        self.number(progress.all_stars(), 44, 16)
        scene.box(scene.width - 18, 16, 30, 28, CREAM, 10)
        scene.picture("back/28", scene.width - 18, 16)
        scene.picture("key-b/28", scene.width - 44, 16)

    def animate(self, scene: "Scene") -> None:
        ticks = self.app.ticks
        if not self.app.calm:
            visitor_x = ticks // 4 % (scene.width + 120) - 60
            scene.picture(
                "visitor-%s/24" % self._world.scenery, visitor_x, 46 + (5 * sine(ticks // 4 * 8) >> 14)
            )
        x, y = self._places[self._cursor]
        tile = self._tiles[self._cursor]
        bob = self.bob()
        left = self._hop_ticks
        if not left and tile == "race":
            self._describe_goal(scene)
        elif not left and tile.startswith("stop"):
            stars = self._progress.stars(self._world.cards[self._cursor])
            if stars:
                scene.picture("stars%d/40" % stars, x, y + 19)
        if left:
            from_x, from_y = self._hop_from
            x += (from_x - x) * left // _HOP_TICKS
            y += (from_y - y) * left // _HOP_TICKS - (_HOP_PX * sine(180 * left // _HOP_TICKS) >> 14)
        # It stands beside the robot, and on top of everything else.
        aside = 34 if tile == "race" else 0
        head_y = y - 32 + aside // 2 - bob
        scene.picture("animal%d-cheer/44" % self._animal, x - aside, head_y)
        if self._progress.has_won(self._world):
            scene.picture("crown/28", x - aside, head_y - 22)
        if not (left or self._admire_ticks):
            right, down = (0, 28) if tile == "next" else (28, 6)  # the way out is at the panel's edge
            scene.picture("key-a/28", x + right, y + down + bob // 2)

    def _describe_goal(self, scene: "Scene") -> None:
        """So many cards win the crown."""
        cards = self._race_cards()
        width = _GOAL_PITCH * cards + 66
        x = (scene.width - width) // 2
        scene.box(scene.width // 2, _GOAL_Y, width, 34, PLUM, 14)
        for card in range(cards):
            scene.box(x + 19 + _GOAL_PITCH * card, _GOAL_Y, _GOAL_PITCH - 3, 24, CREAM, 4)
        for card in range(cards):
            self.number(card + 1, x + 19 + _GOAL_PITCH * card, _GOAL_Y)
        scene.picture("arrow-right/20", x + width - 46, _GOAL_Y)
        scene.picture("crown/28", x + width - 20, _GOAL_Y)

    def _describe_stops(self, scene: "Scene") -> None:
        """The scenery fills most of the store, so like things are drawn together and share their bytes."""
        stars = [self._progress.stars(card) for card in self._world.cards]
        places = [self._place_of(step) for step in range(len(stars))]
        done = [step for step in range(len(stars)) if stars[step]]
        coming = self._progress.steps_done(self._world)
        for step in range(coming + 1, len(stars)):
            scene.box(*places[step], 20, 16, PLUM, 8)
        for x, y in places[coming + 1 :]:
            scene.box(x, y - 1, 16, 11, WHITE, 5)
        open_steps = done + [coming] * (coming < len(stars))
        for step in open_steps:
            scene.box(*places[step], 42, 42, PLUM, 16)
        for step in open_steps:
            scene.box(*places[step], 38, 38, WHITE if stars[step] else SUN, 14)
        for step in open_steps:
            card = self._world.cards[step]
            scene.picture("item/32/%d" % self._sticker(card) if stars[step] else "query/28", *places[step])
        # A row of stars at every stop would bury the road. One marks a stop that has no more to give.
        star = scene.store.sprite("star/20")
        for step in done:
            if stars[step] == 3:
                scene.sprite(star, places[step][0], places[step][1] + 19)

    def _open(self, number: int) -> None:
        """Turn to a map, with the animal at the next thing to do."""
        self._number = number
        self._world = world = self._worlds[number]
        progress = self._progress
        names = ["stop%d" % (step + 1) for step in range(len(world.cards))] + ["race"] * world.ends_in_race
        self._tiles = names[: progress.steps_done(world) + 1]
        self._places = [self._place_of(step) for step in range(len(self._tiles))]
        middle = self.app.scene.width // 2
        for tile, (x, y), is_open in (
            ("next", _WAY_OUT, number + 1 < len(self._worlds) and progress.has_finished(world)),
            ("previous", _WAY_IN, number > 0),
        ):
            if is_open:
                self._tiles.append(tile)
                self._places.append((middle + x, y))
        self._cursor = self._next_step()
        self.changed = True

    def _next_step(self) -> int:
        """At the journey's very end, that is the stop with the fewest stars."""
        world = self._world
        if "next" in self._tiles:
            return self._tiles.index("next")
        if not self._progress.has_finished(world):
            return self._progress.steps_done(world)
        stars = [self._progress.stars(card) for card in world.cards]
        return stars.index(min(stars))

    def _come_back_to(self, step: int) -> None:
        self._cursor = step
        self._admire_ticks = _ADMIRE_TICKS
        self.app.save_soon()

    def _hop_to(self, cursor: int) -> None:
        self.moved = True
        if cursor != self._cursor:
            self._hop_from = self._places[self._cursor]
            self._hop_ticks = _HOP_TICKS
            self._cursor = cursor
            self.app.sound(_STEP)

    def _enter(self, tile: str) -> None:
        app = self.app
        progress = self._progress
        if tile in ("next", "previous"):
            self._open(self._number + (1 if tile == "next" else -1))
            if tile == "previous":
                self._cursor = len(self._world.cards) - 1
            x, y = _WAY_IN if tile == "next" else _WAY_OUT
            self._hop_from = app.scene.width // 2 + x, y
            self._hop_ticks = _HOP_TICKS
            app.sound(_TUNES[self._world.scenery])
        elif tile == "race":
            self._race()
        else:
            app.show("wanted", self._world.cards[self._cursor], progress.level, progress.level_is_new)

    def _race(self) -> None:
        """Setting off is what opens the next world, so that no loss and no power cut can bar the way."""
        app = self.app
        self._progress.note_race(self._world, False)
        mirror = LEVELS[self._progress.level].mirror
        cards = self._race_cards()
        child = local.Player(bot=0, animal=self._animal, team=0, target=cards, mirror=mirror)
        rival = _ROBOT if self._animal != _ROBOT else 0  # no two players are the same animal
        robot = local.Player(bot=1, animal=rival, team=1, target=cards, mirror=SLIDE)
        local.start(app.node, OWN_CARD, FAIR_DEAL | HANDICAP, (child, robot))
        app.after_game = ("world_map", None, self._number)
        app.save_soon()
        app.show("play")

    def _race_cards(self) -> int:
        return _RACE_CARDS[LEVELS[self._progress.level].mirror == SLIDE]

    def _place_of(self, step: int) -> "tuple[int, int]":
        x, y = _ROAD[step * (len(_ROAD) - 1) // len(self._world.cards)]
        return self.app.scene.width // 2 + x, y

    def _sticker(self, card: int) -> int:
        items = self.app.node.table.halves(card)
        return items[self._progress.sticker(card) % len(items)]

    def _choose_sticker(self, visit: "Visit") -> None:
        """One of the finds, and if it can be, one that no other stop on this map shows."""
        items = self.app.node.table.halves(visit.card)
        others = [card for card in self._world.cards if card != visit.card and self._progress.stars(card)]
        taken = [self._sticker(card) for card in others]
        found = [half for half in visit.found if half < STICKER_HALVES] or [0]
        self._progress.note_sticker(visit.card, min(found, key=lambda half: items[half] in taken))


SCREEN = WorldMap
