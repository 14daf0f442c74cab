"""Where the firmware, the packs and the art are, in a checkout or in an installed wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_BUNDLED = _PACKAGE / "bundled"
ROOT = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parent

FIRMWARE = ROOT / "firmware"
PACKED = ROOT / "assets_packed"
ART = ROOT / "art"
