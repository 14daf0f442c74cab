"""The Thumb decoder is held to zlib, on the bare core."""

import random
import zlib

import pytest

from halfseek.gfx.inflate_thumb import TABLES_BYTES
from host_tools.bench.bare_core import Kernel
from host_tools.bench.kernels import inflate
from host_tools.packing import container
from host_tools.packing.container import deflated
from host_tools.paths import PACKED

SMALL_PIECE = 400


@pytest.fixture(scope="module")
def kernel():
    return Kernel("inflate_thumb")


@pytest.fixture(scope="module")
def entries():
    return container.read(PACKED / "deck-204.pack").entries


@pytest.mark.parametrize("name", ["card/204/7", "item/58/0", "item/88/63", "deck"])
def test_it_gives_back_what_was_packed(kernel, entries, name):
    assert inflate(kernel, deflated(entries[name]), len(entries[name])) == entries[name]


def test_it_reads_several_blocks_with_every_length_and_far_distances(kernel):
    chance = random.Random(1)
    data = bytearray(chance.choices(range(20), k=3000))
    for length in (*range(3, 40), *range(40, 259, 7), 258, 600):
        start = chance.randrange(len(data) - length)
        data += data[start : start + length] + bytes((chance.randrange(256),))
    deflater = zlib.compressobj(9, zlib.DEFLATED, -15)
    packed = deflater.compress(data[:2000]) + deflater.flush(zlib.Z_BLOCK)
    packed += deflater.compress(data[2000:]) + deflater.flush()
    assert inflate(kernel, packed, len(data)) == data


@pytest.mark.parametrize("data", [b"short", random.Random(2).randbytes(700)], ids=["fixed codes", "stored"])
def test_it_leaves_other_kinds_of_block_to_its_twin(kernel, data):
    assert inflate(kernel, deflated(data), len(data)) is None


def test_it_gives_up_when_a_size_is_wrong(kernel, entries):
    data = entries["deck"]
    assert inflate(kernel, deflated(data), len(data) - 1) is None
    assert inflate(kernel, deflated(data), len(data) + 1) is None
    assert inflate(kernel, deflated(data)[:-9], len(data)) is None


def test_no_damage_takes_it_outside_its_buffers(kernel, entries):
    chance = random.Random(3)
    data = entries["item/32/0"]
    gave_up = 0
    for _ in range(60):
        packed = bytearray(deflated(data))
        for _ in range(chance.randint(1, 3)):
            # Mostly in the header, where the codes themselves are.
            packed[chance.randrange(1, chance.choice((12, 50, len(packed))))] ^= 1 << chance.randrange(8)
        gave_up += inflate(kernel, bytes(packed), len(data)) is None  # the bus raises if it strays
    assert gave_up > 30


def test_a_card_larger_than_the_scratch_space_is_read_in_pieces(kernel):
    card = container.read(PACKED / "deck-240.pack").entries["card/240/0"][:20_000]
    assert len(deflated(card)) > 3 * SMALL_PIECE
    assert inflate(kernel, deflated(card), len(card), TABLES_BYTES + SMALL_PIECE) == card


@pytest.mark.parametrize("piece_bytes", range(330, 1400, 97))
def test_a_piece_may_end_anywhere_even_in_a_long_header(kernel, piece_bytes):
    chance = random.Random(4)
    weights = [chance.choice((1, 3, 40)) for _ in range(256)]
    blocks = [bytes(chance.choices(range(256), weights, k=700)) for _ in range(2)]
    deflater = zlib.compressobj(9, zlib.DEFLATED, -15)
    packed = deflater.compress(blocks[0]) + deflater.flush(zlib.Z_BLOCK) + deflater.compress(blocks[1])
    assert inflate(kernel, packed + deflater.flush(), 1400, TABLES_BYTES + piece_bytes) == b"".join(blocks)
