"""The site in a page, with the moves of a simulated handheld: `observe`, `touch`, `drag`, `lift`."""

import json

PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}
TABLET = {
    "viewport": {"width": 1180, "height": 820},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
LAPTOP = {"viewport": {"width": 1366, "height": 700}}

_PATIENCE_MS = 60_000
_FRAMES = """async (count) => { while (count--) await new Promise(requestAnimationFrame); }"""


class Tablet:
    """Its touches go in by Chromium's own input, as a touch screen's do."""

    def __init__(self, page, url):
        self.page = page
        self.devtools = page.context.new_cdp_session(page)
        page.goto(url)
        self.wait_for_title()

    def wait_for_title(self):
        self.page.wait_for_selector("body[data-state=playing]", timeout=_PATIENCE_MS)

    def wait_until_sharp(self):
        self.page.wait_for_function(
            "() => performance.getEntriesByName('sharp').length", timeout=_PATIENCE_MS
        )

    def observe(self):
        return json.loads(self.page.evaluate("() => game.firmware.observe()"))

    def run_ticks(self, count):
        self.page.evaluate(_FRAMES, count)

    def touch(self, x, y):
        self._box = self.page.locator("#screen").bounding_box()
        self.fingers("touchStart", (x, y))
        self.run_ticks(2)

    def drag(self, x, y):
        self.fingers("touchMove", (x, y))

    def lift(self):
        self.fingers("touchEnd")
        self.run_ticks(8)

    def fingers(self, kind, *places):
        """All the fingers that are down, in the panel's pixels."""
        scale = self._box["height"] / 240
        points = [
            {"id": number, "x": self._box["x"] + (x + 0.5) * scale, "y": self._box["y"] + (y + 0.5) * scale}
            for number, (x, y) in enumerate(places)
        ]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
