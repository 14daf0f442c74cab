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

_PATIENCE_MS = 120_000
_TICKS = """async (count) => {
    await new Promise(requestAnimationFrame);
    while (--count > 0) game.firmware.tick(0);
}"""
_REAL_TICKS = """async (count) => {
    const end = game.handheld.ticks + count;
    while (game.handheld.ticks < end) await new Promise((resolve) => setTimeout(resolve, 16));
}"""
_BYTES_BEFORE_TITLE = """() => {
    const [title] = performance.getEntriesByName("title");
    const early = performance.getEntries().filter((entry) => entry.startTime < title.startTime);
    const fetched = early.filter((entry) => entry.name.startsWith("http"));
    return fetched.reduce((sum, entry) => sum + entry.encodedBodySize, 0);
}"""


class Tablet:
    """Its touches go in by Chromium's own input, as a touch screen's do."""

    def __init__(self, page, url, hurried=True):
        """A `hurried` page is given extra ticks instead of being waited for. A linked one cannot be."""
        self.page = page
        self._hurried = hurried
        self.devtools = page.context.new_cdp_session(page)
        page.goto(url)
        self.wait_for_title()

    def reload(self):
        self.page.reload()
        self.wait_for_title()

    def back(self):
        self.page.touchscreen.tap(36, 36)
        self.run_ticks(4)

    def wait_for_title(self):
        self.page.wait_for_selector("body[data-state=playing]", timeout=_PATIENCE_MS)

    def wait_until_sharp(self):
        self.page.wait_for_function(
            "() => performance.getEntriesByName('sharp').length", timeout=_PATIENCE_MS
        )

    def bytes_before_title(self):
        """As they crossed the wire, from a host that compresses nothing."""
        return self.page.evaluate(_BYTES_BEFORE_TITLE)

    def observe(self):
        return json.loads(self.page.evaluate("() => game.firmware.observe()"))

    def run_ticks(self, count):
        self.page.evaluate(_TICKS if self._hurried else _REAL_TICKS, count)

    def touch(self, x, y):
        self._box = self.page.evaluate("() => document.querySelector('#screen').getBoundingClientRect()")
        self.fingers("touchStart", (x, y))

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
