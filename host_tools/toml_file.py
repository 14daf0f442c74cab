"""TOML as people save it, read so that every mistake is listed and none stops the reading."""

import difflib
import json
import tomllib
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import Any, TypeGuard

from host_tools.errors import UserError
from host_tools.files import read_text

VERSION = 1
MAX_NAME_LETTERS = 60


def fold(name: str) -> str:
    """The form in which names are compared. macOS stores "й" as two characters."""
    return unicodedata.normalize("NFC", name).strip().casefold()


def suggestion(word: str, known: Collection[str]) -> str:
    if close := difflib.get_close_matches(word, known, n=1):
        return f"Did you mean {close[0]!r}?"
    return f"Choose from: {', '.join(known)}." if known else "There are none yet."


class Table:
    """One TOML table. A getter that meets a mistake notes it and gives a harmless value."""

    def __init__(self, values: dict[str, Any], place: str, mistakes: list[str]) -> None:
        self.values = values
        self.place = place
        self.mistakes = mistakes
        self._misspelt: set[str] = set()

    def complain(self, message: str) -> None:
        self.mistakes.append(f"{self.place}: {message}")

    def allow(self, *keys: str) -> None:
        for key in self.values:
            if key not in keys:
                self.complain(f"there is no key {key!r}. {suggestion(key, keys)}")
                self._misspelt.update(difflib.get_close_matches(key, keys, n=1))

    def refuse(self, key: str, wanted: str) -> None:
        if key in self.values:
            self.complain(f"{key} is {repr(self.values[key])[:60]}. It must be {wanted}.")
        elif key not in self._misspelt:
            self.complain(f"{key} is missing. Add it: {wanted}.")

    def check_version(self) -> None:
        if self.values.get("version", VERSION) != VERSION:
            self.refuse("version", f"{VERSION}, the format that this release reads")

    def name(self, key: str, default: str | None = None) -> str:
        value = self.values.get(key, default)
        if isinstance(value, str) and 0 < len(value.strip()) <= MAX_NAME_LETTERS:
            return unicodedata.normalize("NFC", " ".join(value.split()))
        self.refuse(key, f"a name in quotes, of at most {MAX_NAME_LETTERS} letters")
        return ""

    def names(self, key: str, counts: range) -> list[str]:
        value = self.values.get(key)
        if not (isinstance(value, list) and all(isinstance(name, str) for name in value)):
            self.refuse(key, 'a list of names in quotes: ["one", "two"]')
            return []
        if len(value) not in counts:
            self.complain(f"{key} has {len(value)} names. Give it {counts[0]} to {counts[-1]}.")
            return []
        return value

    def number(self, key: str, low: float, high: float, default: float | None = None) -> float:
        value = self.values.get(key, default)
        if _is_number(value) and low <= value <= high:
            return float(value)
        self.refuse(key, f"a number from {low} to {high}")
        return low

    def numbers(self, key: str, counts: Collection[int], wanted: str) -> list[float]:
        value = self.values.get(key)
        if isinstance(value, list):
            flat = [number for part in value for number in (part if isinstance(part, list) else [part])]
            if len(flat) in counts and all(_is_number(number) for number in flat):
                return flat
        self.refuse(key, wanted)
        return [0] * min(counts)

    def tables(self, key: str, label: str) -> list["Table"]:
        value = self.values.get(key, [])
        if not (isinstance(value, list) and all(isinstance(part, dict) for part in value)):
            self.refuse(key, "a list of tables: [{ ... }, { ... }]")
            return []
        return [Table(part, f"{self.place}, {label} {n}", self.mistakes) for n, part in enumerate(value)]


def load(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise UserError(
            f"{path}: this is not valid TOML: {error}. Check the quotes, commas and brackets there."
        ) from None


def read(path: Path, mistakes: list[str]) -> Table | None:
    """As `load`, but a file that cannot be read is one more mistake."""
    try:
        return Table(load(path), str(path), mistakes)
    except UserError as error:
        mistakes.append(str(error))
        return None


def literal(value: object) -> str:
    """Strings, numbers, booleans and lists are written alike in JSON and TOML."""
    return json.dumps(value, ensure_ascii=False)


def _is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool) and -1e6 < value < 1e6
