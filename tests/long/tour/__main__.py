"""`make screens`: take the whole tour, keep its pictures under build/, and record them."""

import shutil
from itertools import product

from PIL import Image
from tqdm import tqdm

from tests.long.tour import guide, trips


def main() -> None:
    before = trips.recorded() if trips.HASHES.exists() else {}
    now: dict[str, str] = {}
    for_the_guide: dict[str, Image.Image] = {}
    shutil.rmtree(trips.OUT, ignore_errors=True)
    journeys = list(product(trips.TRIPS, trips.BOARDS, trips.LANGUAGES))
    for trip, board, language in tqdm(journeys, unit="trip", disable=None):
        stage = trips.take(trip, board, language)
        hashes = trips.hashes(trip, stage)
        for name, picture in zip(hashes, stage.pictures.values(), strict=True):
            trips.write_picture(name, picture)
        if (board, language) in trips.TESTED:
            now |= hashes
        if (board, language) == (guide.BOARD, guide.LANGUAGE):
            for_the_guide |= stage.pictures
    trips.HASHES.write_text("".join(f"{digest} {name}\n" for name, digest in sorted(now.items())))
    guide.draw(for_the_guide)
    changed = sorted(name for name in now if before.get(name) != now[name])
    print(
        *changed, f"{len(changed)} of {len(now)} recorded pictures changed. All are in {trips.OUT}.", sep="\n"
    )


if __name__ == "__main__":
    main()
