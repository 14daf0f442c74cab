"""The cables and the air."""

import pytest

from host_tools.errors import UserError
from host_tools.sim.simulator import Simulator

PAIR = {"boards": ["picopad"] * 2, "link": "uart"}
RADIOS = {"boards": ["esp32s3-1.3"] * 2, "link": "espnow"}
# The second handheld's serial number is the one with 0x20 in it.
UART_SETUP = """
sender = machine.unique_id()[-2] == 0x20
uart = UART(0, 115200, tx=Pin(0), rx=Pin(1), txbuf=1000 if sender else 100, rxbuf=256)
time.sleep_ms(50)
"""
RADIO_SETUP = """
import espnow, network
sender = machine.unique_id()[-2] == 0x20
everyone = b"\\xff" * 6
station, radio = network.WLAN(network.STA_IF), espnow.ESPNow()
"""
RADIO_ON = (
    RADIO_SETUP + "station.active(True); radio.active(True); radio.add_peer(everyone); time.sleep_ms(9)\n"
)


def test_bytes_arrive_in_order_at_the_baud_rate(output, runtime):
    program = """
if sender:
    uart.write(bytes(range(231)))
else:
    while not uart.any(): pass
    began = time.ticks_us()
    while uart.any() < 231: time.sleep_us(100)
    print(round(time.ticks_diff(time.ticks_us(), began) / 2000) * 2, uart.read(231) == bytes(range(231)))
"""
    assert output(UART_SETUP + program, runtime, **PAIR) == ["20 True"]


def test_a_full_buffer_loses_the_newest_bytes(output, runtime):
    program = """
uart.write(bytes(n // 4 for n in range(600)) if sender else b"")
time.sleep_ms(90)
kept = uart.read(600) or b""
print(len(kept), kept == bytes(n // 4 for n in range(len(kept))))
"""
    assert output(UART_SETUP + program, runtime, ms=500, **PAIR) == ["288 True"]


def test_write_takes_only_what_fits(output, stand_in):
    assert output(UART_SETUP + "print(uart.write(bytes(500)))", stand_in, **PAIR) == ["132"]


def test_the_wrong_baud_rate_gives_rubbish(output, runtime):
    program = UART_SETUP.replace("115200", "115200 if sender else 460800")
    program += (
        "uart.write(b'hello'); time.sleep_ms(20); heard = uart.read(); print(bool(heard), heard == b'hello')"
    )
    assert output(program, runtime, **PAIR) == ["True False"]


def test_a_ring_runs_one_way_and_can_be_cut_mended_and_closed_up(start):
    program = """
    uart = UART(0, 460800, tx=Pin(0), rx=Pin(1))
    while True:
        time.sleep_ms(10)
        uart.write(str(machine.unique_id()[-2] >> 4).encode())
        if uart.any(): print(uart.read(uart.any()).decode(), end="")
    """
    simulator = start(program, boards=["picopad"] * 3, link="uart")

    def heard():
        simulator.run_for(30)
        for handheld in simulator.devices:
            handheld.console = ""
        simulator.run_for(30)
        return [handheld.console[:1] for handheld in simulator.devices]

    assert heard() == ["3", "1", "2"]
    simulator.cables[0].cut()
    assert heard() == ["3", "", "2"]
    simulator.cables[0].mend()
    simulator.devices[2].power_off()
    assert heard() == ["", "1", ""]
    simulator.wire_ring(simulator.devices[:2])
    assert heard() == ["2", "1", ""]


@pytest.mark.parametrize("link", ["uart", "espnow"])
def test_a_board_with_no_socket_cannot_be_linked(link):
    with pytest.raises(UserError, match="picosystem has no"):
        Simulator(["picosystem"] * 2, link=link, install_game=False)


def test_the_radio_gives_micropythons_errors(output, stand_in):
    program = """
def attempt(action, *arguments):
    try: action(*arguments)
    except OSError as error: print(*error.args)
attempt(radio.send, everyone, b"x")
radio.active(True)
attempt(radio.send, everyone, b"x")
radio.add_peer(everyone)
attempt(radio.add_peer, everyone)
attempt(radio.send, everyone, b"x")
station.active(True)
attempt(radio.send, everyone, bytes(251))
attempt(radio.send, everyone, bytes(250))
"""
    errors = [(12389, "NOT_INIT"), (12393, "NOT_FOUND"), (12395, "EXIST"), (12396, "IF"), (12390, "ARG")]
    expected = [f"-{number} ESP_ERR_ESPNOW_{name}" for number, name in errors]
    assert output(RADIO_SETUP + program, stand_in, **RADIOS) == expected


def test_the_default_receive_buffer_holds_two_full_packets(output, stand_in):
    program = """
for n in range(4 * sender): radio.send(everyone, bytes([n]) * 250, False)
time.sleep_ms(50)
print(radio.irecv(0)[1][0], radio.irecv(0)[1][0], radio.irecv(0)[1], radio.stats()[4]) if not sender else 0
"""
    assert output(RADIO_ON + program, stand_in, **RADIOS) == ["0 1 None 2"]


COUNT_PACKETS = """
heard = 0
for _ in range(1000):
    if sender: radio.send(everyone, b"x", False)
    time.sleep_ms(1)
    while radio.any(): heard += bool(radio.irecv(0))
print(heard)
"""


def test_the_air_loses_its_share_of_packets_the_same_way_each_time(output):
    first, second = (output(RADIO_ON + COUNT_PACKETS, ms=1200, loss=0.3, **RADIOS) for _ in range(2))
    assert first == second
    assert 650 < int(first[0]) < 750


def test_a_radio_on_another_channel_hears_nothing(output):
    assert output(RADIO_ON + "station.config(channel=1 + sender)" + COUNT_PACKETS, ms=1200, **RADIOS) == ["0"]
