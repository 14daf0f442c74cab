"""Runs on the unix port: saves again and again, and replays each save with the power cut part way."""

import json
import os
import random
import sys

import vfs

sys.path.insert(0, sys.argv[1])

from halfseek.saves import Saves

BLOCK_BYTES = 4096
BLOCKS = 12
SAVES = 300  # enough for the serial number to wrap
ERASED = b"\xff" * BLOCK_BYTES
# How far the fatal write gets: not begun, part done, done with weak bits, or whole.
TEARS = ("none", "part", "weak", "whole")


class Flash:
    """NOR flash. After the write numbered `fatal`, nothing reaches it."""

    def __init__(self, content, fatal=-1, tear=None):
        self.content = bytearray(content)
        self.writes = []
        self._fatal, self._tear = fatal, tear

    def readblocks(self, block, buffer, offset=0):
        start = block * BLOCK_BYTES + offset
        buffer[:] = memoryview(self.content)[start : start + len(buffer)]

    def writeblocks(self, block, buffer, offset=0):
        return self._write("programs", block * BLOCK_BYTES + offset, buffer)

    def ioctl(self, operation, block):
        if operation == 6:
            return self._write("erases", block * BLOCK_BYTES, ERASED)
        return {4: BLOCKS, 5: BLOCK_BYTES}.get(operation, 0)

    def _write(self, kind, start, new):
        number = len(self.writes)
        self.writes.append(kind)
        old = self.content[start : start + len(new)]
        assert kind == "erases" or old == ERASED[: len(old)] or 0 <= self._fatal < number, "not erased"
        if not 0 <= self._fatal <= number:
            self.content[start : start + len(new)] = new
            return 0
        if number == self._fatal and self._tear != "none":
            new = bytearray(new)
            if self._tear == "part":
                new = new[: random.randrange(1, len(new))]
            elif self._tear == "weak":
                for _ in range(32):
                    at = random.randrange(len(new))
                    new[at] ^= (new[at] ^ old[at]) & random.getrandbits(8)
            self.content[start : start + len(new)] = new
        return -5  # EIO, so that the program winds down without touching the flash again


def power_on(flash):
    """Mount as the rp2 port does. Where this fails, a real board would format its flash."""
    vfs.umount("/")
    vfs.mount(vfs.VfsLfs2(flash, progsize=256), "/")
    os.chdir("/")
    return Saves(1)


def state(saves):
    return saves.settings["target"], (saves.album(), saves.game)


def write(flash, wanted):
    saves = power_on(flash)
    saves.settings["target"], (album, saves.game) = wanted
    for item in album:
        saves.add_to_album(item)
    saves.write()


def main():
    random.seed(1)
    flash = Flash(ERASED * BLOCKS)
    vfs.VfsLfs2.mkfs(flash, progsize=256)
    seen = {"saves": SAVES, "programs": 0, "erases": 0, "old": 0, "new": 0}
    old = state(power_on(flash))
    for number in range(SAVES):
        game = bytes(random.getrandbits(8) for _ in range(250 if number % 12 else 0))
        new = 1 + number // 10 % 10, (list(range(1 + number // 5)), game)
        before, flash = flash.content, Flash(flash.content)
        write(flash, new)
        assert state(power_on(flash)) == new
        for fatal, kind in enumerate(flash.writes):
            seen[kind] += 1
            for tear in TEARS:
                cut = Flash(before, fatal, tear)
                write(cut, new)
                restarted = Flash(cut.content)
                found = state(power_on(restarted))
                assert all(found[part] in (old[part], new[part]) for part in range(2)), (number, fatal, tear)
                seen["new" if found == new else "old"] += 1
                write(restarted, new)
                assert state(power_on(restarted)) == new, "it cannot save after the cut"
        old = new
    print(json.dumps(seen))


main()
