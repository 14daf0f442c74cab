"""Pages that play together, through the relay and between tabs."""

from halfseek.game.table import HELPED
from host_tools.web import serve
from tests.support.browser import serving
from tests.support.fingers import Fingers
from tests.support.tablet import PHONE, Tablet

# Keeps each socket, so that a test can lose the network as a phone does: with no word to either side.
LOSSY = """
    window.lost = false;
    window.WebSocket = class extends WebSocket {
        constructor(address) {
            super(address);
            this.addEventListener("message", (event) => lost && event.stopImmediatePropagation());
        }
        send(frame) { if (!lost) super.send(frame); }
    };
"""
# Chromium under test never hides a page, so this does to it what hiding does.
HIDE = """() => {
    Object.defineProperty(document, "hidden", {value: true});
    window.requestAnimationFrame = () => 0;
    document.dispatchEvent(new Event("visibilitychange"));
}"""
SMALL = PHONE | {"viewport": {"width": 240, "height": 420}, "device_scale_factor": 0.5}


def sit_down(fingers, tile):
    fingers.go_home()
    fingers.choose("together")
    fingers.run_ticks(20)
    seen = fingers.wait_for(lambda seen: seen["tiles"][0].startswith(tile))
    fingers.choose(seen["tiles"][0])
    fingers.wait_for(lambda seen: "animal" in seen["tiles"])


def test_three_phones_finish_a_game_with_one_dropped_and_back(new_page, files):
    with serving(lambda app: serve.add_site(app, files), secret="sesame") as address:
        pages = [new_page(**SMALL, service_workers="block") for _ in range(3)]
        pages[2].add_init_script(LOSSY)
        tablets = [Tablet(page, address.url(), hurried=False) for page in pages]
        host, other, dropped = players = [Fingers(tablet, tablet.run_ticks) for tablet in tablets]
        for fingers in players:
            sit_down(fingers, "host" if fingers is host else "table")
        dropped.turn_to("mirror", HELPED)
        dropped.turn_to("target", 2)
        host.choose("go")
        seat = dropped.wait_for(lambda seen: seen.get("can_search"))["seat"]
        dropped.play_until(lambda seen: seen["scores"][seat] == 1)

        pages[2].evaluate("() => { lost = true; }")
        dropped.wait_for(lambda seen: seen["cover"] == "search")
        other.wait_for(lambda seen: seen["can_search"])
        pages[2].evaluate("() => { lost = false; }")
        dropped.wait_for(lambda seen: seen["can_search"])

        # A phone that sleeps for long has its page thrown away, and loads it again.
        tablets[2].reload()
        back = dropped.wait_for(lambda seen: seen.get("can_search"))
        assert (back["seat"], back["scores"][seat]) == (seat, 1)
        dropped.play_until(lambda seen: seen["screen"] == "result")
        assert [fingers.wait_for_screen("result")["winner"] for fingers in players] == [seat] * 3


def test_two_tabs_link_with_no_relay_and_only_a_linked_one_runs_while_hidden(new_page, host):
    first = new_page(**SMALL, service_workers="block")
    tablet = Tablet(first, host.url, hurried=False)
    hosting = Fingers(tablet, tablet.run_ticks)
    sit_down(hosting, "host")
    first.evaluate(HIDE)
    tablet = Tablet(first.context.new_page(), host.url, hurried=False)
    guest = Fingers(tablet, tablet.run_ticks)
    sit_down(guest, "table")
    first.keyboard.press("Space")
    guest.wait_for(lambda seen: seen.get("can_search"))
    assert hosting.look()["screen"] == "play"
    assert "relay" not in host.asked

    alone = Tablet(new_page(**SMALL), host.url)
    alone.page.evaluate(HIDE)
    alone.page.wait_for_timeout(200)
    alone.page.keyboard.press("Space")
    alone.page.wait_for_timeout(400)
    assert alone.observe()["screen"] == "title"
