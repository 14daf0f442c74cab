"""Says "flash again" on the panel. It stands in for `main.py` while the game's files are changing.

The device may hold any mix of old and new files then, so this program reads none of them: the
host writes the board's settings in place of the last import.
"""

import struct
from time import sleep_ms

import machine

from halfseek.hw.boards.waveshare_1_3 import CONTROL, HEIGHT, INVERT, MADCTL, OFFSET, SPI, SPI_MODE, WIDTH

# Slow enough for any wiring.
_SPI_HZ = 12_000_000
_CELL = 8
_COLOURS = {".": b"\x31\x49", "#": b"\xff\xbc", "o": b"\xfe\x47"}  # plum, cream, sun
_PICTURE = """\
..............................
..............................
...............#############..
...............#...........#..
.....oooo......#...........#..
.....oooo##....#...........#..
..ooooooo##....#...........#..
..o..oooo##....#...........#..
..o..oooo......#############..
..o..................#........
..o................#####......
..o...........................
..ooooooo.....................
..............................
..............................
.....###.#....#...##.#.#......
.....#...#...#.#.#...#.#......
.....##..#...###..#..###......
.....#...#...#.#...#.#.#......
.....#...###.#.#.##..#.#......
..............................
..............................
.....#...###..#..###.#..#.....
....#.#.#....#.#..#..##.#.....
....###.#.##.###..#..#.##.....
....#.#.#..#.#.#..#..#..#.....
....#.#..###.#.#.###.#..#.....
..............................
..............................
.............................."""


def show() -> None:
    bus, clock, data = SPI
    mode = SPI_MODE & 1
    # The bus comes first: MicroPython 1.24 gives it a MISO pin that may be one of the four below.
    spi = machine.SPI(
        bus, _SPI_HZ, polarity=mode, phase=mode, sck=machine.Pin(clock), mosi=machine.Pin(data), miso=None
    )
    data_mode = machine.Pin(CONTROL[0], machine.Pin.OUT, value=1)

    def drive(pin: "int | None", level: int) -> None:
        if pin is not None:
            machine.Pin(pin, machine.Pin.OUT, value=level)

    def send(command: int, arguments: bytes = b"", wait_ms: int = 0) -> None:
        data_mode.value(0)
        spi.write(bytes((command,)))
        data_mode.value(1)
        if arguments:
            spi.write(arguments)
        sleep_ms(wait_ms)

    _, select, reset, backlight = CONTROL
    drive(select, 1)
    send(0x00)  # nothing, while the panel is deselected: an ESP32's clock rests high only after a first byte
    for level in (0, 1):
        drive(reset, level)
        sleep_ms(10)
    drive(select, 0)
    # The ST7789 and the ILI9341 agree on all of these commands.
    send(0x01, wait_ms=130)  # software reset
    send(0x11, wait_ms=130)  # sleep out
    send(0x3A, b"\x55")  # 16 bits a pixel
    send(0x36, bytes((MADCTL,)))
    send(0x21 if INVERT else 0x20)
    send(0x2A, struct.pack(">HH", OFFSET[0], OFFSET[0] + WIDTH - 1))
    send(0x2B, struct.pack(">HH", OFFSET[1], OFFSET[1] + HEIGHT - 1))
    send(0x2C)
    for row in _PICTURE.split():
        margin = "." * ((WIDTH // _CELL - len(row)) // 2)
        spi.write(b"".join(_COLOURS[cell] * _CELL for cell in margin + row + margin) * _CELL)
    send(0x29)  # display on
    drive(backlight, 1)


show()
