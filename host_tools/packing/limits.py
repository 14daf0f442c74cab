"""What a deck's pack may hold, which is what the firmware has room for. Lengths are pixels."""

CARD = 240
"""The size that cards are drawn and measured at."""
CARD_SIZES = (204, CARD)
SHRUNK_CARD = 180  # no deck is built at this size: the installer makes it, for a small heap
PLAYABLE_SIZES = (SHRUNK_CARD, *CARD_SIZES)
MARKET_ICON = 32
EXPORT_ICON = 88
"""Only `deck export` shows these, so a device is not given them."""
ICON_SIZES = (MARKET_ICON, 58, EXPORT_ICON)
NAME_WIDTH = 224
NAME_HEIGHT = 30

ITEMS = range(24, 64 + 1)
CARDS = range(12, 40 + 1)
HALVES = range(12, 16 + 1)

GLASS_LENGTH = 120
GLASS_DEPTH = 60
BLEED = 1
"""How far a half is drawn past its cut, so that the mirror shows no seam."""

MOST_WORLDS = 8
WORLD_CARDS = range(1, 16 + 1)
