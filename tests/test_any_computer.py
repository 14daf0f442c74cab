"""What differs from one computer to the next: code pages, and what make does with a value."""

import os
import shlex
import shutil
import subprocess
import sys

import pytest

from host_tools.paths import ROOT

needs_make = pytest.mark.skipif(os.name != "posix" or not shutil.which("make"), reason="needs make and sh")


@pytest.mark.parametrize("code_page", ["cp1252", "ascii"])
def test_a_name_that_the_code_page_lacks_is_printed_as_escapes(tmp_path, code_page):
    result = subprocess.run(
        [sys.executable, "-m", "host_tools", "deck", "export", "--out", tmp_path / "кот"],
        env=os.environ | {"PYTHONIOENCODING": code_page},
        capture_output=True,
    )
    assert result.returncode == 0, result.stderr
    assert rb"\u043a\u043e\u0442" in result.stdout


@needs_make
@pytest.mark.parametrize("in_the_environment", [False, True])
@pytest.mark.parametrize("value", ["cost$5.pack", "$(shell touch ran)", 'it\'s `touch ran`, $(x # \\ "ok"'])
def test_a_value_given_to_make_stays_text(tmp_path, value, in_the_environment):
    show = tmp_path / "show"
    show.write_text('#!/bin/sh\nprintf "%s\\n" "$@" "$MICROPYTHON_UF2"\n')
    show.chmod(0o755)
    values = dict.fromkeys(("DECK", "OUT", "MICROPYTHON_UF2"), value)
    words = [] if in_the_environment else [f"{name}={value}" for name in values]
    printed = subprocess.check_output(
        [
            "make",
            "-sf",
            ROOT / "Makefile",
            "-o",
            ".venv/ready",
            "uf2",
            f"HALFSEEK={shlex.quote(str(show))}",
            *words,
        ],
        cwd=tmp_path,
        env={"PATH": os.environ["PATH"]} | (values if in_the_environment else {}),
    )
    assert printed.decode().splitlines() == ["uf2", "--deck", value, "--out", value, value]
    assert not (tmp_path / "ran").exists()
