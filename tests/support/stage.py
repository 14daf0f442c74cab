"""Where one trip of the tour is played: its simulators, and the pictures that it takes."""

import errno
import zlib
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

from PIL import Image

from host_tools.device import install
from host_tools.packing import container
from host_tools.sim.handheld import Handheld
from host_tools.sim.simulator import Simulator
from tests.support.hands import Hands

RADIO_BOARD = "esp32s3-1.3"


class Stage(ExitStack):
    """`pictures` gathers the shots by name, and `asked` every name looked up in a pack."""

    def __init__(self, board: str, language: str) -> None:
        super().__init__()
        self.board = board
        self.language = language
        self.pictures: dict[str, Image.Image] = {}
        self.asked: set[str] = set()

    def alone(self, **options: Any) -> Hands:
        return self.together([self.board], **options)[0]

    def together(self, boards: Sequence[str], **options: Any) -> list[Hands]:
        """Switch on some new handhelds. The options are the simulator's."""
        # A board's own languages, so that one more does not change every picture of the settings.
        options["settings"] = {"languages": ["en", "ru", self.language]} | options.get("settings", {})
        simulator = self.enter_context(Simulator(boards, language=self.language, **options))
        simulator.run_ticks(2)
        for handheld in simulator.devices:
            self.listen_to(handheld)
        return [Hands(simulator, handheld) for handheld in simulator.devices]

    def shoot(self, name: str, player: Hands, after_ms: int = 0) -> None:
        assert name not in self.pictures, f"two stops of the tour are called {name}"
        player.simulator.wait(after_ms)
        self.pictures[name] = player.handheld.screenshot()

    def listen_to(self, handheld: Handheld) -> None:
        pack_class = handheld.modules["halfseek.gfx.pack"].Pack
        find = pack_class.find

        def note_and_find(pack, name):
            self.asked.add(name)
            return find(pack, name)

        pack_class.find = note_and_find


def give_another_deck(handheld: Handheld) -> None:
    """The same pictures under another identity, which is all that the link compares."""
    handheld.power_off()
    pack = container.decode(handheld.files()[install.DECK_PACK])
    entries = {name: entry for name, entry in pack.entries.items() if not name.startswith("card/")}
    handheld.write_file(install.DECK_PACK, container.encode(container.Pack(zlib.crc32(b"another"), entries)))
    handheld.power_on()


def give_another_protocol(handheld: Handheld) -> None:
    """As if it had been flashed from a later release."""
    handheld.power_off()
    path = "halfseek/link/frames.py"
    handheld.write_file(path, handheld.files()[path] + b"\nPROTOCOL += 1\n")
    handheld.power_on()


def fill_the_flash(handheld: Handheld, but_for: str | None = None) -> None:
    """Until it restarts, or `empty_the_flash`, no file can be written but the one named."""
    storage = handheld.modules["halfseek.hw.storage"]
    real_open = storage.__builtins__["open"]

    def open_unless_writing(path, mode="r"):
        if "w" in mode and path.rpartition("/")[2] != but_for:
            raise OSError(errno.ENOSPC)
        return real_open(path, mode)

    storage.open = open_unless_writing


def empty_the_flash(handheld: Handheld) -> None:
    del handheld.modules["halfseek.hw.storage"].open
