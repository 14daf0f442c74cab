"""A deck being changed in memory. Nothing touches its folder: `changes` lists what should."""

import functools
import zlib
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomlkit

from host_tools import toml_file
from host_tools.deck import build
from host_tools.deck.arrange import item_choice, layout, scenes
from host_tools.deck.changes import Changes
from host_tools.deck.check import balance, card_faults
from host_tools.deck.folder import seal
from host_tools.deck.model import Deck, EarlierBuild, Item, Picture
from host_tools.deck.read import artwork, earlier_file, picture_file, source
from host_tools.errors import UserError
from host_tools.files import read_text
from host_tools.packing import limits
from host_tools.packing.text.languages import REFERENCE
from host_tools.paths import ART
from host_tools.progress import Report, progress
from host_tools.toml_file import fold

_AUTOMATIC = "Laid out automatically. Once this file is edited, it is only mended, not laid out afresh."


@functools.cache
def _stock() -> Deck:
    return source.load(ART)[0]


class Draft:
    """Items and cards are keyed by their files' folded names."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[str, bytes | None] = {}
        self._documents: dict[str, tomlkit.TOMLDocument] = {}
        deck, mistakes = source.load(folder)
        self._item_paths = {key: f"items/{path.name}" for key, path in source.item_files(folder).items()}
        self._card_paths = source.picture_files(folder)
        self.automatic = {key for key, path in self._card_paths.items() if seal.is_intact(read_text(path))}
        """The cards that nobody has edited."""
        # An automatic card whose item has gone is no loss: it is laid out again.
        excused = tuple(str(self._card_paths[key]) for key in self.automatic)
        if mistakes := [mistake for mistake in mistakes if not mistake.startswith(excused)]:
            raise UserError("\n".join([f"{folder} has mistakes. Mend them first.", *mistakes]))
        self.items = {fold(item.name): item for item in deck.items}
        self.cards = {fold(source.name_of(picture.source)): picture for picture in deck.pictures}
        self._cards_as_read = dict(self.cards)
        self._languages = {*deck.item_names, *_stock().item_names}
        self._motions, self._motions_as_read = dict(deck.motions), deck.motions
        self._earlier = self._earlier_as_read = deck.earlier
        if deck.pictures and not (folder / source.DRAWINGS).exists():
            # Its builds have not been noted, but someone may well have played it as it is.
            self._earlier = build.with_this_build(deck)
        self._fillers = {key for key in self.items if self._is_stock(key)}

    @property
    def stars(self) -> list[Item]:
        """The deck's own items. The rest are stock items that only fill."""
        return [item for key, item in self.items.items() if key not in self._fillers]

    def write(self, path: str, data: bytes | None) -> None:
        self._files[path] = data

    def name_deck(self, name: str) -> None:
        self._document("deck.toml")["name"] = name

    def put_item(self, name: str, caption: str, suffix: str, data: bytes, in_place_of: str = "") -> None:
        """Add an item of the deck's own, or replace one, which may have had another name."""
        key, old_key = fold(name), fold(in_place_of or name)
        if key != old_key and key in self.items:
            self.drop_item(name)
        old, motion = self.items.get(old_key), self._motions.get(old_key)
        if old:
            self.drop_item(old.name)
        art = artwork.decode(data)
        item = self.items[key] = Item(name, art.image, art.vector)
        self._item_paths[key] = f"items/{name}{suffix}"
        self.write(self._item_paths[key], data)
        self._captions(REFERENCE).setdefault(name, caption)
        self._motions |= {key: motion} if motion else {}
        for card, picture in self.cards.items():
            halves = (replace(half, item=item) if half.item is old else half for half in picture.halves)
            self.cards[card] = replace(picture, halves=tuple(halves))
        if key != old_key:
            self._earlier = tuple(_renamed(each, old_key, name) for each in self._earlier)

    def drop_item(self, name: str) -> None:
        """Cards still show it until `mend` or `lay_out`."""
        if self.items.pop(fold(name), None):
            self._fillers.discard(fold(name))
            self._motions.pop(fold(name), None)
            self.write(self._item_paths.pop(fold(name)), None)

    def caption(self, name: str) -> str:
        return str(self._captions(REFERENCE).get(name, ""))

    def forget_captions(self, name: str) -> None:
        for language in self._languages:
            self._captions(language).pop(name, None)

    def lay_out(self, report: Report | None) -> None:
        """Lay out every automatic card afresh, with as many cards and fillers as the deck needs."""
        kept = {key: picture for key, picture in self.cards.items() if key not in self.automatic}
        wanted = round(max(len(self.stars), limits.ITEMS[0]) * limits.CARDS[-1] / limits.ITEMS[-1])
        spare = [each for each in scenes.best_first(_stock()) if each.source.stem not in kept]
        count = (wanted if self.stars else limits.CARDS[0]) - len(kept)
        templates = spare[: max(count, 0) if self.automatic or len(kept) < limits.CARDS[0] else 0]
        self._fill_up(templates, kept.values())
        laid = layout.lay_out(templates, self._in_order(), self.stars, list(kept.values()))
        self.cards = kept | {
            each.source.stem: each for each in progress(laid, "Laying out", len(templates), report)
        }
        self.automatic = self.cards.keys() - kept.keys()
        for key in progress(kept, "Mending", len(kept), report):
            self.mend(key)
        for item in self.items.values():
            self._bring_in(item, kept)

    def lay_out_again(self, key: str) -> None:
        """One card, with the same items in other places."""
        self._replace_dropped(key)
        picture = self.cards[key]
        template = next((each for each in _stock().pictures if each.source.stem == key), picture)
        items = list(dict.fromkeys(half.item for half in picture.halves))
        seed = zlib.crc32(picture_file.write(picture).encode())
        self.cards[key] = replace(layout.lay_out_again(template, items, self.stars, seed), name=picture.name)
        self.automatic |= {key} if template is not picture else set()

    def mend(self, key: str, item: Item | None = None) -> None:
        """Clear a card's faults by moving as little as will do: only that item, if one is given."""
        self._replace_dropped(key)
        halves = self.cards[key].halves
        card = self.cards[key] = layout.mend(
            self.cards[key], [n for n, half in enumerate(halves) if item in (None, half.item)]
        )
        if key in self.automatic and (
            card_faults.faults(card) or not layout.is_led_by_a_star(card, self.stars)
        ):
            self.lay_out_again(key)

    def changes(self) -> Changes:
        if self.cards.keys() != self._card_paths.keys():
            self._list_cards()
        if self._motions != self._motions_as_read:
            self._document("deck.toml")["motions"] = {
                motion: sorted(key for key in self._motions if self._motions[key] == motion)
                for motion in sorted(set(self._motions.values()))
            }
        files = self._files | dict(self._card_files())
        files |= {path: tomlkit.dumps(document).encode() for path, document in self._documents.items()}
        if self._earlier != self._earlier_as_read:
            files[earlier_file.NAME] = earlier_file.write(self._earlier).encode()
        return files

    def _card_files(self) -> Iterator[tuple[str, bytes | None]]:
        for key in sorted(self._card_paths.keys() | self.cards.keys()):
            picture, as_read, path = (
                self.cards.get(key),
                self._cards_as_read.get(key),
                self._card_paths.get(key),
            )
            name = f"pictures/{path.name}" if path else f"pictures/{key}.toml"
            if picture is None:
                # A card that could not be read is left for `lay_out`.
                if key not in self.automatic:
                    yield name, None
            elif picture != as_read and key in self.automatic:
                yield name, seal.sealed(picture_file.write(picture), _AUTOMATIC)
            elif picture != as_read:
                same_scene = path and as_read and picture.under == as_read.under
                text = (
                    picture_file.rewrite(read_text(path), picture)
                    if path and same_scene
                    else picture_file.write(picture)
                )
                yield name, text.encode()

    def _in_order(self) -> list[Item]:
        return [self.items[key] for key in sorted(self.items)]

    def _is_stock(self, key: str) -> bool:
        ours, theirs = ART / self._item_paths[key], self._folder / self._item_paths[key]
        return ours.is_file() and ours.read_bytes().split() == theirs.read_bytes().split()

    def _fill_up(self, templates: list[Picture], kept: Collection[Picture]) -> None:
        """Keep the fillers that edited cards need, and choose the rest to suit the scenes."""
        needed = {half.item for picture in kept for half in picture.halves}
        for key in sorted(self._fillers, key=lambda key: (self.items[key] in needed, key)):
            if (templates and self.items[key] not in needed) or len(self.items) > limits.ITEMS[-1]:
                self.forget_captions(key)
                self.drop_item(key)
        for item in dict.fromkeys([*item_choice.leading_items(templates), *_stock().items]):
            if len(self.items) < limits.ITEMS[0] and item.name not in self.items:
                self.items[item.name] = item
                self._fillers.add(item.name)
                self._motions |= {key: motion for key, motion in _stock().motions.items() if key == item.name}
                self._item_paths[item.name] = path = f"items/{item.name}.svg"
                self.write(path, (ART / path).read_bytes())
                for language, captions in _stock().item_names.items():
                    self._captions(language).setdefault(item.name, captions.get(item.name, item.name))

    def _replace_dropped(self, key: str) -> None:
        """Where a card shows an item that has gone, put the one that is on fewest cards."""
        for number, half in enumerate(self.cards[key].halves):
            if half.item not in self.items.values():
                halves, uses = list(self.cards[key].halves), balance.uses(list(self.cards.values()))
                absent = (item for item in self._in_order() if all(each.item is not item for each in halves))
                halves[number] = replace(half, item=min(absent, key=lambda item: uses[item.name]))
                self.cards[key] = replace(self.cards[key], halves=tuple(halves))

    def _bring_in(self, item: Item, kept: Collection[str]) -> None:
        """Put a newcomer on edited cards too, if the automatic ones are too few to give it its share."""
        if item.name in balance.uses(list(self._cards_as_read.values())):
            return
        for key in sorted(kept, key=lambda key: len(self.cards[key].halves)):
            uses, halves = balance.uses(list(self.cards.values())), self.cards[key].halves
            if uses[item.name] >= balance.use_limits(len(self.items), len(self.cards))[0]:
                return
            if all(half.item is not item for half in halves):
                stars = self.stars
                commonest = max(halves, key=lambda half: (half.item not in stars, uses[half.item.name]))
                self.cards[key] = (
                    layout.add_half(self.cards[key], item, halves.index(commonest)) or self.cards[key]
                )

    def _list_cards(self) -> None:
        """Bring deck.toml's worlds and first card into line. A new card joins its scene's world."""
        settings = self._document("deck.toml")
        worlds = {str(world["name"]): list(map(str, world["cards"])) for world in settings.get("worlds", [])}
        for world in _stock().worlds if worlds or not self._card_paths else ():
            scenes_here = [_stock().pictures[card].source.stem for card in world.cards]
            listed = {fold(card) for cards in worlds.values() for card in cards}
            if world.name in worlds or len(worlds) < limits.MOST_WORLDS:
                cards = worlds.setdefault(world.name, [])
                cards += [key for key in scenes_here if key in self.cards and key not in listed]
                del cards[limits.WORLD_CARDS[-1] :]
        worlds = {
            name: [card for card in cards if fold(card) in self.cards] for name, cards in worlds.items()
        }
        settings.pop("worlds", None)
        if not self._card_paths or fold(str(settings.get("first", ""))) not in (*self.cards, ""):
            order, stars = (
                [*(fold(card) for cards in worlds.values() for card in cards), *self.cards],
                self.stars,
            )
            settings["first"] = max(order, key=lambda key: self.cards[key].halves[0].item in stars)
        if listing := [{"name": name, "cards": cards} for name, cards in worlds.items() if cards]:
            settings["worlds"] = listing

    def _captions(self, language: str) -> Any:  # noqa: ANN401  a tomlkit table
        return self._document(f"text/{language}.toml").setdefault("items", {})

    def _document(self, name: str) -> tomlkit.TOMLDocument:
        """A file to change in place, so that what someone wrote in it stays."""
        if name not in self._documents:
            path = self._folder / name
            self._documents[name] = tomlkit.parse(
                read_text(path) if path.exists() else f"version = {toml_file.VERSION}\n"
            )
        return self._documents[name]


def _renamed(earlier: EarlierBuild, old_key: str, name: str) -> EarlierBuild:
    """An item that once had the new name was another thing, so it is forgotten."""
    renames = {fold(name): "", old_key: name}
    return replace(earlier, items=tuple(renames.get(fold(item), item) for item in earlier.items))
