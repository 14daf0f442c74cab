"""The interface's colours. Sprites are anti-aliased against these, so `art/ui` has the same ones."""

from halfseek.gfx.scene import rgb

PLUM = rgb(0x33294D)
DUSK = rgb(0x5F5382)
CREAM = rgb(0xFFF6E0)
WHITE = rgb(0xFFFFFF)
SUN = rgb(0xFFC93C)
LEAF = rgb(0x3FB950)
BERRY = rgb(0xF0484A)
STEEL = rgb(0x2A6FC9)
GLASS = rgb(0xCFEAFB)
