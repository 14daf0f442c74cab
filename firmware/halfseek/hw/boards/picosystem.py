"""Pimoroni PicoSystem. Its UART pads are inside the case, so it plays alone."""

CHIP = "rp2040"
PANEL = "st7789"
WIDTH = 240
HEIGHT = 240
MADCTL = 0x04
OFFSET = (0, 0)
INVERT = True
SPI = (0, 6, 7)  # bus, SCK, MOSI
SPI_HZ = 62_500_000
SPI_MODE = 0
CONTROL = (9, 5, 4, 12)  # DC, CS, reset, backlight
KEYS = (23, 20, 22, 21, 18, 19, 17, 16)  # up, down, left, right, A, B, X, Y
STICK = None
BUZZER = 11
BATTERY = (26, 3, 0, 2800)  # ADC pin, divider, diode drop in mV, empty in mV
UART = None
SELF_TEST_KEY = "up"  # X at power-on enters the boot loader
