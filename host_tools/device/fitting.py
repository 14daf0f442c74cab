"""Fits the game to a board's flash and heap, by the choice of files alone.

`fit` gives up only as much as it must, and in this order: the cards' and the finds' soft edges, the
cards' size, one optional mode after another, and last the cards' detail. The deck's identity never changes,
so a fitted board keeps its album and plays with any other. The firmware only notices what is there.
"""

import functools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from host_tools.device import install
from host_tools.device.boards import Board
from host_tools.device.images.stock import Pico
from host_tools.errors import UserError
from host_tools.packing import coarsen, container, deck_pack
from host_tools.packing.limits import CARD_SIZES, SHRUNK_CARD
from host_tools.packing.shrink import shrunk
from host_tools.packing.text.choice import of_settings


@dataclass(frozen=True)
class Mode:
    """A way to play that a tight board can go without. Both lists are of shell patterns."""

    title: str
    files: tuple[str, ...]
    """Its paths on a device, such as `halfseek/ui/screens/maze*.mpy`."""
    pictures: tuple[str, ...] = ()
    """The entries of `ui.pack` that nothing else shows, such as `text/*/maze-*`."""


OPTIONAL_MODES: tuple[Mode, ...] = (
    Mode(
        "the book of mirror puzzles",
        (install.PUZZLES_PACK, "halfseek/ui/puzzles/*", "halfseek/ui/screens/puzzle*"),
        ("puzzles/*", "cannot/*", "text/*/puzzle*"),
    ),
    Mode(
        "the journey beyond its first stop",
        files=(
            *("halfseek/ui/screens/journey.*", "halfseek/ui/screens/world_map.*"),
            *("halfseek/ui/journey/progress.*", "halfseek/ui/journey/worlds.*"),
        ),
        pictures=(
            *("world-*", "visitor-*", "stars?/40", "race/48", "animal?-cheer/44"),
            *("journey/52", "text/*/journey", "text/*/traveller"),
        ),
    ),
)
"""The first is the first to go. A mode that the Wi-Fi build has always had does not belong here."""

SMALL_HEAP_BYTES = 220_000
"""With less heap than this in all, a game has no margin beside even a 204 px card."""

MIDDLING_HEAP_BYTES = 240_000
"""With less than this, it has too little beside a 240 px card, and collects twice as often."""

GET_LARGE_CARDS = (
    "The largest cards need MicroPython 1.28. To change to it: `halfseek backup DIR`, hold BOOTSEL while you "
    "plug in, `halfseek flash`, and `halfseek restore DIR`."
)

GET_EVERYTHING = (
    "The plain Pico build of MicroPython has more room, and runs on a Pico W too. To change to it: "
    "`halfseek backup DIR`, hold BOOTSEL while you plug in, `halfseek flash --chip pico`, "
    "and `halfseek restore DIR`."
)

_GENTLE_STEPS = 3
"""Coarsening up to here hardens edges. Beyond it, it spoils small items, which is worse than a lost mode."""


@dataclass(frozen=True)
class _Compromise:
    card_size: int
    coarseness: int
    left_out: tuple[Mode, ...]

    def report(self, best_size: int, room: "Room") -> str:
        losses = "; ".join(self._losses(best_size))
        only_for_heap = room.middling_heap and self == _Compromise(min(CARD_SIZES), 0, ())
        return losses and f"To fit this board, {losses}. {GET_LARGE_CARDS if only_for_heap else room.advice}"

    def _losses(self, best_size: int) -> Iterator[str]:
        if self.card_size < best_size:
            yield f"the cards are {self.card_size} px, not {best_size}"
        if self.coarseness:
            yield f"the cards are coarser (step {self.coarseness} of {coarsen.STEPS[-1]})"
        for mode in self.left_out:
            yield f"{mode.title} is left out"


@dataclass(frozen=True)
class Room:
    """What a board offers."""

    missing_bytes: Callable[[Mapping[str, bytes]], int]
    """How much more flash these files would need: 0 or less if they fit."""
    small_heap: bool
    advice: str
    """How to get more."""
    middling_heap: bool = False

    def largest_card(self, board: Board) -> int:
        if self.small_heap:
            return SHRUNK_CARD
        return min(CARD_SIZES) if self.middling_heap else board.card_size


@dataclass(frozen=True)
class Fitted:
    files: dict[str, bytes]
    card_size: int
    deck_is_altered: bool
    report: str
    """What was given up and how to get it back, or nothing."""


def room_in(pico: Pico) -> Room:
    """The room on a board that holds this build of MicroPython and nothing else."""

    def missing_bytes(files: Mapping[str, bytes]) -> int:
        needed = install.blocks_used(files) + install.BLOCKS_A_FOLDER + install.SPARE_BLOCKS
        return (needed - pico.blocks) * install.BLOCK_BYTES

    plain = "For everything, use the plain Pico build (--chip pico), which runs on a Pico W too."
    advice = plain if pico.small_heap else "Use a deck with fewer cards."
    return Room(missing_bytes, pico.small_heap, advice, pico.middling_heap)


def takes_as_it_is(board: Board, pico: Pico, deck: Path) -> bool:
    """Whether a board with this build has room for the deck at its full quality, at the cost of no mode."""
    room = room_in(pico)
    cards = deck_pack.for_device(deck, max(room.largest_card(board), min(CARD_SIZES)))
    files = install.files_but_the_deck(board, {}) | {install.DECK_PACK: cards}
    return fit_unaltered(files, board, room) is not None


def fit_unaltered(files: dict[str, bytes], board: Board, room: Room) -> tuple[dict[str, bytes], str] | None:
    """The files and a report, if the flash takes all that the heap allows with no change to the deck."""
    least = next(_compromises(room.largest_card(board), room.small_heap))
    files = install.archived(_without(least.left_out, files), board.chip)
    return (files, least.report(least.card_size, room)) if room.missing_bytes(files) <= 0 else None


def fit(board: Board, deck: Path | None, settings: Mapping[str, object], room: Room) -> Fitted:
    """The most of the game that there is room for. `deck` and `settings` are as for `device_files`."""
    deck_sizes = deck_pack.read(deck).sizes if deck else CARD_SIZES
    best_size = min(board.card_size, max(deck_sizes))
    languages = of_settings(settings)
    everything = install.files_but_the_deck(board, settings)

    @functools.cache
    def whole_deck(size: int) -> bytes:
        if size in deck_sizes:
            return deck_pack.for_device(deck, size, languages)
        return container.encode(shrunk(deck_pack.device_pack(deck, max(deck_sizes), languages), size))

    for choice in _compromises(min(best_size, room.largest_card(board)), room.small_heap):
        files = _without(choice.left_out, everything)
        files[install.DECK_PACK] = _coarser(whole_deck(choice.card_size), choice.coarseness)
        files = install.archived(files, board.chip)
        if (missing_bytes := room.missing_bytes(files)) <= 0:
            is_altered = (
                choice.coarseness > 0 or choice.card_size not in deck_sizes or choice.card_size < best_size
            )
            return Fitted(files, choice.card_size, is_altered, choice.report(best_size, room))
    raise UserError(
        f"The device's flash is full. Even at its smallest, the game needs {math.ceil(missing_bytes / 1024)} "
        f"KiB more. Nothing was changed. {room.advice}"
    )


def _compromises(largest_card: int, small_heap: bool) -> Iterator[_Compromise]:
    """From the whole game to the least of it. With each mode that goes, the cards get another chance."""
    sizes = sorted((size for size in CARD_SIZES if size <= largest_card), reverse=True) or [largest_card]
    # Each mode leaves its names in the heap for good, and a small heap has no margin for them.
    for count in range(len(OPTIONAL_MODES) if small_heap else 0, len(OPTIONAL_MODES) + 1):
        for size in sizes:
            for step in range(_GENTLE_STEPS + 1):
                yield _Compromise(size, step, OPTIONAL_MODES[:count])
    for step in coarsen.STEPS[_GENTLE_STEPS:]:
        yield _Compromise(sizes[-1], step, OPTIONAL_MODES)


@functools.lru_cache(maxsize=16)
def _coarser(deck_file: bytes, step: int) -> bytes:
    """It takes seconds, and a class's boards all want the same."""
    if not step:
        return deck_file
    pack = coarsen.coarser(container.decode(deck_file), step)
    # Without its large picture, a find comes alive from its small card's.
    return container.encode(container.Pack(pack.identity, _except(pack.entries, ["half/*"])))


def _without(modes: Sequence[Mode], files: Mapping[str, bytes]) -> dict[str, bytes]:
    kept = _except(files, [pattern for mode in modes for pattern in mode.files])
    if pictures := [pattern for mode in modes for pattern in mode.pictures]:
        pack = container.decode(files[install.UI_PACK])
        kept[install.UI_PACK] = container.encode(
            container.Pack(pack.identity, _except(pack.entries, pictures))
        )
    return kept


def _except(named: Mapping[str, bytes], patterns: Sequence[str]) -> dict[str, bytes]:
    return {name: named[name] for name in named if not any(fnmatchcase(name, each) for each in patterns)}
