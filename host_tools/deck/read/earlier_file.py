"""earlier.toml: the identities that a deck has had, newest first, each with its items' names."""

from collections.abc import Sequence
from pathlib import Path

from host_tools import toml_file
from host_tools.deck.model import EarlierBuild
from host_tools.packing.limits import ITEMS

NAME = "earlier.toml"
MOST_BUILDS = 12


def read(folder: Path, mistakes: list[str]) -> tuple[EarlierBuild, ...]:
    file = toml_file.read(folder / NAME, mistakes) if (folder / NAME).exists() else None
    if file is None:
        return ()
    file.allow("version", "builds")
    file.check_version()
    builds = []
    for table in file.tables("builds", "build")[:MOST_BUILDS]:
        table.allow("identity", "items")
        identity = table.values.get("identity")
        items = table.names("items", range(ITEMS[-1] + 1))
        if isinstance(identity, int) and 0 <= identity < 1 << 32:
            builds.append(EarlierBuild(identity, tuple(items)))
        else:
            table.refuse("identity", "eight hex digits, such as 0x1a2b3c4d")
    return tuple(builds)


def write(builds: Sequence[EarlierBuild]) -> str:
    """The text that `read` turns back into these builds."""
    text = f"# Lets an album won with an earlier build follow its items.\nversion = {toml_file.VERSION}\n"
    for build in builds[:MOST_BUILDS]:
        text += f"\n[[builds]]\nidentity = 0x{build.identity:08x}\nitems = {toml_file.literal(build.items)}\n"
    return text
