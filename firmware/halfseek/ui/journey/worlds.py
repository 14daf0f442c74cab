"""The journey's road: a deck's cards, world by world. `docs/formats.md` gives the entry `worlds`."""

from collections import namedtuple

from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.pack import Pack

STOPS_ON_A_MAP = const(8)
SCENERY = ("farm", "sea", "town", "safari", "dream")

_VERSION = const(1)

# One map. A long world takes two, and only its last `ends_in_race`.
World = namedtuple("World", ("scenery", "cards", "ends_in_race"))


def read_worlds(deck: "Pack", card_count: int) -> "list[World]":
    """Card 0 always comes first, since it is the one that the deck chose to teach with."""
    listed = _listed(bytes(deck.read("worlds")), card_count) if deck.find("worlds") else []
    listed = listed or [(b"", cards) for cards in _even_parts(list(range(card_count)))]
    named = [scenery.encode() for scenery in SCENERY]
    worlds = []
    for number, (name, cards) in enumerate(listed):
        scenery = SCENERY[named.index(name) if name in named else number % len(SCENERY)]
        parts = _even_parts(([] if number else [0]) + [card for card in cards if card])
        worlds += [World(scenery, part, part is parts[-1]) for part in parts]
    return worlds


def _listed(entry: bytes, card_count: int) -> "list[tuple[bytes, list[int]]]":
    """Each world's name and cards. An entry of a later version gives none."""
    listed = []
    at = 2
    while entry[0] == _VERSION and at < len(entry):
        name_at = at + entry[at] + 2
        cards = [card for card in entry[at + 1 : name_at - 1] if card < card_count]
        at = name_at + entry[name_at - 1]
        listed.append((entry[name_at:at], cards))
    return listed


def _even_parts(cards: "list[int]") -> "list[list[int]]":
    parts = (len(cards) + STOPS_ON_A_MAP - 1) // STOPS_ON_A_MAP
    return [cards[len(cards) * part // parts : len(cards) * (part + 1) // parts] for part in range(parts)]
