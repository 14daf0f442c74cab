"""`deck export` may replace an earlier export, and nothing else."""

import json
from pathlib import Path

import pytest

SMALL_DECK = Path(__file__).parents[1] / "packing" / "samples" / "deck-v1.pack"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("release_1", [False, True])
def test_it_replaces_the_whole_of_an_earlier_export_and_leaves_the_rest(halfseek, tmp_path, release_1):
    assert halfseek("deck", "export", "--out", tmp_path)[0] == 0
    if release_1:
        index = json.loads((tmp_path / "deck.json").read_bytes())
        (tmp_path / "deck.json").write_text(
            json.dumps({key: index[key] for key in ("version", "size", "items", "cards")})
        )
    (tmp_path / "cards" / "mine.png").write_text("precious")
    assert halfseek("deck", "export", "--out", tmp_path, "--deck", SMALL_DECK)[0] == 0
    assert sorted(path.stem for path in (tmp_path / "cards").iterdir()) == [
        *(f"{n:02}" for n in range(12)),
        "mine",
    ]


@pytest.mark.parametrize("exported", [False, True])
@pytest.mark.parametrize("name", ["deck.json", "cards/03.png", "items/00.png"])
def test_a_file_of_ones_own_stops_it(halfseek, tmp_path, name, exported):
    command = ("deck", "export", "--out", tmp_path, "--deck", SMALL_DECK)
    if exported:
        halfseek(*command)
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text('{"version": 1, "cards": ["my own"]}')
    before = contents(tmp_path)
    status, printed = halfseek(*command)
    assert (status, contents(tmp_path)) == (1, before)
    assert f"{tmp_path / name} is not as an earlier export left it" in printed


def test_it_does_not_write_through_a_link(halfseek, tmp_path):
    (tmp_path / "deck.json").symlink_to(tmp_path / "elsewhere")
    assert halfseek("deck", "export", "--out", tmp_path, "--deck", SMALL_DECK)[0] == 1
    assert not (tmp_path / "elsewhere").exists()
