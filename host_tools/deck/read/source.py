"""A deck's folder: `load` reads it all, or some of its pictures, and lists every mistake."""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from host_tools import toml_file
from host_tools.deck import changes
from host_tools.deck.model import Deck, Item
from host_tools.deck.read import artwork, earlier_file, picture_file
from host_tools.errors import UserError
from host_tools.files import is_litter
from host_tools.packing.deck_pack import World
from host_tools.packing.limits import ITEMS, MOST_WORLDS, WORLD_CARDS
from host_tools.packing.motions import NAMES as MOTIONS
from host_tools.toml_file import MAX_NAME_LETTERS, Table, fold

DRAWINGS = "drawings"
"""A deck has this folder once `folder/` has edited it."""


def load(folder: Path, only: Sequence[str] = ()) -> tuple[Deck, list[str]]:
    """What could be read, and the mistakes. With `only`, files that those pictures lack are left alone."""
    require_deck(folder)
    changes.finish(folder)
    mistakes: list[str] = []
    name = folder.resolve().name
    files = picture_files(folder, mistakes)
    if settings := toml_file.read(folder / "deck.toml", mistakes):
        settings.allow("version", "name", "first", "worlds", "motions")
        settings.check_version()
        name = settings.name("name", plain_name(name))
        if "first" in settings.values and (first := fold(settings.name("first"))):
            if first in files:
                files = {first: files[first]} | files
            else:
                settings.complain(
                    f"first: there is no picture {first!r}. {toml_file.suggestion(first, files)}"
                )
    worlds = _worlds(settings, list(files)) if settings else ()
    palette = _palette(folder / "palette.toml", mistakes)
    item_paths = item_files(folder, mistakes)
    shelf = _Shelf(item_paths, mistakes)
    if only:
        files = _chosen(files, only, folder / "pictures", mistakes)
    pictures = [picture_file.read(path, shelf.find, palette, mistakes) for path in files.values()]
    items = shelf.items(used_only=bool(only))
    item_names = {} if only else _item_names(folder / "text", mistakes)
    deck = Deck(
        name, items, tuple(filter(None, pictures)), item_names, earlier=earlier_file.read(folder, mistakes)
    )
    deck = replace(deck, motions=_motions(settings, item_paths) if settings else {})
    # Worlds give cards by number, so they mean nothing unless every card is there.
    return (replace(deck, worlds=worlds) if all(pictures) and not only else deck), mistakes


def require_deck(folder: Path) -> None:
    if not (folder / "deck.toml").is_file():
        raise UserError(f"{folder} is not a deck: it has no deck.toml. `halfseek deck new DIR` starts one.")


def item_files(folder: Path, mistakes: list[str] | None = None) -> dict[str, Path]:
    return files_by_name(folder / "items", artwork.SUFFIXES, [] if mistakes is None else mistakes)


def picture_files(folder: Path, mistakes: list[str] | None = None) -> dict[str, Path]:
    return files_by_name(folder / "pictures", (".toml",), [] if mistakes is None else mistakes)


def files_by_name(folder: Path, suffixes: Collection[str], mistakes: list[str]) -> dict[str, Path]:
    """The wanted files by folded name, in order, without the litter that systems leave."""
    found: dict[str, Path] = {}
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if path.suffix.lower() not in suffixes or is_litter(path) or not path.is_file():
            continue
        first = found.setdefault(fold(name_of(path)), path)
        if first != path:
            mistakes.append(f"{path}: {first.name} has the same name. Rename or remove one.")
    return dict(sorted(found.items()))


def name_of(path: Path) -> str:
    return plain_name(path.stem)


def plain_name(text: str) -> str:
    # A name in a legacy encoding reaches us with surrogates, which no UTF-8 file can hold.
    letters = (letter if letter.isprintable() else " " for letter in unicodedata.normalize("NFC", text))
    return " ".join("".join(letters).split())[:MAX_NAME_LETTERS].strip() or "unnamed"


class _Shelf:
    """The items' files. Each is read once, when it is first wanted."""

    def __init__(self, files: dict[str, Path], mistakes: list[str]) -> None:
        self._files = files
        self._mistakes = mistakes
        self._read: dict[str, Item | None] = {}

    def find(self, half: Table) -> Item | None:
        name = half.name("item")
        if fold(name) in self._files:
            half.place += f" ({name})"
            return self._item(fold(name))
        if name:
            half.complain(f"there is no item {name!r}. {toml_file.suggestion(fold(name), self._files)}")
        return None

    def items(self, used_only: bool) -> tuple[Item, ...]:
        keys = [key for key in self._files if key in self._read or not used_only]
        return tuple(filter(None, map(self._item, keys)))

    def _item(self, key: str) -> Item | None:
        if key not in self._read:
            path = self._files[key]
            self._read[key] = None
            try:
                art = artwork.read(path)
                self._read[key] = Item(name_of(path), art.image, art.vector)
            except UserError as error:
                self._mistakes.append(f"{path}: {error}")
        return self._read[key]


def _chosen(
    files: dict[str, Path], only: Sequence[str], folder: Path, mistakes: list[str]
) -> dict[str, Path]:
    keys = [fold(Path(name).name).removesuffix(".toml") for name in only]
    for key in keys:
        if key not in files:
            mistakes.append(f"{folder}: there is no picture {key!r}. {toml_file.suggestion(key, files)}")
    return {key: files[key] for key in keys if key in files}


def _worlds(settings: Table, pictures: list[str]) -> tuple[World, ...]:
    tables = settings.tables("worlds", "world")
    if len(tables) > MOST_WORLDS:
        settings.complain(f"it has {len(tables)} worlds, and a deck has at most {MOST_WORLDS}. Join some.")
    worlds: list[World] = []
    homes: dict[str, str] = {}
    for table in tables:
        table.allow("name", "cards")
        name = table.name("name")
        if name and fold(name) in (fold(world.name) for world in worlds):
            table.complain(f"another world is called {name!r}. Rename one.")
        cards = []
        for card in map(fold, table.names("cards", WORLD_CARDS)):
            if card not in pictures:
                table.complain(f"there is no picture {card!r}. {toml_file.suggestion(card, pictures)}")
            elif card in homes:
                table.complain(f"{card!r} is already in the world {homes[card]!r}. List it once.")
            else:
                homes[card] = name
                cards.append(pictures.index(card))
        worlds.append(World(name, tuple(cards)))
    return tuple(worlds)


def _motions(settings: Table, items: Collection[str]) -> dict[str, str]:
    values = settings.values.get("motions", {})
    if not isinstance(values, dict):
        settings.refuse("motions", "a table: [motions]")
        return {}
    table = Table(values, f"{settings.place}, [motions]", settings.mistakes)
    table.allow(*MOTIONS)
    chosen: dict[str, str] = {}
    for motion in filter(values.__contains__, MOTIONS):
        for item in map(fold, table.names(motion, range(ITEMS[-1] + 1))):
            if item not in items:
                table.complain(f"there is no item {item!r}. {toml_file.suggestion(item, items)}")
            elif chosen.setdefault(item, motion) != motion:
                table.complain(f"{item!r} is under both {chosen[item]} and {motion}. List it once.")
    return chosen


def _palette(path: Path, mistakes: list[str]) -> dict[str, str]:
    """Colours by name. Tables only group them."""
    palette: dict[str, str] = {}
    table = toml_file.read(path, mistakes) if path.exists() else None
    if table is None:
        return palette
    table.check_version()
    for key, value in table.values.items():
        for name, colour in value.items() if isinstance(value, dict) else [(key, value)]:
            if isinstance(colour, str) and picture_file.HEX_COLOUR.fullmatch(colour):
                palette[fold(name)] = colour
            elif name != "version":
                table.complain(f'{name} is {colour!r}. It must be a colour, such as "#d8f0fa".')
    return palette


def _item_names(folder: Path, mistakes: list[str]) -> dict[str, dict[str, str]]:
    languages = {}
    for language, path in files_by_name(folder, (".toml",), mistakes).items():
        if table := toml_file.read(path, mistakes):
            values = table.values.get("items", {})
            if isinstance(values, dict):
                names = Table(values, f"{path}, [items]", mistakes)
                languages[language] = {fold(key): names.name(key) for key in values}
            else:
                table.refuse("items", "a table: [items]")
    return languages
