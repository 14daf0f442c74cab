"""Mashes the keys in changing moods, and checks the firmware after every tick.

A broken check raises inside the firmware's loop, so the simulator sees it as it sees any crash.
Once it has made its presses it prints a line of JSON, and mashes on until the power is cut.
"""

import io
import json

from driver.journey import ON_THE_ROAD, step_along_the_road

from .rig import A, B, Rig

_ESCAPE_TICKS = 400
_WATCH_TICKS = 40


class Masher(Rig):
    def __init__(self) -> None:
        super().__init__()
        self.reached: dict[str, int] = {}
        self.peaks = {"shelf_bytes": 0, "things": 0, "entries": 0}
        self.counts = {"ticks": 0, "redraws": 0, "escapes": 0}
        self._mood = self._rest
        self._move = iter(())
        self._mood_ticks = self._watch_ticks = 0
        self._state_name = ""
        self._escaping = self._reported = False
        self._album = set()
        self._changes = 0

    def before_tick(self) -> None:
        if not self.counts["ticks"]:
            # Inflating reads a byte at a time, and on the host each would be a system call.
            for pack in (self.app.scene.store.deck, self.app.scene.store.interface):
                pack.file.seek(0)
                pack.file = io.BytesIO(pack.file.read())
            self._watched, self._redrawn = (bytearray(2 * 240 * self.app.scene.width) for _ in range(2))
        if self.presses >= self.options["presses"] and not self._reported:
            self._reported = True
            counts = dict(self.counts, presses=self.presses)
            print("REPORT", json.dumps({"counts": counts, "peaks": self.peaks, "reached": self.reached}))
        self._mood_ticks -= 1
        if self._escaping:
            assert self._mood_ticks > 0, "B does not lead out of " + self._state_name
            if self.app.screen_name == "title":
                self.counts["escapes"] += 1
                self._mood_ticks = 0
        if self._mood_ticks <= 0:
            self._change_mood()
        self._changes = self.app.node.table.changes
        self.hold(self._mood())

    def after_tick(self) -> None:
        app = self.app
        self.counts["ticks"] += 1
        name = self._describe_state()
        if name != self._state_name:
            self._state_name = name
            self.reached[name] = self.reached.get(name, 0) + 1
        album = set(app.saves.album())
        assert album >= self._album, "the album has lost an item"
        self._album = album
        if app.power.asleep:
            self.glass = None
            return
        self._check_store(name)
        if self.glass:
            # A slow animation skips ticks on purpose, so wait for one that draws, or for stillness.
            self._watch_ticks -= 1
            # And a screen sees a command's effect on the table only in the tick after.
            # The race follows two ticks later still.
            up_to_date = self._changes == app.node.table.changes and not getattr(app.screen, "race_ticks", 0)
            if self._watch_ticks < (0 if self.drew else -_WATCH_TICKS) and up_to_date:
                self._check_panel(name)
        elif not self.below(self.options["redraw_gap_ticks"]):
            self.glass = self._watched
            self._watch_ticks = self.below(_WATCH_TICKS)
            self._redraw()

    def _describe_state(self) -> str:
        app = self.app
        if app.power.asleep:
            return "asleep"
        seen = app.observe()
        name = seen["screen"]
        if name == "result":
            name += "/won" if seen["won"] else "/lost"
        elif name == "lobby" and app.node.linked:
            name += "/seated"
        elif name == "stop":
            name += "/level-{}{}".format(seen["level"], "/hand" if seen["hand"] else "")
        elif name == "play":
            if seen["tiles"]:
                name += "/table-page"
            elif seen["cover"]:
                name += "/" + seen["cover"]
            elif seen["event"]:
                kind, seat = seen["event"]
                name += "/{}-{}".format(
                    "my" if seat == seen["seat"] else "rival", self.options["events"][kind]
                )
            elif seen["cursor"] is not None:
                name += "/matching"
            else:
                name += "/hint" if seen["hint"] else "/tip" if seen["tip"] else "/searching"
        return name + " (linked)" if app.node.linked and app.node.company else name

    def _check_store(self, name: str) -> None:
        app = self.app
        screen = app.screen
        store = app.scene.store
        peaks = self.peaks
        peaks["things"] = max(peaks["things"], store.things)
        peaks["entries"] = max(peaks["entries"], app.scene.renderer.count)
        shows_a_card = getattr(screen, "face_up", app.screen_name in ("puzzle", "monsters"))
        if shows_a_card and "table-page" not in name:
            assert store.top <= store.card_at, f"the shelf, {store.top} bytes, ran over the card in {name}"
            assert store.card is not None, "the card is on show but not in the store in " + name
            peaks["shelf_bytes"] = max(peaks["shelf_bytes"], store.top)

    def _check_panel(self, name: str) -> None:
        shown, self.glass = self._watched, self._redrawn
        self._redraw()
        if shown != self.glass:
            first = min(at for at in range(len(shown)) if shown[at] != self.glass[at])
            y, x = divmod(first // 2, self.app.scene.width)
            raise AssertionError(f"the panel differs from a full redraw in {name}, first at {x}, {y}")
        self.counts["redraws"] += 1
        self.glass = None

    def _redraw(self) -> None:
        """Describe the screen afresh, load every picture again, and draw every pixel."""
        app = self.app
        app.scene.store.forget()
        app.screen.changed = True
        app.scene.renderer.soil_all()
        app.screen.draw(app.scene)

    def _change_mood(self) -> None:
        in_game = self.app.screen.in_game
        draw = self.below(1000)
        self.bounce = not self.below(3)
        self.lean_percent = 100
        self._escaping = False
        self._move = iter(())
        self._mood_ticks = 10 + self.below(120)
        if self.app.node.company and not (in_game and self.app.node.linked) and self.below(5):
            self._mood = self._gather
        elif draw < 4:
            self._mood = self._rest
            self._mood_ticks = self.below(self.options["longest_rest_ticks"])
        elif draw < 30:
            self._mood = self._rest
            self._mood_ticks *= 10 if in_game else 1
        elif draw < (45 if in_game else 110):
            self._mood = self._towards_title
            self._mood_ticks = _ESCAPE_TICKS
            self._escaping = True
        elif draw < 430:
            self._mood = self._on_purpose
        else:
            self._mood = (self._taps, self._frenzy, self._frenzy, self._flicks, self._chords)[self.below(5)]
            self._mood_ticks *= 2
            self.lean_percent = 100 - 30 * self.below(3)

    def _rest(self) -> int:
        return 0

    def _taps(self) -> int:
        if self.held:
            return self.held if self.below(2) else 0
        return self._any_key()

    def _frenzy(self) -> int:
        """Both hands at once."""
        return self.held & self.below(256) & self.below(256) | self._any_key() | self._any_key()

    def _flicks(self) -> int:
        """Taps of 5 ms, which begin and end between two ticks."""
        self.hold(0)
        self.hold(self._any_key(), 3000)
        self.hold(0, 8000)
        return 0

    def _chords(self) -> int:
        """Several keys, held for long enough to repeat."""
        return self.held if self.below(20) else self.below(256) & self.below(256)

    def _any_key(self) -> int:
        # With B as common as the rest, a masher would spend its life near the title.
        key = 1 << self.below(8)
        return A if key == B and self.below(4) else key

    def _follow(self, next_move):
        """The next keys of the move in hand. When it has ended, `next_move` picks another."""
        for keys in self._move:
            return keys
        self._move = self.keys_of(self._picked_as_it_starts(next_move))
        return 0

    def _picked_as_it_starts(self, next_move):
        """A tick later, when the screen may be another."""
        yield from next_move(self.look())

    def _on_purpose(self):
        return self._follow(self._purposeful_move)

    def _towards_title(self):
        return self._follow(self._move_towards_title)

    def _gather(self):
        return self._follow(self._move_towards_company)

    def _purposeful_move(self, seen):
        if seen["screen"] == "play":
            return self.driver.step_towards_win()
        if seen["screen"] in ON_THE_ROAD:
            return step_along_the_road(self.driver)
        if seen["tiles"]:
            return self.driver.choose(seen["tiles"][self.below(len(seen["tiles"]))])
        return self.driver.tap("a" if self.below(12) else "b")

    def _move_towards_title(self, seen):
        """B, but for the door on the table page."""
        return self.driver.choose("leave") if "leave" in seen["tiles"] else self.driver.tap("b")

    def _move_towards_company(self, seen):
        """Head for a linked game, which two mashers would otherwise hardly ever start."""
        node = self.app.node
        if seen["screen"] == "title":
            return self.driver.tap("a")
        if seen["screen"] == "home":
            return self.driver.choose("together")
        if seen["screen"] != "lobby":
            return self._purposeful_move(seen) if node.linked else self._move_towards_title(seen)
        people = [seat for seat in node.table.seats if not node.table.bot[seat]]
        if node.linked and len(people) < 2:
            return self.driver.rest(10) if self.below(15) else self.driver.tap("b")
        return self.driver.choose("go" if "go" in seen["tiles"] else seen["tiles"][0])
