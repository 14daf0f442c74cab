"""Puts the firmware, the packs and the art into a wheel, where `paths.py` looks for them.

It is a hook and not a `force-include` table, because that would copy them into an editable
install too, where they would go stale.
"""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            for folder in ("firmware", "assets_packed", "art"):
                build_data["force_include"][folder] = f"host_tools/bundled/{folder}"
