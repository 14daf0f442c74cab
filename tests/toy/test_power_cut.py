"""The power fails at every program and erase of a save, on MicroPython's own littlefs."""

import json
import subprocess
from pathlib import Path

from host_tools.paths import FIRMWARE


def test_the_old_save_or_the_new_survives_a_cut_at_any_write(micropython_program):
    trial = Path(__file__).with_name("cut_flash.py")
    ran = subprocess.run(
        [micropython_program, "-X", "heapsize=8M", trial, FIRMWARE], capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    seen = json.loads(ran.stdout.splitlines()[-1])  # each save that was cut short says so first
    # The trial is only worth something if it met every kind of moment.
    assert min(seen[kind] for kind in ("programs", "erases", "old", "new")) > 20
