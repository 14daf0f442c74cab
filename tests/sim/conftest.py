import textwrap

import pytest

from host_tools.sim.simulator import Simulator

PRELUDE = "import machine, os, time\nfrom machine import ADC, PWM, SPI, UART, Pin\n"


@pytest.fixture
def unix_port(micropython_program):
    return "micropython"


@pytest.fixture(params=["cpython", "micropython", pytest.param("chip", marks=pytest.mark.chip)])
def runtime(request):
    """The stand-ins and the emulated chip are held to the same tests, so each checks the other."""
    return request.getfixturevalue("unix_port") if request.param == "micropython" else request.param


@pytest.fixture(params=["cpython", "micropython"])
def stand_in(request):
    return request.getfixturevalue("unix_port") if request.param == "micropython" else request.param


@pytest.fixture
def start():
    """Gives a simulator whose handhelds run a little program in place of the game."""
    simulators = []

    def start(program, runtime="cpython", boards=("waveshare-1.3",), **options):
        files = {"main.py": PRELUDE + textwrap.dedent(program)}
        simulators.append(Simulator(boards, runtime=runtime, files=files, install_game=False, **options))
        return simulators[-1]

    yield start
    for simulator in simulators:
        simulator.close()


@pytest.fixture
def output(start):
    """Gives the lines that a little program prints."""

    def output(program, runtime="cpython", ms=400, **options):
        simulator = start(program, runtime, **options)
        simulator.run_for(ms)
        return simulator.devices[0].console.partition("MicroPython v")[0].splitlines()

    return output
