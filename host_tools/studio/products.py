"""What is made of a deck: its pack, its site and its PDF. Each is a job's work."""

import re
from pathlib import Path

from host_tools.deck import build, changes
from host_tools.deck.check import report
from host_tools.deck.model import Deck
from host_tools.deck.print import pdf
from host_tools.deck.read import source
from host_tools.errors import UserError
from host_tools.studio import view
from host_tools.studio.jobs import Job
from host_tools.web import site


class Products:
    def __init__(self, folder: Path) -> None:
        self.downloads: dict[str, tuple[str, bytes]] = {}
        """The name to save it under and its bytes, by the last part of its address."""
        self.site: dict[str, bytes] = {}
        self._folder = folder
        self._pack: tuple[str, Path] | None = None
        self._packed: Deck | None = None

    def pack(self, job: Job) -> Path:
        """Built again only if the deck has changed."""
        stamp = view.stamp_of(self._folder)
        if not (self._pack and self._pack[0] == stamp and self._pack[1].is_file()):
            job.report("Checking the cards", 0, 0)
            self._require_cards()
            path = changes.inside(self._folder, f"build/{_file_stem(self._folder.name)}.pack")
            self._packed, _ = build.write_pack(self._folder, path, job.report)
            self._pack = stamp, path
        return self._pack[1]

    def offer_pack(self, job: Job) -> None:
        pack = self.pack(job)
        self._offer(job, pack.name, pack.read_bytes())

    def offer_pdf(self, job: Job, options: pdf.Options) -> None:
        job.report("Checking the cards", 0, 0)
        self._require_cards()
        deck = report.playable(self._folder)
        job.report("Setting the pages", 0, 0)
        self._offer(job, f"{_file_stem(deck.name)}.pdf", pdf.typeset(deck, options))

    def offer_site(self, job: Job) -> None:
        pack = self.pack(job)
        job.report("Getting the game ready", 0, 0)
        files = site.files(pack, printable=False, sources=self._packed)
        # A copy kept for playing offline would go on showing the deck as it was.
        self.site = {name: data for name, data in files.items() if name != "offline.js"}
        job.report("", 0, 0)
        job.link = "play/"

    def _offer(self, job: Job, name: str, data: bytes) -> None:
        job.report("", 0, 0)
        kind = name.rpartition(".")[2]
        self.downloads[kind] = name, data
        job.link = f"downloads/{kind}"

    def _require_cards(self) -> None:
        if not source.picture_files(self._folder):
            raise UserError("The deck has no cards yet. Add a drawing first.")


def _file_stem(name: str) -> str:
    return "-".join(re.findall(r"\w+", name))[:40] or "deck"
