"""`deck check`: reads a deck, lists what is wrong with it, and draws what it found."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from host_tools.deck import compose
from host_tools.deck.check import balance, card_faults, previews
from host_tools.deck.model import Deck
from host_tools.deck.read import source
from host_tools.errors import UserError
from host_tools.packing.limits import CARD


@dataclass(frozen=True)
class Review:
    """`mistakes` spoil play and stop a build. `imbalances` only make a deck less fair."""

    deck: Deck
    faults: list[list[card_faults.Fault]]
    mistakes: list[str]
    imbalances: list[str]


def review(folder: Path, only: Sequence[str] = ()) -> Review:
    deck, mistakes = source.load(folder, only)
    all_read = not mistakes
    faults = [card_faults.faults(picture) for picture in deck.pictures]
    for picture, found in zip(deck.pictures, faults, strict=True):
        mistakes += [fault.describe(picture) for fault in found]
    items = len(source.item_files(folder))
    cards = len(source.picture_files(folder))
    if only:
        imbalances = list(balance.sharing_faults(deck.pictures, max(items, 1)))
    else:
        wrong_size = [f"{folder}: {fault}" for fault in balance.size_faults(items, cards)]
        mistakes += wrong_size
        imbalances = warnings(deck) if all_read and not wrong_size else []
    return Review(deck, faults, mistakes, [f"{folder}: {fault}" for fault in imbalances])


def warnings(deck: Deck) -> list[str]:
    return [*balance.faults(deck), *balance.lookalikes(deck.items)]


def playable(folder: Path) -> Deck:
    """The deck, if nothing in it spoils play. An uneven deck gets a warning."""
    found = review(folder)
    if found.mistakes:
        heading = f"{folder} has faults. `halfseek deck check` draws those that are on cards."
        raise UserError("\n".join([heading, *found.mistakes]))
    for imbalance in found.imbalances:
        print(f"Warning: {imbalance}", file=sys.stderr)
    return found.deck


def check(folder: Path, only: Sequence[str], out: Path) -> int:
    """Print the review and write its pictures. The result is an exit status."""
    found = review(folder, only)
    _draw(found, out)
    print(_summary(found.deck))
    print(f"Previews and sheets are in {out}")
    problems = found.mistakes + found.imbalances
    for problem in problems:
        print(problem)
    print(f"Faults: {len(problems)}." if problems else "No faults.")
    return 1 if problems else 0


def _draw(found: Review, out: Path) -> None:
    deck = found.deck
    (out / "cards").mkdir(parents=True, exist_ok=True)
    for picture, faults in zip(deck.pictures, found.faults, strict=True):
        preview = compose.draw(picture, CARD * previews.ZOOM)
        preview.save(out / "cards" / f"{picture.source.stem}.png", compress_level=1)
        marked = previews.marked(picture, preview, faults)
        marked.save(out / "cards" / f"{picture.source.stem}-faults.png", compress_level=1)
    previews.cards(deck.pictures).save(out / "cards.png", compress_level=1)
    previews.items(deck.items).save(out / "items.png", compress_level=1)
    previews.mirrors(deck.pictures).save(out / "mirrors.png", compress_level=1)


def _summary(deck: Deck) -> str:
    uses = balance.uses(deck.pictures)
    halves = sum(len(picture.halves) for picture in deck.pictures)
    lines = [f"{len(deck.pictures)} pictures, {halves} halves, {len(deck.items)} items."]
    for count in sorted({uses[item.name] for item in deck.items}):
        names = [item.name for item in deck.items if uses[item.name] == count]
        lines.append(f"  on {count} {'card' if count == 1 else 'cards'}: {', '.join(names)}")
    if halves:
        start, count = balance.busiest_sector(deck.pictures)
        lines.append(
            f"  busiest {balance.SECTOR_DEGREES} degrees: from {start}, with {count / halves:.0%} "
            f"of the cuts (at most {balance.SECTOR_SHARE:.0%})"
        )
    return "\n".join(lines)
