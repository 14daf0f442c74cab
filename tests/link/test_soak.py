import pytest

from halfseek.game.table import Table
from halfseek.link.node import Node
from halfseek.link.referee import Referee
from host_tools.cli import main
from host_tools.trials import soak
from host_tools.trials.soak_seed import Trial
from tests.link.games import DECK


@pytest.mark.parametrize("first", range(0, 300, 100))
def test_the_soak_passes(first, capsys):
    assert main(["soak", "--first", str(first), "--seeds", "100"]) == 0
    assert capsys.readouterr().out.startswith("100 of 100 seeds passed")


def test_a_seed_replays_exactly():
    def outcome():
        trial = Trial(7, DECK)
        trial.run()
        return trial.story, [bytes(handheld.node.table.data) for handheld in trial.world.handhelds]

    assert outcome() == outcome()


def repeats_are_not_recognised(monkeypatch):
    submit = Referee.submit

    def forgetful(referee, seat, sequence, *rest):
        done = referee.table.sequence(seat)
        referee.table.set_sequence(seat, sequence - 1)
        submit(referee, seat, sequence, *rest)
        referee.table.set_sequence(seat, done)

    monkeypatch.setattr(Referee, "submit", forgetful)


def the_newest_referee_wins(monkeypatch):
    def rank(table):
        return table.round, table.term, table.referee, bytes(table.rank)

    monkeypatch.setattr(Table, "outranks", lambda table, other: rank(table) > rank(other))


def a_referee_never_steps_down(monkeypatch):
    hear = Node._hear_our_table
    monkeypatch.setattr(Node, "_hear_our_table", lambda node, frame: node.leading or hear(node, frame))


def penalty_cards_vanish(monkeypatch):
    def vanish(dealer, side, count):
        dealer.table.score[side] = 0

    monkeypatch.setattr("halfseek.game.dealer.Dealer.put_under_small_deck", vanish)


def the_checksum_is_not_checked(monkeypatch):
    monkeypatch.setattr("halfseek.link.cable.is_intact", lambda frame: len(frame) >= 16)


@pytest.mark.parametrize(
    ("plant", "finding"),
    [
        (repeats_are_not_recognised, "a command was applied twice"),
        (the_newest_referee_wins, "a finished round was resumed"),
        (a_referee_never_steps_down, "2 referees"),
        (penalty_cards_vanish, "a small card is not in exactly one place"),
        (the_checksum_is_not_checked, "a table that no referee sent"),
    ],
)
def test_the_soak_catches_a_bug_put_in_on_purpose(plant, finding, monkeypatch):
    plant(monkeypatch)
    assert any(finding in (soak.failure(seed, DECK) or "") for seed in range(300))


def test_a_failure_says_how_to_replay_it(monkeypatch, capsys):
    repeats_are_not_recognised(monkeypatch)
    assert main(["soak", "--first", "5", "--seeds", "3"]) == 1
    assert "--seeds 1" in capsys.readouterr().err
