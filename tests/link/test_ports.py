"""The frame reader and the two transports."""

import random

import pytest

from halfseek.link import frames
from halfseek.link.air import EVERYONE, Air
from halfseek.link.cable import TX_BUFFER_BYTES, Cable
from halfseek.link.relay import Relay
from tests.link.games import Wire, sealed
from tests.link.rig import Rig, device


def some_frame(chance):
    length = chance.choice((16, 17, 30, 250, chance.randint(16, 250)))
    return sealed(b"HS" + bytes([length]) + chance.randbytes(length - 3))


def read_all(pieces):
    wire, heard, now_ms = Wire(), [], 0
    cable = Cable(wire)
    for piece in pieces:
        wire.coming += piece
        while wire.coming:
            if frame := cable.receive(now_ms):
                heard.append(bytes(frame))
    for now_ms in range(0, 3000, 40):
        if frame := cable.receive(now_ms):
            heard.append(bytes(frame))
    return heard


def test_frames_may_arrive_a_byte_at_a_time():
    sent = [some_frame(random.Random(seed)) for seed in range(20)]
    assert read_all(bytes([byte]) for byte in b"".join(sent)) == sent


@pytest.mark.parametrize("seed", range(10))
def test_every_whole_frame_is_found_in_any_garbage(seed):
    chance = random.Random(seed)
    sent, stream = [], b""
    for _ in range(100):
        cut_short = some_frame(chance)[: chance.randrange(15)]
        noise = bytes(chance.choices(b"HS\x00\x10\xfa\xff", k=chance.randrange(40)))
        sent.append(some_frame(chance))
        stream += chance.choice((b"", cut_short, noise, chance.randbytes(300))) + sent[-1]
    step = chance.choice((7, 100, 1000))
    assert read_all(stream[start : start + step] for start in range(0, len(stream), step)) == sent


def test_any_flipped_bit_loses_that_frame_and_no_other():
    frame, following = bytes(frames.blank(2, 30, b"abcd")), bytes(frames.blank(0, 16, b"efgh"))
    for bit in range(8 * len(frame)):
        damaged = bytearray(frame)
        damaged[bit // 8] ^= 1 << bit % 8
        assert read_all([damaged + following]) == [following]


def test_a_flood_of_false_starts_gets_a_bounded_share_of_one_call():
    wire = Wire()
    wire.coming += b"HS\xfa" * 10_000
    assert Cable(wire).receive(0) is None
    assert len(wire.coming) > 29_000


def test_a_cable_drops_whole_frames_rather_than_overfill_the_uart():
    wire, frame = Wire(), frames.blank(1, 250, b"abcd")
    cable = Cable(wire)
    for _ in range(10):
        cable.send(frame, 500)
    assert 500 < len(b"".join(wire.written)) <= TX_BUFFER_BYTES
    wire.written.clear()
    for now_ms in range(506, 1106, 6):
        cable.send(frame, now_ms)
    assert len(wire.written) == 100


class Radio:
    def __init__(self, *packets):
        self.packets = list(packets)
        self.calls = []

    def any(self):
        return bool(self.packets)

    def irecv(self, timeout_ms):
        assert timeout_ms == 0
        packet = self.packets.pop(0)
        if isinstance(packet, Exception):
            raise packet
        return b"", bytearray(packet)

    def send(self, address, frame, wait):
        self.calls.append((address, wait))
        raise OSError(-12391, "ESP_ERR_ESPNOW_NO_MEM")

    def active(self, on):
        self.calls.append(on)

    def add_peer(self, address):
        self.calls.append(address)


def test_the_radio_ignores_other_peoples_packets_and_marks_ours():
    frame = bytes(frames.blank(0, 16, b"abcd"))
    heard = Air(Radio(b"", b"HS", frame + b"x", frame)).receive(0)
    assert (heard[frames.HOPS], bytes(heard[frames.SENDER : frames.STAMP])) == (frames.BY_AIR, b"abcd")


def test_a_damaged_radio_buffer_restarts_the_radio():
    radio = Radio(ValueError("ESPNow.recv(): buffer error"))
    assert Air(radio).receive(0) is None
    assert radio.calls == [False, True, EVERYONE]


def test_the_radio_is_never_waited_for_and_never_flooded():
    radio = Radio()
    air = Air(radio)
    for _ in range(100):
        air.send(frames.blank(0, 16, b"abcd"), 7)
    assert radio.calls == [(EVERYONE, False)] * 6


@pytest.mark.parametrize("head", [b"XS\x10", b"HX\x10", b"HS\x11"])
def test_a_good_checksum_does_not_make_a_frame(head):
    assert not frames.is_intact(sealed(head + bytes(13)))


@pytest.mark.parametrize("noise", [b"XS\xfa", b"HX\xfa"])
def test_noise_does_not_hold_up_the_frame_after_it(noise):
    wire, frame = Wire(), frames.blank(0, 16, b"abcd")
    wire.coming += noise + frame
    assert Cable(wire).receive(0) == frame


def test_an_idle_cable_earns_no_room_beyond_its_buffer():
    wire, frame = Wire(), frames.blank(1, 250, b"abcd")
    cable = Cable(wire)
    for _ in range(10):
        cable.send(frame, 30)
    assert len(b"".join(wire.written)) <= TX_BUFFER_BYTES


def test_a_bridge_sends_only_its_handhelds_own_frames_and_a_beacon_every_500_ms():
    cable, radio = Rig(wired=True), Rig()
    cable.sent.clear(), radio.sent.clear()
    cable.coming = [cable.frame(frames.HELLO, 16, 1), radio.frame(frames.HELLO, 16, 2)]
    relay = Relay(cable, radio)
    for now_ms in range(0, 1001, 10):
        relay.poll(now_ms)
    assert ([frames.sender(frame) for frame in radio.sent], len(cable.sent)) == ([device(1)], 2)
