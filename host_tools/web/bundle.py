"""Several files as one, deflated: a line of JSON that gives each one's size, and then their bytes."""

import json
import zlib
from collections.abc import Mapping


def encode(files: Mapping[str, bytes]) -> bytes:
    sizes = json.dumps({name: len(data) for name, data in files.items()})
    return zlib.compress(b"".join((sizes.encode(), b"\n", *files.values())), 9)


def decode(data: bytes) -> dict[str, bytes]:
    sizes, _, rest = zlib.decompress(data).partition(b"\n")
    files = {}
    for name, size in json.loads(sizes).items():
        files[name], rest = rest[:size], rest[size:]
    return files
