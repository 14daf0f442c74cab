import json
from itertools import pairwise

import pytest

from halfseek.game.table import Table
from host_tools.cli import main
from host_tools.trials import options

KEYS = ["game", "event", "player", "item", "market", "small_deck", "large", "side", "won", "winner"]


def selfplay(capsys, words):
    assert main(["selfplay", *words.split()]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("link", ["", "--link uart --loss 0.2", "--link espnow --loss 0.6"])
@pytest.mark.parametrize(("variant", "players"), [(1, 1), (1, 4), (2, 2), (3, 5)])
def test_each_line_is_one_change_of_the_table(capsys, variant, players, link):
    lines = selfplay(capsys, f"--variant {variant} --players {players} --seed 3 --mistakes 0.2 {link}")
    if link:
        end = lines.pop()
        assert (end["event"], len(end["views"])) == ("end", players)
    assert lines[0]["event"] == "deal"
    assert [line["winner"] is None for line in lines] == [True] * (len(lines) - 1) + [False]
    for before, line in pairwise(lines):
        assert list(line) == KEYS
        assert sorted(line["market"] + line["small_deck"] + sum(line["won"], [])) == list(range(64))  # noqa: RUF017
        won = before["won"]
        if line["event"] == "take":
            assert line["item"] in before["market"]
            won[line["side"][line["player"]]].append(line["item"])
        elif line["event"] == "mistake":
            del won[line["side"][line["player"]]][-1:]
        else:
            assert line["large"] != before["large"]
        assert [sorted(cards) for cards in line["won"]] == [sorted(cards) for cards in won]


@pytest.mark.parametrize("link", ["", "--link espnow"])
def test_with_fair_everyone_always_has_a_find(capsys, link):
    halves = Table(options.load_deck().index).halves

    def always_a_find(words):
        lines = [line for line in selfplay(capsys, f"--players 4 {link} {words}") if "large" in line]
        return all(set(halves(card)) & set(line["market"]) for line in lines for card in line["large"])

    assert (always_a_find("--fair"), always_a_find("")) == (True, False)


def test_a_seed_gives_the_same_games_and_another_seed_gives_others(capsys):
    lines = selfplay(capsys, "--seed 1 --games 3 --mistakes 0")
    assert lines == selfplay(capsys, "--seed 1 --games 3 --mistakes 0")
    assert lines != selfplay(capsys, "--seed -1 --games 3 --mistakes 0")
    assert [line["game"] for line in lines if line["event"] == "deal"] == [0, 1, 2]
    assert all(line["event"] != "mistake" for line in lines)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("selfplay --players 7", "--players"),
        ("selfplay --variant 3 --players 2", "two teams"),
        ("selfplay --mistakes 1", "--mistakes"),
        ("selfplay --mistakes nan", "--mistakes"),
        ("selfplay --games 0", "--games"),
        ("selfplay --loss 0.1", "--link"),
        ("selfplay --link uart --loss 1", "--loss"),
        ("selfplay --deck nowhere.pack", "no pack"),
        ("selfplay --board nothing", "no board"),
        ("soak --seeds 0", "--seeds"),
        ("soak --first -1", "--first"),
    ],
)
def test_a_mistake_gets_a_plain_message(capsys, words, cause):
    assert main(words.split()) == 1
    assert cause in capsys.readouterr().err
