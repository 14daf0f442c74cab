"""The device's half of `halfseek flash`. The host runs it at the raw REPL; it is never stored.

The host calls one function at a time, and reads the result as JSON. A file arrives on the console
as base64, not as bytes: so Ctrl-C stays on, and a device whose cable was pulled in the middle of
a file still answers the next host.
"""

import binascii
import gc
import hashlib
import os
import sys

_FOLDER = 0x4000


def heap_bytes() -> int:
    """The whole heap, which depends on the build and not on what has run."""
    return gc.mem_free() + gc.mem_alloc()


def describe(folders: "list[str] | None") -> "tuple[int, int, dict[str, int]]":
    """The bytes in a block, the free blocks, and the size of each file (-1 for a folder).

    It looks inside the named folders of the root, or else inside all that are on the flash itself.
    """
    os.chdir("/")
    sizes = {}
    waiting = [""]
    while waiting:
        folder = waiting.pop()
        for entry in os.ilistdir("/" + folder):
            path = folder + entry[0]
            sizes[path] = -1 if entry[1] & _FOLDER else entry[-1]
            is_mounted = len(entry) < 4  # an SD card, say, has no size in the list
            wanted = not is_mounted if folders is None else folder or path in folders
            if entry[1] & _FOLDER and wanted:
                waiting.append(path + "/")
    status = os.statvfs("/")
    return status[0], status[3], sizes


def digests(paths: "list[str]") -> "list[str]":
    found = []
    block = memoryview(bytearray(4096))
    for path in paths:
        digest = hashlib.sha256()
        with open(path, "rb") as file:
            while count := file.readinto(block):
                digest.update(block[:count])
                # JSON ignores the space, and the host learns that the device is alive.
                sys.stdout.write(" ")
        found.append(binascii.hexlify(digest.digest()).decode())
    return found


def read(path: str, start: int, count: int) -> str:
    with open(path, "rb") as file:
        file.seek(start)
        return binascii.b2a_base64(file.read(count)).decode()


def receive(path: str, temporary: str, size: int, chunk_bytes: int, digest: str) -> bool:
    """Store a file, asking for each chunk with a tab. `path` changes only if all of it reads back."""
    text = memoryview(bytearray(chunk_bytes * 4 // 3))
    with open(temporary, "wb") as file:
        for start in range(0, size, chunk_bytes):
            chunk = text[: (min(chunk_bytes, size - start) + 2) // 3 * 4]
            sys.stdout.write("\t")
            sys.stdin.buffer.readinto(chunk)  # type: ignore[attr-defined]
            file.write(binascii.a2b_base64(chunk))  # type: ignore[arg-type]
    if digests([temporary]) != [digest]:
        os.remove(temporary)
        return False
    os.rename(temporary, path)
    return True


def copy(source: str, temporary: str, path: str) -> None:
    with open(source, "rb") as original, open(temporary, "wb") as file:
        while block := original.read(1024):
            file.write(block)
            sys.stdout.write(" ")
    os.rename(temporary, path)


def arrange(old_files: "list[str]", old_folders: "list[str]", new_folders: "list[str]") -> None:
    for change, paths in ((os.remove, old_files), (os.rmdir, old_folders), (os.mkdir, new_folders)):
        for path in paths:
            change(path)
            sys.stdout.write(" ")
