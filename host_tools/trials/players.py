"""People for the model's handhelds: they gather in a lobby, then play by what their own device shows."""

from collections.abc import Callable
from functools import partial

from halfseek.game import bots
from halfseek.game.dealer import Chance
from halfseek.game.table import NONE, PLAYING
from halfseek.link.lobby import Lobby
from halfseek.link.node import PENDING, Node
from host_tools.trials.world import Handheld, World

_PATIENCE_MS = 600_000


class NoGameError(Exception):
    """The link was too poor for the handhelds to gather."""


def gather(handhelds: list[Handheld], variant: int, rules: int, target: int = 10) -> Lobby:
    """Seat the handhelds in order, in the first one's lobby, as their owners would. Give that lobby."""
    world = handhelds[0].world
    lobbies = [Lobby(handheld.node) for handheld in handhelds]
    handhelds[0].act()
    lobbies[0].host(variant, rules)
    hosted = handhelds[0].node.table
    game = bytes(hosted.key)

    def seated(upto: int) -> bool:
        for handheld, lobby in zip(handhelds[1:upto], lobbies[1:], strict=False):
            offers = [offer for offer in lobby.offers if offer.key == game]
            if offers and not lobby.joining and not handheld.node.linked:
                lobby.join(offers[0])
        return len(hosted.seats) >= upto and all(each.node.linked for each in handhelds[:upto])

    def chosen() -> bool:
        for handheld, lobby in zip(handhelds, lobbies, strict=True):
            node = handheld.node
            if node.linked and node.outcome != PENDING and node.table.handicap[node.seat] != target:
                handheld.act()
                lobby.choose(node.table.animal[node.seat], node.table.side[node.seat], target, 0)
        return seated(len(handhelds)) and all(hosted.handicap[seat] == target for seat in hosted.seats)

    for upto in range(2, len(handhelds) + 1):
        _wait(world, partial(seated, upto))
    _wait(world, chosen)
    return lobbies[0]


def start(handhelds: list[Handheld], lobby: Lobby) -> None:
    """Deal, and wait until every handheld knows it."""
    handhelds[0].act()
    lobby.start()
    _wait(handhelds[0].world, lambda: all(each.node.table.in_game for each in handhelds))
    for handheld in handhelds:
        handheld.node.listen(None)


def _wait(world: World, done: Callable[[], bool]) -> None:
    if not world.run_until(done, _PATIENCE_MS, step_ms=20):
        raise NoGameError


class Player:
    """Presses keys every `pace_ms` or so, with a bot's judgement, until `resting` is set."""

    def __init__(self, handheld: Handheld, pace_ms: float, slips: int) -> None:
        self.handheld = handheld
        self.resting = False
        self._world = handheld.world
        self._pace_ms = pace_ms
        self._slips = slips
        self._chance = Chance(self._world.random.getrandbits(24))
        self._wait()

    def press(self, node: Node) -> None:
        table = node.table
        if table.phase == PLAYING:
            finds = table.finds(table.card[node.seat])
            item = finds[self._chance.below(len(finds))] if finds else NONE
            command = bots.decide(table, node.seat, item, self._chance, self._slips)
            if command:
                node.command(*command)

    def _wait(self) -> None:
        world = self._world
        world.schedule(world.now_ms + self._pace_ms * world.random.uniform(0.2, 1.8), self._turn)

    def _turn(self) -> None:
        if self.handheld.on and not self.resting:
            node = self.handheld.act()
            if node.linked and node.outcome != PENDING:
                self.press(node)
        self._wait()
