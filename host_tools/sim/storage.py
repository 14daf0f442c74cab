"""Keeps a handheld's saves in a folder of the host's, from one run of the simulator to the next."""

from pathlib import Path

from host_tools.device.install import SAVES_FOLDER
from host_tools.errors import UserError
from host_tools.sim.runtimes import Files

_LARGEST_SAVE_BYTES = 64 << 10


class Storage:
    def __init__(self, root: Path, number: int) -> None:
        self._folder = root / f"handheld-{number}"
        if root.exists() and not root.is_dir():
            raise UserError(f"{root} is a file. --storage needs a folder, which it makes if need be.")
        self._folder.mkdir(parents=True, exist_ok=True)
        self.saves: Files = {}
        for path in sorted(self._folder.iterdir()):
            if path.is_file():
                if path.stat().st_size > _LARGEST_SAVE_BYTES:
                    raise UserError(f"{path} is too large to be a save (over 64 KiB). Move it elsewhere.")
                self.saves[f"{SAVES_FOLDER}/{path.name}"] = path.read_bytes()

    def keep(self, files: Files) -> None:
        saves = {path: content for path, content in files.items() if path.startswith(f"{SAVES_FOLDER}/")}
        for path, content in saves.items():
            if content != self.saves.get(path):
                draft = self._folder.with_suffix(".part")
                draft.write_bytes(content)
                draft.replace(self._folder / Path(path).name)
        for path in self.saves.keys() - saves.keys():
            (self._folder / Path(path).name).unlink(missing_ok=True)
        self.saves = saves
