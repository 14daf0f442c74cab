"""`deck sheet`: a page to draw half of something on. `cut/sheet.py` finds it again in a photo."""

import json
from pathlib import Path

import typst

from host_tools.deck.cut import sheet
from host_tools.deck.print.pdf import PAPERS
from host_tools.files import replace_file
from host_tools.packing.text.font import FONT_PATH

WORDS = {
    "task": "Draw half of something against this line",
    "hint": "Stand a mirror on the line to see all of it.",
    "name": "Name",
    "photo": "Photograph the whole sheet, with its four corner marks.",
}


def write_sheet(out: Path, paper: str) -> None:
    replace_file(out, typeset(paper))
    print(f"Wrote {out}. Print one for each child; `halfseek deck add` takes photos of them.")


def typeset(paper: str, words: dict[str, str] = WORDS) -> bytes:
    data = {
        "paper": PAPERS[paper],
        "words": words,
        "block": sheet.BLOCK,
        "field": sheet.FIELD,
        "mark": sheet.MARK,
        "marks": [{"at": at, "cells": sheet.mark_cells(number)} for number, at in enumerate(sheet.MARKS)],
    }
    pdf: bytes = typst.compile(
        Path(__file__).with_suffix(".typ"),
        font_paths=[FONT_PATH.parent],
        ignore_system_fonts=True,
        sys_inputs={"sheet": json.dumps(data)},
    )
    return pdf
