"""This firmware plays with the released one, which comes out of git's history."""

import io
import random
import subprocess
import tarfile

import pytest

from halfseek.game.table import FINISHED, HELPED, PLAYING
from host_tools.device import install
from host_tools.paths import ROOT
from host_tools.sim.driver.menus import WAYS
from tests.support.stage import RADIO_BOARD

RELEASE = "57a5d8fcefe0820cf2e975d862da2cade405b924"
SETTINGS = {"taught": 1, "mirror": HELPED, "target": 2}  # As positions, these are their own values.


@pytest.fixture(scope="module")
def release():
    """Its firmware and its packs, by their paths in the repository."""
    try:
        words = ["git", "archive", RELEASE, "firmware/halfseek", "firmware/main.py", "assets_packed"]
        archive = subprocess.run(words, cwd=ROOT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("The released firmware is not in this clone's history. Run `git fetch --unshallow`.")
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        return {member.name: tar.extractfile(member).read() for member in tar if member.isfile()}


class OldHands:
    """The released screens cannot be observed, so this reads their fields, which will never change."""

    def __init__(self, hands, release):
        self.handheld = handheld = hands.handheld
        self.press, self.wait = hands.press, hands.wait
        handheld.power_off()
        for path in handheld.files():
            if path.endswith(".py"):
                handheld.write_file(path, None)
        for path, content in release.items():
            if path.startswith("firmware/"):
                handheld.write_file(path.removeprefix("firmware/"), content)
        handheld.write_file(
            install.DECK_PACK.replace("deck.pack", "ui.pack"), release["assets_packed/ui.pack"]
        )
        handheld.power_on()
        hands.simulator.run_ticks(2, handheld)
        assert "halfseek.link.hearing" in handheld.modules, "this is not the released firmware"
        handheld.app.saves.settings.update(SETTINGS)

    @property
    def screen(self):
        return type(self.handheld.app.screen).__name__.lower()

    @property
    def table(self):
        return self.handheld.app.node.table

    def open_lobby(self):
        """In company, the cursor starts on playing together."""
        self.wait(500)
        self.press("a", "a")
        self.wait(400)

    def take(self):
        app, table = self.handheld.app, self.table
        chance = random.Random(1)
        score = table.score[app.node.seat]
        for _ in range(300):
            mirror, card = app.screen.mirror, table.card[app.node.seat]
            on_a_find = mirror and table.halves(card)[mirror.half] in table.finds(card)
            self.press("a" if on_a_find else chance.choice(WAYS))
            self.wait(300 if on_a_find else 0)
            if table.score[app.node.seat] > score:
                return
        raise AssertionError("The keys found nothing.")


@pytest.fixture
def seat_them(stage, release, tmp_path):
    def seat(link, new_hosts, latecomers=0):
        deck = tmp_path / "deck.pack"
        deck.write_bytes(release["assets_packed/deck-204.pack"])
        boards = [stage.board, stage.board] + [RADIO_BOARD] * latecomers
        new, other, *late = stage.together(boards, link=link, deck=deck)
        old = OldHands(other, release)
        new.go_home(mirror=HELPED, target=2)
        new.open_lobby()
        old.open_lobby()
        host, guest = (new, old) if new_hosts else (old, new)
        for player in (host, guest, host):  # lay a table, join it, go
            player.press("a")
            player.wait(500)
        new.wait_for_card()
        assert (new.app.node.leading, new.table.people()) == (new_hosts, [0, 1])
        return new, old, *late

    return seat


def play_to_the_result(loser, winner, new):
    for player in (loser, winner, winner):
        player.take()
        player.wait(1500)
    new.wait_for(lambda: loser.screen == winner.screen == "result")
    assert (new.table.phase, loser.table.body) == (FINISHED, winner.table.body)


@pytest.mark.parametrize("link", ["uart", "espnow"])
@pytest.mark.parametrize("new_hosts", [True, False], ids=["this one referees", "the released one referees"])
def test_this_firmware_and_the_released_one_finish_a_game_and_deal_again(seat_them, link, new_hosts):
    new, old = seat_them(link, new_hosts)
    play_to_the_result(*((new, old) if new_hosts else (old, new)), new)
    assert sorted(new.look()["scores"]) == [1, 2]
    new.wait(1000)
    new.press("a"), old.press("a")
    new.wait_for_card()
    assert (old.screen, old.table.body) == ("play", new.table.body)


@pytest.mark.parametrize("new_hosts", [True, False], ids=["this one referees", "the released one referees"])
def test_a_released_follower_takes_a_latecomer_and_a_released_referee_is_named_as_the_reason_not_to(
    stage, seat_them, new_hosts
):
    new, old, late = seat_them("espnow", new_hosts, latecomers=1)
    late.go_home()
    late.open_lobby()
    late.join()
    play_to_the_result(old, new, new)
    new.wait(1000)
    new.press("a"), old.press("a")
    new.wait_for_card()
    new.wait(300)
    assert (new.phase, old.screen, old.table.body) == (PLAYING, "play", new.table.body)
    assert (late.screen, old.table.seats) == (("play", [0, 1, 2]) if new_hosts else ("lobby", [0, 1]))
    assert ("other-version/96" in stage.asked) == (not new_hosts)
