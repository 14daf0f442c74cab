"""Which languages a device gets. The committed `ui.pack` has them all, and flash is scarce.

A wish is a code, a language's file or "all". Only a file needs the art tools.
"""

import functools
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from host_tools.errors import UserError, art_tools_missing
from host_tools.files import read_text
from host_tools.packing import container
from host_tools.paths import PACKED
from host_tools.toml_file import fold

ALL = "all"
SETTING = "languages"
"""The key of `device.json` that holds the wishes."""


@dataclass(frozen=True, eq=False)
class Languages:
    codes: tuple[str, ...]
    """A new device starts in the first."""
    _interface: container.Pack
    _from_files: Mapping[str, bytes]

    @functools.cached_property
    def interface_file(self) -> bytes:
        """`ui.pack` as a device holds it."""
        every = self._interface.entries
        entries = {
            name: every[name] for name in every if not name.startswith(("text/", "name/", "on-request"))
        }
        keys = [name.removeprefix("text/en/") for name in every if name.startswith("text/en/")]
        for code in self.codes:
            for key in keys:
                name = f"text/{code}/{key}"
                entries[name] = self._from_files.get(name) or every.get(name) or every[f"text/en/{key}"]
        entries["languages"] = " ".join(self.codes).encode()
        return container.encode(container.Pack(self._interface.identity, entries))

    def naming(self, deck: container.Pack) -> container.Pack:
        """The deck with its items named in these languages, and in English, which the firmware falls back on.

        A file that was asked for has the first word, then the deck, then our own languages.
        """
        entries = {name: data for name, data in deck.entries.items() if not self._leaves_out(name)}
        for code in self.codes:
            for number, item in enumerate(json.loads(deck.entries["about"])["items"]):
                by_name, by_number = f"name/{code}/{fold(str(item))}", f"name/{code}/{number}"
                own = self._from_files.get(by_name) or entries.get(by_number)
                if sprite := own or self._interface.entries.get(by_name):
                    entries[by_number] = sprite
        return container.Pack(deck.identity, entries)

    def loses_names(self, deck: container.Pack) -> bool:
        """Whether `naming` leaves out a translation that only this deck has."""
        ours = set(self._interface.entries.values())
        return any(self._leaves_out(name) and data not in ours for name, data in deck.entries.items())

    def _leaves_out(self, deck_entry: str) -> bool:
        return deck_entry.startswith("name/") and deck_entry.split("/")[1] not in ("en", *self.codes)


def choose(wishes: Sequence[str] = ()) -> Languages:
    """With no wishes, every language that is not marked `on-request`."""
    # A file's text is part of the cache's key, so that an edit is seen.
    return _choose(tuple((wish, read_text(Path(wish)) if is_file(wish) else "") for wish in wishes))


def of_settings(settings: Mapping[str, object]) -> Languages:
    wishes = settings.get(SETTING)
    return choose([str(wish) for wish in wishes] if isinstance(wishes, list) else ())


def is_file(wish: str) -> bool:
    return wish.lower().endswith(".toml")


def code_of(wish: str) -> str:
    return Path(wish).stem if is_file(wish) else wish


@functools.lru_cache(maxsize=8)
def _choose(wishes: tuple[tuple[str, str], ...]) -> Languages:
    interface = container.read(PACKED / "ui.pack")
    known = interface.entries["languages"].decode().split()
    on_request = interface.entries["on-request"].decode().split()
    codes = [] if wishes else [code for code in known if code not in on_request]
    from_files: dict[str, bytes] = {}
    for wish, _ in wishes:
        if is_file(wish):
            from_files |= _pack_file(Path(wish))
        elif wish not in (ALL, *known):
            raise UserError(
                f"There is no language {wish!r}. Choose from: {', '.join(known)}, or name a language's file."
            )
        codes += known if wish == ALL else [code_of(wish)]
    return Languages(tuple(dict.fromkeys(codes)), interface, from_files)


def _pack_file(path: Path) -> dict[str, bytes]:
    try:
        from host_tools.packing.text.languages import pack_file
    except ModuleNotFoundError as error:
        raise art_tools_missing("A language's file", error) from None
    return pack_file(path)
