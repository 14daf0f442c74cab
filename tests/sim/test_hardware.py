"""Little programs that lean on each modelled part, on every runtime."""

import textwrap

import pytest

from host_tools.sim.faults import FirmwareCrash, HardwareFault, SimulationError

PROBE = "probe = Pin(28, Pin.OUT, value=0)\n"
TICKING = PROBE + "while True:\n    probe(1)\n    tick()\n    probe(0)\n    time.sleep_ms(16)\n"
BUS = "machine.freq(125_000_000, 125_000_000)\n"
BUS += "spi = SPI(1, 62_500_000, polarity=1, phase=1, sck=Pin(10), mosi=Pin(11), miso=None)\n"
LINES = "dc = Pin(8, Pin.OUT, value=1)\ncs = Pin(9, Pin.OUT, value=0)\nPin(13, Pin.OUT, value=1)\n"
WAKE = """
def command(code, data=b""):
    dc(0); spi.write(bytes([code])); dc(1); spi.write(data)
command(0x11); time.sleep_ms(6)
command(0x3A, b"\\x55"); command(0x36, b"\\x70"); command(0x21); command(0x29)
command(0x2A, b"\\0\\0\\0\\xef"); command(0x2B, b"\\0\\0\\0\\xef"); command(0x2C)
import rp2
dma = rp2.DMA()
dma.config(write=spi, ctrl=dma.pack_ctrl(size=0, inc_write=False, treq_sel=18))
strip = bytearray(b"\\x07\\xe0" * 240 * 16)
def send(): dma.config(read=strip, count=len(strip), trigger=True)
def drain():
    while dma.active() or machine.mem32[0x4004000C] & 16: pass
"""
PANEL = BUS + LINES + WAKE


def ticking(setup):
    return textwrap.dedent(setup) + TICKING


def test_spi_rounds_its_rate_down_from_the_peripheral_clock(output, runtime):
    program = """
    def rate(hz): return str(SPI(1, hz, sck=Pin(10), mosi=Pin(11))).split("baudrate=")[1].split(",")[0]
    slow = rate(100_000_000)
    machine.freq(125_000_000, 125_000_000)
    print(slow, rate(62_500_000), rate(60_000_000))
    """
    assert output(program, runtime) == ["24000000 62500000 31250000"]


def test_spi_steals_dc_if_that_was_set_up_first(output, stand_in):
    with pytest.raises(HardwareFault, match="Nothing drives DC"):
        output(LINES + BUS + WAKE, stand_in)


def test_a_frame_by_dma_takes_the_wires_time_and_reaches_the_glass(start, runtime):
    frame = (
        PROBE + "probe(1)\nfor _ in range(15):\n    while dma.active(): pass\n    send()\ndrain()\nprobe(0)"
    )
    simulator = start(PANEL + frame, runtime)
    simulator.run_for(400)
    handheld = simulator.devices[0]
    (tick,) = handheld.tick_log
    wire_us = 240 * 240 * 2 * 8.5 / 62.5
    assert wire_us <= tick.last_byte_us - tick.start_us < wire_us * 1.1
    assert (handheld.pixels() == (0, 255, 0)).all()


@pytest.mark.parametrize(
    ("haste", "complaint"),
    [("dc(0)", "DC moved"), ("cs(1)", "CS moved"), ("strip[-1] = 1; drain()", "buffer was changed")],
)
def test_nothing_may_move_while_dma_is_sending(output, runtime, haste, complaint):
    with pytest.raises(HardwareFault, match=complaint):
        output(PANEL + "send()\n" + haste, runtime)


def test_the_fifo_still_holds_bytes_when_dma_is_done(output, stand_in):
    with pytest.raises(HardwareFault, match="CS moved"):
        output(PANEL + "send()\nwhile dma.active(): pass\ncs(1)", stand_in)


def test_the_firmware_cannot_catch_a_fault(output, runtime):
    with pytest.raises(HardwareFault, match="no command"):
        output(PANEL + "try:\n    command(0x99)\nexcept Exception:\n    pass", runtime)


def test_a_screenshot_never_shows_half_a_tick(start):
    simulator = start(PANEL + PROBE + "probe(1); send(); drain(); time.sleep_ms(50); probe(0); time.sleep(9)")
    handheld = simulator.devices[0]
    simulator.run_for(30)
    assert handheld.pixels()[0, 0].tolist() != [0, 255, 0]
    simulator.run_for(50)
    assert handheld.pixels()[0, 0].tolist() == [0, 255, 0]


def test_both_kinds_of_tick_wrap_within_seconds(output, runtime):
    program = """
    ms, us = time.ticks_ms(), time.ticks_us()
    time.sleep_ms(3000)
    print(time.ticks_ms() < ms, time.ticks_us() < us, time.ticks_diff(time.ticks_ms(), ms) // 10)
    """
    assert output(program, runtime, ms=3400) == ["True True 300"]


def test_a_fast_crystal_shortens_a_sleep(start):
    simulator = start(PROBE + "time.sleep_ms(10_000); probe(1); probe(0)", drift_ppm=500)
    simulator.run_for(11_000)
    handheld = simulator.devices[0]
    assert handheld.drift_ppm
    assert handheld.tick_start_us == pytest.approx(10_000_000 - 10 * handheld.drift_ppm, abs=3)


def test_a_press_lasts_an_exact_number_of_ticks(start, runtime):
    setup = "a = Pin(15, Pin.IN, Pin.PULL_UP)\ndef tick(): print(a(), end='')\n"
    simulator = start(ticking(setup), runtime)
    simulator.run_ticks(2)
    simulator.devices[0].press("a", 67)
    assert simulator.devices[0].console == "11" + "0000" + "111"


@pytest.mark.parametrize(("bounce", "edges"), [(False, 1), (True, 5)])
def test_a_bouncing_key_interrupts_again_and_again(start, runtime, bounce, edges):
    setup = """
    Pin(15, Pin.IN, Pin.PULL_UP).irq(lambda pin: print(end="!"), Pin.IRQ_FALLING)
    def tick(): pass
    """
    simulator = start(ticking(setup), runtime, bounce=bounce)
    simulator.devices[0].press("a")
    assert simulator.devices[0].console == "!" * edges


def test_a_key_can_be_held_at_power_on_and_needs_its_pull_up(start, runtime):
    program = "print(Pin(15, Pin.IN, Pin.PULL_UP)(), Pin(17, Pin.IN, Pin.PULL_UP)(), Pin(19, Pin.IN)())"
    simulator = start(program, runtime)
    simulator.devices[0].hold("a")
    simulator.run_for(400)
    assert simulator.devices[0].console.startswith("0 1 0\n")


def test_the_stick_and_the_battery_are_voltages(start, runtime):
    program = "print(*[ADC(Pin(pin)).read_u16() * 33 // 65535 for pin in (26, 27, 29)])"
    simulator = start(program, runtime, ["breadboard", "picopad"])
    stick, battery = simulator.devices
    stick.hold("right")
    battery.set_battery(3400)
    simulator.run_for(400)
    assert (stick.console.split()[:2], battery.console.split()[2]) == (["33", "16"], "10")


def test_the_buzzers_notes_are_logged(start, runtime):
    program = "pwm = PWM(Pin(14)); pwm.freq(440); pwm.duty_u16(32768); time.sleep_ms(50); pwm.duty_u16(0)"
    simulator = start(program, runtime)
    simulator.run_for(400)
    note, rest = simulator.devices[0].tones
    assert (note.hz, round(note.duty, 2), rest.duty) == (440, 0.5, 0)
    assert rest.time_us - note.time_us == pytest.approx(50_000, abs=1_500)


COUNT_BOOTS = """
if "halfseek-saves" not in os.listdir():
    os.mkdir("halfseek-saves")
with open("halfseek-saves/boots", "a") as file:
    file.write("x")
if os.stat("halfseek-saves/boots")[6] == 1:
    machine.reset()
"""


def test_flash_outlasts_a_reset_the_switch_and_with_storage_the_simulator(start, runtime, tmp_path):
    simulator = start(COUNT_BOOTS, runtime, storage=tmp_path)
    handheld = simulator.devices[0]
    simulator.run_for(700)
    handheld.power_off()
    handheld.power_on()
    simulator.run_for(400)
    simulator.close()
    assert (tmp_path / "handheld-1" / "boots").read_bytes() == b"xxx"
    again = start(COUNT_BOOTS, runtime, storage=tmp_path)
    again.run_for(400)
    assert again.devices[0].files()["halfseek-saves/boots"] == b"xxxx"


def test_a_power_cut_loses_what_was_not_closed(start):
    simulator = start("with open('notes', 'w') as file:\n    file.write('x')\n    time.sleep(9)")
    simulator.run_for(10)
    simulator.devices[0].power_off()
    assert simulator.devices[0].files()["notes"] == b""


def test_each_chip_has_its_own_serial_number_and_random_bytes(start, runtime):
    simulator = start("print(machine.unique_id().hex(), os.urandom(4).hex())", runtime, ["picopad"] * 2)
    simulator.run_for(400)
    first, second = (handheld.console.split()[:2] for handheld in simulator.devices)
    assert first[0] != second[0] and first[1] != second[1]


@pytest.mark.parametrize(
    "program", ["1 / 0", "import sys\ntry:\n    1 / 0\nexcept Exception as e:\n    sys.print_exception(e)"]
)
def test_a_traceback_fails_the_run_even_if_the_firmware_handled_it(start, runtime, program):
    with pytest.raises(FirmwareCrash, match="ZeroDivisionError"):
        start(program, runtime).run_for(400)
    allowed = start(program, runtime, crashes_allowed=True)
    allowed.run_for(400)
    assert len(allowed.devices[0].crashes) == 1


def test_firmware_that_stops_ticking_fails_the_run(start):
    with pytest.raises(SimulationError, match="has not ticked"):
        start("time.sleep(99)").wait(100)


def test_a_module_that_micropython_lacks_cannot_be_imported_under_cpython(output):
    with pytest.raises(FirmwareCrash, match="no module named 'dataclasses'"):
        output("import dataclasses")


def test_the_unix_ports_heap_can_be_capped_and_measured(start, unix_port):
    simulator = start(
        "kept = bytearray(100_000); time.sleep(1); bytearray(200_000)", unix_port, heap_bytes=300_000
    )
    simulator.run_for(10)
    assert 100_000 < simulator.devices[0].runtime.evaluate("gc.mem_alloc()") < 300_000
    with pytest.raises(SimulationError, match="ZeroDivisionError"):
        simulator.devices[0].runtime.evaluate("1 / 0")
    with pytest.raises(FirmwareCrash, match="MemoryError"):
        simulator.run_for(1000)


def test_the_stand_ins_allocate_nothing_in_a_tick(start, unix_port):
    setup = "key = Pin(15, Pin.IN, Pin.PULL_UP)\ndef tick(): key(); time.ticks_ms(); dc(0); "
    setup += "spi.write(b'\\x2c'); dc(1); send(); drain()\n"
    simulator = start(PANEL + ticking(setup), unix_port)
    used = []
    for ticks in (1, 1, 1, 100):
        simulator.run_ticks(ticks)
        used.append(simulator.devices[0].runtime.evaluate("gc.mem_alloc()"))
    assert used[3] - used[2] == used[2] - used[1]  # asking costs the same each time
