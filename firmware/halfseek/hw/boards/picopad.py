"""Pajenicko Picopad, with a Pico or a Pico W inside."""

CHIP = "rp2040"
PANEL = "st7789"
WIDTH = 320
HEIGHT = 240
MADCTL = 0x60
OFFSET = (0, 0)
INVERT = True
SPI = (0, 18, 19)  # bus, SCK, MOSI
SPI_HZ = 62_500_000
SPI_MODE = 3
CONTROL = (17, 21, 20, 16)  # DC, CS, reset, backlight
KEYS = (4, 5, 3, 2, 7, 6, 9, 8)  # up, down, left, right, A, B, X, Y
STICK = None
BUZZER = 15
BATTERY = (29, 3, 311, 3100)  # ADC pin, divider, diode drop in mV, empty in mV
UART = (0, 0, 1)  # number, TX, RX
