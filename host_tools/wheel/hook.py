"""Puts the firmware, the packs and the art into a wheel, where `paths.py` looks for them.

It is a hook and not a `force-include` table, because that would copy them into an editable
install too, where they would go stale.
"""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_BUNDLED = (
    *("firmware/main.py", "firmware/halfseek", "firmware/bridge", "firmware/installer", "firmware/bench"),
    *("firmware/browser", "assets_packed", "art", "LICENSE", "package.json", "package-lock.json"),
)


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            build_data["force_include"] |= {path: f"host_tools/bundled/{path}" for path in _BUNDLED}
            build_data["force_include"]["host_tools/wheel/signpost.py"] = "halfseek/__init__.py"
