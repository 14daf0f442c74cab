"""`make bench-web`: frames a second while the mirror is dragged, and bytes fetched before the title."""

import json
import sys

from playwright.sync_api import sync_playwright

from halfseek.game.table import SLIDE
from host_tools.web import serve, site
from tests.support.browser import find_chromium, serving
from tests.support.fingers import Fingers, towards
from tests.support.tablet import PHONE, TABLET, Tablet

SLOWDOWN = 4
SECONDS = 4
FEWEST_FRAMES = 59  # a second; a display's 60 is seldom exact
MOST_BYTES = 1_500_000

# The finger that is down moves once a frame, so that Playwright's own round trips are not what is timed.
_CIRCLE = """async ([seconds, pointerId, middle, radius]) => {
    const canvas = document.querySelector("#screen");
    const box = canvas.getBoundingClientRect();
    const scale = box.height / 240;
    const {MIRROR} = await import(new URL("drawing/scene.js", location));
    const glass = () => game.screen.scene.entries.find((entry) => entry.kind === MIRROR).key;
    const frameAfterMove = (ms) => {
        const angle = Math.PI + ms / 300;
        const clientX = box.left + scale * (middle[0] + radius * Math.cos(angle));
        const clientY = box.top + scale * (middle[1] + radius * Math.sin(angle));
        canvas.dispatchEvent(new PointerEvent("pointermove", {pointerId, clientX, clientY}));
        return new Promise(requestAnimationFrame);
    };
    // A frame reaches the display a little after it is drawn, so the count starts with some on their way.
    let start;
    for (const ms of [-51, -34, -17]) start = await frameAfterMove(ms);
    performance.mark("circle");
    const gaps = [];
    let [last, before, drawn] = [start, glass(), 0];
    while (last - start < 1000 * seconds) {
        const now = await frameAfterMove(last - start);
        gaps.push(now - last);
        drawn += glass() !== before && !game.screen.painted;
        [last, before] = [now, glass()];
    }
    performance.mark("circle");
    gaps.sort((one, other) => other - one);
    return {drawn, seconds: (last - start) / 1000, worst: gaps[Math.floor(gaps.length / 100)]};
}"""
_TRACED = ["blink.user_timing", "disabled-by-default-display.framedisplayed"]


def circle(browser, tablet, middle):
    """A frame counts if the page drew the glass anew for it, and no more count than reached the display."""
    page = tablet.page
    browser.start_tracing(page=page, categories=_TRACED)
    tablet.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    seen = page.evaluate(_CIRCLE, [SECONDS, page.evaluate("() => finger"), middle, 60])
    tablet.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    events = json.loads(browser.stop_tracing())["traceEvents"]
    start, end = sorted(event["ts"] for event in events if event["name"] == "circle")
    displayed = sum(
        event["name"] == "Display::FrameDisplayed" and start < event["ts"] < end for event in events
    )
    return {"rate": min(seen["drawn"], displayed) / seen["seconds"], "worst": seen["worst"]}


def measure(browser, url, device):
    tablet = Tablet(browser.new_context(**device, service_workers="block").new_page(), url + "?seed=1")
    page = tablet.page
    fetched = tablet.bytes_before_title()
    tablet.wait_until_sharp()
    fingers = Fingers(tablet, tablet.run_ticks)
    fingers.go_home()
    fingers.choose("solo")
    fingers.turn_to("mirror", SLIDE)
    fingers.turn_to("rivals", 0)  # a rival's take can change the card under the finger
    fingers.choose("go")
    fingers.wait_for(lambda seen: seen.get("can_search"))
    page.evaluate("() => addEventListener('pointerdown', (event) => { window.finger = event.pointerId; })")
    figures = {}
    for deed in ("turning", "dragging"):
        fingers.carry_to(102, 102)
        x, y, angle = fingers.look()["mirror"]
        tablet.touch(*((x, y) if deed == "dragging" else fingers.knob()))
        tablet.drag(*towards(x, y, 180, 60))
        figures[deed] = circle(browser, tablet, (x, y))
        assert (fingers.look()["mirror"][2] != angle) == (deed == "turning"), f"it was not {deed}"
        tablet.lift()
    size = page.evaluate(
        "() => [document.querySelector('#screen').width, document.querySelector('#screen').height]"
    )
    page.context.close()
    return size, fetched, figures


def main():
    program = find_chromium()
    if not program:
        sys.exit("No browser: put chromium on the PATH, or name one in HALFSEEK_CHROMIUM.")
    files = site.files(printable=False)
    missed = False
    with serving(lambda app: serve.add_site(app, files)) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        print(f"Chromium {browser.version}")
        for name, device in (("phone", PHONE), ("tablet", TABLET)):
            (width, height), fetched, figures = measure(browser, address.url(), device)
            print(f"{name}, {width}x{height} px: {fetched:,} bytes before the title")
            for deed, figure in figures.items():
                rate = f"{figure['rate']:.1f} frames a second, 99% within {figure['worst']:.0f} ms"
                print(f"  {deed}, CPU slowed {SLOWDOWN}x: {rate}")
            missed |= fetched > MOST_BYTES or figures["dragging"]["rate"] < FEWEST_FRAMES
    if missed:
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
