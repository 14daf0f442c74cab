"""A first line that tells a file as we wrote it from one that someone has edited since."""

import zlib


def sealed(text: str, note: str) -> bytes:
    return f"# {note} [{zlib.crc32(text.encode()):08x}]\n{text}".encode()


def is_intact(text: str) -> bool:
    first, _, rest = text.partition("\n")
    return first.startswith("#") and first.endswith(f"[{zlib.crc32(rest.encode()):08x}]")


def unsealed(text: str) -> str:
    return text.partition("\n")[2] if is_intact(text) else text
