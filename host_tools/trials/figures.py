"""The figures in `docs/link.md` and `docs/rules.md`: `python -m host_tools.trials.figures`.

All times are simulated. The tests call the same functions with fewer trials.
"""

import statistics
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from halfseek.game.bots import SLIPS_PER_THOUSAND
from halfseek.game.table import (
    AWAY,
    BEAT_MS,
    CUT_EDGE,
    FAIR_DEAL,
    FINISHED,
    HANDICAP,
    OWN_CARD,
    PLAYING,
    SHARED_CARD,
    SLIDE,
    TAKE,
    Table,
)
from halfseek.link import local
from halfseek.link.local import Player
from halfseek.link.node import FINE, PENDING, Node
from host_tools.trials import options, players, selfplay
from host_tools.trials.world import Deck, Handheld, World

MEDIA = ("ring", "radio", "bridges", "mixed")
_BRIDGED = {"radio": (), "bridges": range(6), "mixed": (1, 3, 5)}
_LINKED_FOR_MS = 5000


def connect(medium: str, deck: Deck, seed: int, count: int = 6, *, eager: bool = False) -> World:
    world = World(seed, eager=eager)
    return world.ring(count, deck) if medium == "ring" else world.radio(count, deck, _BRIDGED[medium])


def linked_game(medium: str, deck: Deck, seed: int, count: int = 6, variant: int = OWN_CARD) -> World:
    """Handhelds that have played Fair deal for five seconds, with no press yet."""
    world = connect(medium, deck, seed, count)
    players.start(world.handhelds, players.gather(world.handhelds, variant, FAIR_DEAL))
    world.run(_LINKED_FOR_MS)
    return world


def claim_a_find(handheld: Handheld, item: int | None = None) -> None:
    node = handheld.act()
    card = node.table.card[node.seat]
    item = node.table.finds(card)[0] if item is None else item
    node.claim(card, node.table.halves(card).index(item), CUT_EDGE, item, node.now_ms)


def first_times(world: World, test: Callable[[Node], bool], limit_ms: float) -> list[float]:
    """How long each handheld takes to pass a test, or infinity."""
    start_ms = world.now_ms
    times = dict.fromkeys([handheld for handheld in world.handhelds if handheld.on], float("inf"))

    def note(handheld: Handheld) -> None:
        if test(handheld.node):
            times[handheld] = min(times[handheld], world.now_ms - start_ms)

    for handheld in times:
        handheld.on_change = note
    world.run_until(lambda: max(times.values()) < float("inf"), limit_ms)
    for handheld in times:
        handheld.on_change = None
    return list(times.values())


def claim_to_last_screen_ms(medium: str, deck: Deck, seed: int) -> list[float]:
    """One figure for a claim from each seat."""
    world = linked_game(medium, deck, seed)
    world.eager = True
    times = []
    for handheld in world.handhelds:
        world.run(world.random.uniform(200, 300))
        moves = handheld.node.table.moves
        claim_a_find(handheld)
        times.append(max(first_times(world, partial(_has_moved_on, moves), 1000)))
    return times


def _has_moved_on(moves: int, node: Node) -> bool:
    return node.table.moves > moves


def earlier_press_wins(medium: str, deck: Deck, seed: int, gap_ms: float) -> list[bool]:
    """One race for each other seat, in which seat `seed` % 6 presses `gap_ms` later."""
    world = linked_game(medium, deck, seed, variant=SHARED_CARD)
    world.eager = True
    late = world.handhelds[seed % 6]
    results = []
    for early in world.handhelds:
        if early is not late:
            world.run(world.random.uniform(100, 200))
            item = early.node.table.finds(early.node.table.card[0])[0]
            claim_a_find(early, item)
            world.run(gap_ms)
            claim_a_find(late, item)
            world.run(300)
            results.append(early.node.outcome == TAKE and late.node.outcome not in (TAKE, PENDING))
    return results


def turn_spread_ms(medium: str, deck: Deck, seed: int) -> float:
    """From the first handheld that turns its card to the last."""
    world = connect(medium, deck, seed)
    lobby = players.gather(world.handhelds, OWN_CARD, 0)
    world.run(_LINKED_FOR_MS)
    world.eager = True
    players.start(world.handhelds, lobby)
    times = first_times(world, lambda node: node.table.phase == PLAYING, 2000)
    return max(times) - min(times)


def back_in_seat_ms(medium: str, deck: Deck, seed: int, count: int = 6) -> float:
    """From the boot of seat `seed` % `count`, which was off for up to four seconds."""
    world = linked_game(medium, deck, seed, count)
    handheld = world.handhelds[seed % count]
    claim_a_find(handheld)
    world.run(300)
    handheld.switch_off()
    world.run(world.random.choice((0, world.random.uniform(0, 4000))))
    handheld.switch_on()
    start_ms = world.now_ms
    node = handheld.node
    back = world.run_until(lambda: node.seat == handheld.number and node.table.score[node.seat], 10_000, 10)
    return world.now_ms - start_ms if back else float("inf")


def play_on_ms(medium: str, deck: Deck, seed: int, count: int = 6) -> float:
    """From switching off seat `seed` % `count` until the rest know it, and have all seen a new take."""
    world = linked_game(medium, deck, seed, count)
    gone = world.handhelds[seed % count]
    rest = [handheld for handheld in world.handhelds if handheld is not gone]
    gone.switch_off()
    start_ms = world.now_ms
    claim_a_find(rest[-1])

    def playing_on(node: Node) -> bool:
        table = node.table
        return bool(node.status == FINE and table.score[rest[-1].number] and table.flags[gone.number] & AWAY)

    on = world.run_until(lambda: all(playing_on(handheld.node) for handheld in rest), 10_000, 10)
    return world.now_ms - start_ms if on else float("inf")


def bot_game(deck: Deck, seed: int, variant: int, rules: int, bots: Sequence[tuple[int, int]]) -> Node:
    """Play bots, each a speed and a target, to the end. The node's `now_ms` is the game's length."""
    node = Node(bytes(4), 0, deck.identity, deck.index, seed)
    seats = [Player(speed, seat, seat % 2, target, SLIDE) for seat, (speed, target) in enumerate(bots)]
    local.start(node, variant, rules, seats)
    node.poll(0)
    while node.table.phase != FINISHED:
        node.poll(node.now_ms + BEAT_MS)
    return node


def slow_bots_share(deck: Deck, variant: int, targets: tuple[int, int], games: int) -> float:
    """How often the slowest bot beats one three times as fast, with a target for each."""
    rules = FAIR_DEAL | HANDICAP
    nodes = (
        bot_game(deck, seed, variant, rules, ((1, targets[0]), (2, targets[1]))) for seed in range(games)
    )
    return statistics.mean(node.table.winner == 0 for node in nodes)


def seconds_a_card(deck: Deck, speed: int, games: int) -> float:
    """A lone bot's time for each card that it keeps, its mistakes included."""
    nodes = (bot_game(deck, seed, OWN_CARD, FAIR_DEAL, ((speed, 10),)) for seed in range(games))
    return statistics.mean(node.now_ms for node in nodes) / 10_000


def giveaways(deck: Deck, count: int, rules: int, games: int) -> tuple[float, float]:
    """How often the small card dealt after a take is a find for the taker, and how often their only one."""
    halves = Table(deck.index).halves
    a_find, the_only_find = [], []
    for seed in range(games):
        for before, line in pairwise(selfplay.play(deck, OWN_CARD, count, seed, SLIPS_PER_THOUSAND, rules)):
            dealt = set(line["market"]) - set(before["market"])
            if line["event"] == "take" and dealt:
                finds = set(line["market"]) & set(halves(line["large"][line["player"]]))
                a_find.append(dealt <= finds)
                the_only_find.append(dealt == finds)
    return statistics.mean(a_find), statistics.mean(the_only_find)


def main() -> None:
    deck = options.load_deck()
    seeds = range(60)
    for medium in MEDIA:
        claims = [time for seed in seeds for time in claim_to_last_screen_ms(medium, deck, seed)]
        print(f"{medium}: a claim reaches the last screen in {statistics.median(claims):.0f} ms", end="")
        print(f" (median of {len(claims)}), {max(claims):.0f} ms at worst")
        for gap_ms in (20, 5):
            races = [won for seed in seeds for won in earlier_press_wins(medium, deck, seed, gap_ms)]
            print(f"  a press {gap_ms} ms earlier wins {sum(races)} of {len(races)} races")
        measures: dict[str, Callable[[str, Deck, int], float]] = {
            "the cards turn within": turn_spread_ms,
            "a restarted handheld is seated within": back_in_seat_ms,
        }
        if medium != "ring":
            measures["after a switch-off the rest play on within"] = play_on_ms
        for text, measure in measures.items():
            worst = max(measure(medium, deck, seed) for seed in seeds)
            print(f"  {text} {worst:.0f} ms (worst of {len(seeds)})")
    for name, rules in (("Classic", 0), ("Fair deal", FAIR_DEAL)):
        for count in (2, 4):
            a_find, the_only_find = giveaways(deck, count, rules, 300)
            print(f"{name}, {count} players: the card just dealt is a find for the taker", end="")
            print(f" after {a_find:.0%} of takes, and their only find after {the_only_find:.0%} (300 games)")
    for speed in (1, 2, 3):
        print(f"bot {speed}: {seconds_a_card(deck, speed, 200):.1f} s a card")
    for variant in (OWN_CARD, SHARED_CARD):
        for targets in ((3, 9), (3, 10), (4, 10)):
            share = slow_bots_share(deck, variant, targets, 1000)
            print(f"variant {variant}, targets {targets}: the slower bot wins {share:.0%} of 1,000 games")


if __name__ == "__main__":
    main()
