"""`make bench-web`: frames a second while the mirror is dragged, and bytes fetched before the title."""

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
    const gaps = [];
    const start = await new Promise(requestAnimationFrame);
    let [last, scene, drawn] = [start, game.screen.scene, 0];
    while (last - start < 1000 * seconds) {
        const angle = Math.PI + (last - start) / 300;
        const clientX = box.left + scale * (middle[0] + radius * Math.cos(angle));
        const clientY = box.top + scale * (middle[1] + radius * Math.sin(angle));
        canvas.dispatchEvent(new PointerEvent("pointermove", {pointerId, clientX, clientY}));
        const now = await new Promise(requestAnimationFrame);
        gaps.push(now - last);
        drawn += game.screen.scene !== scene;
        [last, scene] = [now, game.screen.scene];
    }
    gaps.sort((one, other) => other - one);
    return {rate: 1000 * drawn / (last - start), worst: gaps[Math.floor(gaps.length / 100)]};
}"""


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
    for deed, slowdown in (("turning", SLOWDOWN), ("dragging", SLOWDOWN), ("dragging", 2), ("dragging", 1)):
        fingers.carry_to(102, 102)
        x, y, angle = fingers.look()["mirror"]
        tablet.touch(*((x, y) if deed == "dragging" else fingers.knob()))
        tablet.drag(*towards(x, y, 180, 60))
        tablet.devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        figures[deed, slowdown] = page.evaluate(_CIRCLE, [SECONDS, page.evaluate("() => finger"), (x, y), 60])
        tablet.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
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
            for (deed, slowdown), figure in figures.items():
                rate = f"{figure['rate']:.1f} frames a second, 99% within {figure['worst']:.0f} ms"
                print(f"  {deed}, CPU slowed {slowdown}x: {rate}")
            missed |= fetched > MOST_BYTES or figures["dragging", SLOWDOWN]["rate"] < FEWEST_FRAMES
    if missed:
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
