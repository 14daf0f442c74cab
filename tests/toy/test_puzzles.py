"""The mirror puzzles, as a child meets them."""

from pathlib import Path

import numpy as np
import pytest

from halfseek.ui.puzzles.book import TARGET_HEIGHT, TARGET_WIDTH
from host_tools.deck.puzzles import pictures, proofs
from host_tools.deck.puzzles.source import read_sets
from host_tools.device.install import SAVES_FOLDER
from tests.long.puzzles import finish_sets
from tests.support import puzzles

SAMPLE = Path(__file__).parent / "samples/puzzles-v1/puzzles.1"
A_BLUE_TWIN = 56  # the first that cannot be made


@pytest.fixture
def open_puzzle(switch_on):
    def open_puzzle(number, **options):
        toy = switch_on(**options)
        toy.go_home()
        puzzles.open_puzzle(toy, number)
        toy.wait(600)
        return toy

    return open_puzzle


def slide_to(toy, distance):
    """For a mirror that keeps the right side."""
    while (ahead := distance - toy.look()["distance"]) != 0:
        toy.handheld.perform([("right" if ahead > 0 else "left",), ()])


@pytest.mark.parametrize(("board", "sets"), [("waveshare-1.3", [0, 11]), ("picopad", [5, 9])])
def test_a_driver_finishes_sets_and_a_power_cut_keeps_them(micropython_program, board, sets):
    assert finish_sets(board, sets) == [6 * number + index for number in sets for index in range(6)]


@pytest.mark.parametrize(("board", "number"), [("waveshare-1.3", 3), ("waveshare-1.3", 46), ("picopad", 32)])
def test_the_panel_of_a_solved_puzzle_shows_the_whole_target(open_puzzle, board, number):
    toy = open_puzzle(number, board=board)
    puzzles.solve(toy)
    toy.wait(1000)
    size, panel = toy.app.scene.store.card_size, toy.handheld.screenshot()
    panel.paste("white", (panel.width - TARGET_WIDTH, 240 - TARGET_HEIGHT, *panel.size))
    puzzle_set = read_sets()[number // 6]
    target = pictures.target(puzzle_set, puzzle_set.puzzles[number % 6])
    wanted = proofs.look(pictures.on_paper(target.draw(round(max(target.box[2:])))))
    assert proofs.difference(wanted, proofs.look(panel.crop((0, 0, size, size)))) < proofs.SAME


def test_a_near_miss_settles_and_a_wider_one_does_not(open_puzzle):
    toy = open_puzzle(0)
    _, distance, least, _ = puzzles.rules(0).solutions[0]
    slide_to(toy, least - 1)
    toy.wait(1000)
    assert (toy.look()["distance"], toy.look()["done"]) == (least - 1, False)
    slide_to(toy, least)
    toy.wait(500)
    assert (toy.look()["distance"], toy.look()["done"]) == (distance, True)


def test_sliding_past_the_answer_does_not_solve_it(open_puzzle):
    toy = open_puzzle(0)
    toy.handheld.press("right", 4000)
    toy.wait(500)
    assert not toy.look()["done"]


def test_saying_that_it_cannot_be_made_is_the_answer_only_where_that_is_true(open_puzzle):
    toy = open_puzzle(A_BLUE_TWIN - 1)
    toy.press("a")
    assert (toy.look()["done"], toy.look()["hint"]) == (False, True)
    puzzles.solve(toy)
    toy.wait(600)
    toy.press("a", "a")
    assert (toy.look()["puzzle"], toy.look()["done"]) == (A_BLUE_TWIN, False), "one press too many"
    toy.wait(600)
    toy.press("a")
    assert toy.look()["done"]


def test_a_new_idea_is_shown_at_once_and_any_other_hint_waits(open_puzzle):
    toy = open_puzzle(0)
    toy.wait(1000)
    assert toy.look()["hint"]
    puzzles.solve(toy)
    puzzles.go_on(toy)
    toy.wait(19_000)
    assert not toy.look()["hint"]
    toy.wait(1500)
    assert toy.look()["hint"]


def test_finishing_a_set_out_of_order_leads_on_to_the_next_drawing(open_puzzle, save_file):
    toy = open_puzzle(2, files=save_file("puzzles", bytes((1, 0b111011))))
    puzzles.solve(toy)
    puzzles.go_on(toy)
    assert toy.look()["chosen"] == "set1"


def test_the_fullest_page_stays_on_the_shelf_and_off_the_drawing(open_puzzle):
    doubtful = [number for number in puzzles.all_numbers() if puzzles.rules(number).doubtful]
    possible = [number for number in doubtful if puzzles.rules(number).solutions]
    toy = open_puzzle(max(possible, key=lambda number: len(puzzles.entries()[f"puzzle/target/{number}"])))
    toy.app.saves.failed = True  # which adds its sign
    toy.press("a", "y")
    store = toy.app.scene.store
    assert toy.look()["hint"] and store.card is not None
    assert store.top + 1024 < store.card_at, "with room for the largest target of any set"


def test_a_card_is_fetched_again_after_a_puzzle(switch_on):
    toy = switch_on()
    toy.go_home()
    toy.choose("free")
    toy.wait(300)
    before = toy.handheld.pixels()
    toy.press("b")
    puzzles.open_puzzle(toy, 0)
    toy.press("b", "b", "b")
    toy.choose("free")
    toy.wait(300)
    assert np.array_equal(before[:200, :200], toy.handheld.pixels()[:200, :200])


def test_a_save_of_version_1_opens(switch_on):
    toy = switch_on(files={f"{SAVES_FOLDER}/puzzles.1": SAMPLE.read_bytes()})
    toy.go_home()
    toy.choose("puzzles")
    assert (toy.look()["solved"], toy.look()["chosen"]) == ([0, 1, 2, 3, 4, 5, 7, 71], "set1")


def test_a_later_releases_save_is_not_misread_or_written_over(open_puzzle, save_file):
    later = save_file("puzzles", b"\x02" + b"\xff" * 12)
    toy = open_puzzle(0, files=later)
    puzzles.solve(toy)
    toy.wait(6000)
    assert {path: data for path, data in toy.saves().items() if "puzzles" in path} == later
    toy.press("b")
    assert toy.look()["solved"] == []
