"""Turns the save of an earlier build of the deck into one for this build. Loaded only when there is one."""

from struct import pack

from halfseek.game.dealer import Chance, Dealer
from halfseek.game.table import DEAL, NONE, SEATS, TABLE_BYTES, VOTED, Event, Table
from halfseek.hw import storage
from halfseek.link import frames
from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.gfx.pack import Pack

_BUILD_BYTES = const(68)  # an identity, then a new number for each of 64 items


def earlier_save(deck: "Pack", album_bytes: int) -> bytes:
    """That of the latest earlier build that has one, or nothing."""
    builds = bytes(deck.read("earlier"))
    for start in range(1, len(builds), _BUILD_BYTES):
        if saved := storage.load("deck-%08x" % int.from_bytes(builds[start : start + 4], "little")):
            numbers = builds[start + 4 : start + _BUILD_BYTES]
            unfinished = game(saved[album_bytes:], numbers, bytes(deck.read("deck")), deck.identity)
            return album((saved + bytes(album_bytes))[:album_bytes], numbers) + unfinished
    return b""


def album(old: bytes, new_numbers: bytes) -> bytes:
    """Each item's bit moves to its new number. An item that has left the deck is dropped."""
    bits = bytearray(len(old))
    for item in range(8 * len(old)):
        number = new_numbers[item]
        if old[item >> 3] >> (item & 7) & 1 and number != NONE:
            bits[number >> 3] |= 1 << (number & 7)
    return bytes(bits)


def game(old: bytes, new_numbers: bytes, deck: bytes, identity: int) -> bytes:
    """The same players, scores, market and small deck, with new large cards.

    That needs the same items under the same numbers. Otherwise, or if the save is damaged, it gives nothing.
    """
    frame = memoryview(old)
    same_items = new_numbers.rstrip(b"\xff") == bytes(range(deck[0]))
    if not (same_items and frames.is_intact(frame) and frames.is_a(frame, frames.TABLE, TABLE_BYTES)):
        return b""
    table = Table(deck)
    table.load(frame)
    table.key[-4:] = pack(">I", identity)
    # All that spoke of the old large cards.
    table.card[:] = table.near[:] = bytes(SEATS)
    table.wish[:] = bytes((NONE,)) * SEATS
    table.undrawn[:] = b"\xff" * len(table.undrawn)
    table.set_event(Event(DEAL, 0, NONE, NONE, 0, 0, 0, 0))
    for seat in table.seats:
        table.flags[seat] &= ~VOTED
    if not table.is_sound():
        return b""
    Dealer(table, Chance(identity + table.moves)).new_large_cards(table.seats)
    # If nobody has a find, the next beat calls a dead end.
    table.stuck = 0 if any([table.has_find(seat) for seat in table.seats]) else 1
    return bytes(frames.seal(table.view))
