"""The breadboard build with a 320x240 ILI9341 module. The wires are those of `breadboard`."""

CHIP = "rp2040"
PANEL = "ili9341"
WIDTH = 320
HEIGHT = 240
MADCTL = 0x28  # axes swapped; these modules have their red and blue exchanged
OFFSET = (0, 0)
INVERT = False
SPI = (0, 18, 19)  # bus, SCK, MOSI
SPI_HZ = 31_250_000  # half speed, for the sake of jumper wires
SPI_MODE = 0
CONTROL = (20, 17, 21, 22)  # DC, CS, reset, backlight
KEYS = (None, None, None, None, 12, 13, 14, 15)  # up, down, left, right, A, B, X, Y
STICK = (26, 27, 1, 1)  # X pin, Y pin, then 1 or -1 for each: 1 when right (or down) reads higher
BUZZER = 10
BATTERY = None
UART = (0, 0, 1)  # number, TX, RX
