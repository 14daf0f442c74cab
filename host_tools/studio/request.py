"""A request's values, read as strictly as a deck's files are."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from host_tools.errors import UserError
from host_tools.toml_file import Table


@contextmanager
def checked(values: object) -> Iterator[Table]:
    """Any mistake that was met in reading the table is raised at the end."""
    if not isinstance(values, dict):
        raise UserError("The request must be a JSON object.")
    table = Table(values, "The request", [])
    yield table
    if table.mistakes:
        raise UserError("\n".join(table.mistakes))


def one_of(table: Table, key: str, choices: Collection[str]) -> str:
    value = table.values.get(key)
    if isinstance(value, str) and value in choices:
        return value
    table.refuse(key, f"one of: {', '.join(map(repr, choices))}")
    return ""
