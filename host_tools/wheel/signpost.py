"""The wheel's `halfseek` package: it leads `import halfseek.…` to the one, bundled copy of the firmware."""

from host_tools.paths import FIRMWARE

__path__ = [str(FIRMWARE / "halfseek")]
