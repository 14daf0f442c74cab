import textwrap

from host_tools.device import install
from host_tools.device.boards import load_board
from host_tools.sim.simulator import Simulator
from host_tools.squeeze import squeeze


def squeezed(source):
    return squeeze(textwrap.dedent(source).encode()).decode()


def test_constants_are_folded_across_modules_and_every_line_keeps_its_number():
    source = """\
        from halfseek.hw.keys import (
            A,
            Keys,
        )
        from halfseek.link import frames
        from halfseek.portable import const
        BOTH = const(3 << 4)
        é = ("é", A | BOTH, -frames.PROTOCOL)
        """
    lines = squeezed(source).splitlines()
    assert lines[0] == "from halfseek.hw.keys import Keys"
    assert lines[7] == 'é = ("é", (16) | (48), -(1))'


def test_a_parameter_that_is_ever_passed_by_name_keeps_it():
    source = """\
        def spread(self, apples, trigger=0):
            return [self.apples + apples * trigger for _ in sorted(apples, key=lambda pear: pear)]
        """
    assert squeezed(source).split("\n")[:2] == [
        "def spread(self, _1, trigger=0):",
        "    return [self.apples + _1 * trigger for _ in sorted(_1, key=lambda _3: _3)]",
    ]


def test_a_private_attribute_is_renamed_unless_a_base_class_has_it_too():
    source = """\
        class Jar(Desk):
            def _fill(self):
                self._plums = self._curtains + self._plums
                self._fill()
        """
    assert squeezed(source).split("\n")[2:4] == [
        "        self._0 = self._curtains + self._0",
        "        self._fill()",
    ]


def test_the_squeezed_firmware_shows_the_same_screens():
    sources = install.device_files(load_board(), compiled=False)
    left_whole = ("/boards/", "on_cpython")
    small = {
        path: squeeze(source)
        for path, source in sources.items()
        if path.endswith(".py") and not any(name in path for name in left_whole)
    }

    def screens(files):
        with Simulator(files=files) as simulator:
            handheld = simulator.devices[0]
            for key in "a a a a a a a right y b right right a a b left up a".split():  # noqa: SIM905
                handheld.press(key)
                simulator.wait(700)
                yield handheld.pixels().tobytes()

    assert list(screens(small)) == list(screens({}))
