"""Waveshare ESP32-S3-Pico under a Pico-LCD-1.3. It has a radio of its own."""

CHIP = "esp32s3"
PANEL = "st7789"
WIDTH = 240
HEIGHT = 240
MADCTL = 0x70
OFFSET = (0, 0)
INVERT = True
SPI = (2, 35, 36)  # bus, SCK, MOSI
SPI_HZ = 40_000_000
SPI_MODE = 0
CONTROL = (33, 34, 37, 38)  # DC, CS, reset, backlight
KEYS = (13, 1, 42, 4, 40, 41, 2, 5)  # up, down, left, right, A, B, X, Y
STICK = None
BUZZER = 39  # a free pin, for a piezo that the maker may add
BATTERY = None
UART = (1, 11, 12)  # number, TX, RX
