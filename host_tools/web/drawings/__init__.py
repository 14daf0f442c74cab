"""The vector art behind the packs' pictures, for a page to draw sharp. Making it needs the art tools."""

from host_tools.paths import PACKED

FILE = PACKED / "drawings.bin"
"""Those of the standard deck and the interface, and the page's own pictures, as a `bundle`."""
