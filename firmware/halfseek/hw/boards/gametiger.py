"""The GameTiger console. Start is X and Select is Y. It has no link socket, so it plays alone."""

CHIP = "rp2040"
PANEL = "st7789"
WIDTH = 320
HEIGHT = 240
MADCTL = 0x70  # its maker's 0x78 goes with pixels that have blue first (core/color.h); ours have red
OFFSET = (0, 0)
INVERT = False
SPI = (0, 2, 3)  # bus, SCK, MOSI
SPI_HZ = 62_500_000
SPI_MODE = 0
CONTROL = (0, 1, 4, None)  # DC, CS, reset, backlight
KEYS = (17, 20, 19, 18, 6, 7, 8, 9)  # up, down, left, right, A, B, X, Y
STICK = None
BUZZER = 5
BATTERY = (26, 3, 0, 2540)  # ADC pin, divider, diode drop in mV, empty in mV
UART = None
