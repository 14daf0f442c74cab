"""Times a class's deck: `python -m tests.long.class_deck [PHOTOS]`. It needs Linux or macOS.

The photos are made up: standard items and crayon figures on grainy paper, as 12-megapixel JPEGs.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from host_tools.deck.read import source
from host_tools.paths import ART
from tests.deck.photos import crayon, photograph

PHONE = (4032, 3024)
KINDS = ("face", "stick man", "leaning", "tree", "tree house", "dog")


def timed(*words):
    started = time.monotonic()
    command = subprocess.Popen(
        [sys.executable, "-m", "host_tools", "deck", *words],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(command.pid, 0)
    if status:
        sys.exit(f"deck {words[0]} failed.")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(
        f"deck {words[0]}: {time.monotonic() - started:.0f} s by the clock, "
        f"{usage.ru_utime + usage.ru_stime:.0f} s of CPU, {megabytes:.0f} MB at most"
    )


def main(count):
    drawings = [*map(crayon, KINDS), *(item.whole() for item in source.load(ART)[0].items)]
    with tempfile.TemporaryDirectory() as scratch:
        photos, deck = Path(scratch, "photos"), Path(scratch, "deck")
        photos.mkdir()
        for number, drawing in enumerate(drawings[:count]):
            photo = photograph(drawing, number, tilt=number % 9 - 4, table=number % 2, size=(1008, 756))
            photo.resize(PHONE).save(photos / f"IMG_{number:04}.jpg", quality=92)
        timed("new", deck, "--from", photos)
        timed("build", deck, "--out", Path(scratch, "class.pack"))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30)
