"""`deck sheet`: a page to draw half of something on. `cut/sheet.py` finds it again in a photo."""

import json
from pathlib import Path

import typst

from host_tools.deck.cut import sheet
from host_tools.deck.print.pdf import PAPERS, words_in
from host_tools.files import replace_file
from host_tools.packing.text import other_scripts


def write_sheet(out: Path, paper: str, language: str) -> None:
    replace_file(out, typeset(paper, language))
    print(f"Wrote {out}. Print one for each child; `halfseek deck add` takes photos of them.")


def typeset(paper: str, language: str = "en") -> bytes:
    data = {
        "paper": PAPERS[paper],
        "words": words_in(language).rules,
        "fonts": other_scripts.FAMILIES,
        "block": sheet.BLOCK,
        "field": sheet.FIELD,
        "mark": sheet.MARK,
        "marks": [{"at": at, "cells": sheet.mark_cells(number)} for number, at in enumerate(sheet.MARKS)],
    }
    pdf: bytes = typst.compile(
        Path(__file__).with_suffix(".typ"),
        font_paths=other_scripts.fonts(),
        sys_inputs={"sheet": json.dumps(data)},
    )
    return pdf
