"""A device's `open` and `os` under CPython. As on littlefs, a write counts only once it is flushed."""

import errno
import io
import stat
from collections.abc import Callable
from pathlib import PurePosixPath
from types import SimpleNamespace
from typing import IO, Any

from host_tools.device.images.stock import PICOS
from host_tools.device.install import BLOCK_BYTES, BLOCKS_A_FOLDER
from host_tools.sim.runtimes import Files

_BLOCKS = PICOS["pico"].blocks


class Flash:
    def __init__(self, files: Files) -> None:
        self.files = dict(files)
        self._folders = {"."} | {str(folder) for path in files for folder in PurePosixPath(path).parents}

    def open(self, path: str, mode: str = "r") -> IO[Any]:
        path = _clean(path)
        if path in self._folders:
            raise OSError(errno.EISDIR, "EISDIR")
        file: io.BytesIO
        if "r" in mode:
            file = io.BytesIO(self._content(path))
        else:
            self._require_parent(path)
            before = self.files.setdefault(path, b"")
            file = _Unflushed(lambda content: self.files.__setitem__(path, content))
            file.write(before if "a" in mode else b"")
        return file if "b" in mode else io.TextIOWrapper(file, "utf-8", newline="")

    def os_module(self, random_byte: Callable[[], int]) -> SimpleNamespace:
        return SimpleNamespace(
            listdir=self._listdir,
            mkdir=self._mkdir,
            remove=self._remove,
            rename=self._rename,
            stat=self._stat,
            statvfs=self._statvfs,
            urandom=lambda count: bytes(random_byte() for _ in range(count)),
        )

    def _listdir(self, folder: str = ".") -> list[str]:
        folder = _clean(folder)
        if folder not in self._folders:
            raise OSError(errno.ENOENT, "ENOENT")
        paths = map(PurePosixPath, (self._folders - {"."}) | set(self.files))
        return sorted(path.name for path in paths if str(path.parent) == folder)

    def _mkdir(self, path: str) -> None:
        path = _clean(path)
        self._require_parent(path)
        if path in self._folders or path in self.files:
            raise OSError(errno.EEXIST, "EEXIST")
        self._folders.add(path)

    def _remove(self, path: str) -> None:
        self._content(_clean(path))
        del self.files[_clean(path)]

    def _rename(self, old: str, new: str) -> None:
        content = self._content(_clean(old))
        self._require_parent(_clean(new))
        self._remove(old)
        self.files[_clean(new)] = content

    def _stat(self, path: str) -> tuple[int, ...]:
        path = _clean(path)
        kind, size = (stat.S_IFDIR, 0) if path in self._folders else (stat.S_IFREG, len(self._content(path)))
        return (kind, 0, 0, 0, 0, 0, size, 0, 0, 0)

    def _statvfs(self, _path: str) -> tuple[int, ...]:
        in_files = sum(-(-len(data) // BLOCK_BYTES) for data in self.files.values())
        free = max(_BLOCKS - in_files - BLOCKS_A_FOLDER * len(self._folders), 0)
        return (BLOCK_BYTES, BLOCK_BYTES, _BLOCKS, free, free, 0, 0, 0, 0, 255)

    def _content(self, path: str) -> bytes:
        if path not in self.files:
            raise OSError(errno.ENOENT, "ENOENT")
        return self.files[path]

    def _require_parent(self, path: str) -> None:
        if str(PurePosixPath(path).parent) not in self._folders:
            raise OSError(errno.ENOENT, "ENOENT")


class _Unflushed(io.BytesIO):
    def __init__(self, commit: Callable[[bytes], None]) -> None:
        super().__init__()
        self._commit = commit

    def flush(self) -> None:
        self._commit(self.getvalue())

    def close(self) -> None:
        if not self.closed:
            self.flush()
        super().close()

    def __del__(self) -> None:
        """Forgetting to close a file loses what was written to it."""


def _clean(path: str) -> str:
    return str(PurePosixPath(path.lstrip("/")))
