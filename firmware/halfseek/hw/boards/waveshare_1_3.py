"""Waveshare Pico-LCD-1.3 on a Pico or a Pico W. It has no buzzer and no link socket."""

CHIP = "rp2040"
PANEL = "st7789"
WIDTH = 240
HEIGHT = 240
MADCTL = 0x70
OFFSET = (0, 0)
INVERT = True
SPI = (1, 10, 11)  # bus, SCK, MOSI
SPI_HZ = 62_500_000
SPI_MODE = 3
CONTROL = (8, 9, 12, 13)  # DC, CS, reset, backlight
KEYS = (2, 18, 16, 20, 15, 17, 19, 21)  # up, down, left, right, A, B, X, Y
STICK = None
BUZZER = 14  # a free pin, for a piezo that the maker may add
BATTERY = None
UART = (0, 0, 1)  # number, TX, RX
