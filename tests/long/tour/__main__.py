"""`make screens`: take the whole tour, keep its pictures under build/, and record them."""

import os
import shutil
from itertools import product

from PIL import Image
from tqdm.contrib.concurrent import process_map

from tests.long.tour import guide, trips


def _take(journey):
    stage = trips.take(*journey)
    hashes = trips.hashes(journey[0], stage)
    for name, picture in zip(hashes, stage.pictures.values(), strict=True):
        trips.write_picture(name, picture)
    return hashes, stage.pictures


def main() -> None:
    before = trips.recorded() if trips.HASHES.exists() else {}
    now: dict[str, str] = {}
    for_the_guide: dict[str, Image.Image] = {}
    shutil.rmtree(trips.OUT, ignore_errors=True)
    journeys = list(product(trips.TRIPS, trips.BOARDS, trips.LANGUAGES))
    taken = process_map(_take, journeys, unit="trip", disable=None, max_workers=os.cpu_count())
    for (_, board, language), (hashes, pictures) in zip(journeys, taken, strict=True):
        if (board, language) in trips.TESTED:
            now |= hashes
        if (board, language) == (guide.BOARD, guide.LANGUAGE):
            for_the_guide |= pictures
    trips.HASHES.write_text("".join(f"{digest} {name}\n" for name, digest in sorted(now.items())))
    guide.draw(for_the_guide)
    changed = sorted(name for name in now if before.get(name) != now[name])
    print(
        *changed, f"{len(changed)} of {len(now)} recorded pictures changed. All are in {trips.OUT}.", sep="\n"
    )


if __name__ == "__main__":
    main()
