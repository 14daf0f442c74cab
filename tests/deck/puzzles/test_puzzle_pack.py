"""The puzzles that ship, and proof that the build's proofs can fail."""

import shutil
from dataclasses import replace

import pytest

from halfseek.ui.puzzles.book import read_rules
from halfseek.ui.puzzles.mirror import FURTHEST, START
from host_tools.deck.puzzles import proofs
from host_tools.deck.puzzles.pack import PACK_PATH, build_puzzles, vectors
from host_tools.deck.puzzles.source import FOLDER, Puzzle, PuzzleSet, read_sets
from host_tools.errors import UserError
from host_tools.packing import container
from tests.deck.likeness import stale_entries

BALL = '<circle cx="50" cy="50" r="30" fill="#f0484a" stroke="#2b2140" stroke-width="3"/>'


@pytest.fixture(scope="module")
def sets():
    return {puzzle_set.name: puzzle_set for puzzle_set in read_sets()}


def with_puzzles(puzzle_set, *puzzles, **changes):
    return build_puzzles([replace(puzzle_set, puzzles=puzzles, **changes)])


def test_the_committed_pack_is_proved_and_fresh(sets):
    fresh = build_puzzles(list(sets.values()))
    assert stale_entries(container.read(PACK_PATH), fresh) == [], "Run `make assets`."
    assert PACK_PATH.stat().st_size < 72 * 1024
    rules = [read_rules(fresh.entries[f"puzzle/rules/{number}"]) for number in range(72)]
    assert [number // 6 for number, each in enumerate(rules) if not each.solutions] == [9, 10, 10, 11, 11]
    assert [each.turn for each in rules[::6]] == [0] * 4 + [90] * 3 + [45] * 5
    assert [number for number, each in enumerate(rules) if each.taught] == [0, 24, 42, 56]


def test_a_puzzle_that_teaches_a_turn_needs_that_turn():
    entries = container.read(PACK_PATH).entries
    quarter, eighth = (read_rules(entries[f"puzzle/rules/{number}"]) for number in (24, 42))
    assert all(angle != quarter.angle for angle, *_ in quarter.solutions)
    assert all(angle % 90 for angle, *_ in eighth.solutions)


def test_every_picture_in_the_pack_has_its_vector(sets):
    pictures = {name for name in container.read(PACK_PATH).entries if name.split("/")[1] not in "rules sets"}
    assert {name for name, _ in vectors(list(sets.values()))} == pictures


@pytest.mark.parametrize(("turn", "angles"), [(0, [180]), (90, range(0, 360, 90)), (45, range(0, 360, 45))])
def test_the_keys_reach_every_distance_at_just_the_sets_angles(turn, angles):
    poses = {(angle, distance) for angle in angles for distance in range(START, FURTHEST + 1)}
    assert proofs.reachable(180, turn) == poses


def test_every_pose_that_gives_the_picture_is_a_solution():
    pack = build_puzzles([PuzzleSet("ball", BALL, 90, (Puzzle("A ball", 0, 0),))])
    solutions = read_rules(pack.entries["puzzle/rules/0"]).solutions
    assert {(angle, 0) for angle in range(0, 360, 90)} <= {solution[:2] for solution in solutions}


def test_a_slant_is_refused_where_the_mirror_turns_by_quarters(sets):
    with pytest.raises(UserError, match="'Mended' cannot be made with the keys"):
        with_puzzles(sets["rocket"], sets["rocket"].puzzles[0], turn=90)


def test_a_target_that_is_called_impossible_and_is_not_is_refused():
    with pytest.raises(UserError, match="should be impossible"):
        build_puzzles([PuzzleSet("ball", BALL, 0, (Puzzle("Two balls", 0, -30, "turned"),))])


def test_two_targets_that_look_alike_are_refused(sets):
    with pytest.raises(UserError, match=r"'One' looks like .*'Other'"):
        with_puzzles(sets["dog"], Puzzle("One", 0, -13), Puzzle("Other", 0, -14), turn=0)


def test_a_puzzle_that_solves_itself_is_refused(sets):
    with pytest.raises(UserError, match="solved where the mirror starts"):
        with_puzzles(sets["moon"], Puzzle("Idle", 180, -47), turn=0)


def test_every_mistake_in_the_source_is_listed(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "puzzles")
    text = (folder / "puzzles.toml").read_text("utf-8")
    for right, wrong in [('"right"', '"rite"'), ("at = 30", "at = 300"), ("turn = 90", "turn = 7")]:
        text = text.replace(right, wrong, 1)
    (folder / "puzzles.toml").write_text(text.replace('"blue"', '"bleu"'), "utf-8")
    (folder / "cake.svg").unlink()
    with pytest.raises(UserError) as error:
        read_sets(folder)
    for complaint in ("puzzle 0: keep is 'rite'", "at is 300", "set 4: turn is 7", "bleu", "cake.svg"):
        assert complaint in str(error.value)
