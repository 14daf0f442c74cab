"""Runs a Thumb kernel's real machine code on an emulated Cortex-M0+, with no MicroPython.

The core's bus holds nothing but the code, a stack and the arguments, so an access that is outside
them, or unaligned, raises `BusFault`.
"""

import re
from typing import Any

from rp2040py._cortex_m0_core import CortexM0Core

from host_tools.device import install
from host_tools.paths import FIRMWARE

_REGION_SHIFT = 20
_RAM = 0x20000000
_STACK_BYTES = 640
_RETURN_ADDRESS = 0x100
_MOST_CYCLES = 20_000_000
_SP, _LR, _PC = 13, 14, 15
# MicroPython wraps inline assembly in `push {r1, r4-r7, lr}` and `pop {r1, r4-r7, pc}`.
_FUNCTION = re.compile(rb"\xf2\xb5(?:..)*?\xf2\xbd", re.DOTALL)


class BusFault(Exception):
    """The kernel did what would corrupt memory or fault a real chip."""


class _Bus:
    def __init__(self, regions: list[memoryview]) -> None:
        self._regions = regions

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        """The core calls read_uint8 to write_uint32."""
        verb, _, bits = name.partition("_uint")
        size = int(bits) // 8

        def read(address: int) -> int:
            return int.from_bytes(self._place(address, size), "little")

        def write(address: int, value: int) -> None:
            place = self._place(address, size)
            if place.readonly:
                raise BusFault(f"a write to an input, at {address:#x}")
            place[:] = (value & (1 << 8 * size) - 1).to_bytes(size, "little")

        setattr(self, name, read if verb == "read" else write)
        return getattr(self, name)

    def _place(self, address: int, size: int) -> memoryview:
        index, offset = divmod((address & 0xFFFFFFFF) - _RAM, 1 << _REGION_SHIFT)
        if not 0 <= index < len(self._regions) or offset + size > len(self._regions[index]):
            raise BusFault(f"an access outside the buffers, at {address:#x}")
        if address % size:
            raise BusFault(f"an unaligned access, at {address:#x}")
        return self._regions[index][offset : offset + size]


class Kernel:
    """An `asm_thumb` function of a module under `halfseek/gfx`, by its place among them."""

    def __init__(self, module: str, index: int = 0) -> None:
        path = f"halfseek/gfx/{module}.py"
        compiled = install.compile_module(path, install.read_source(FIRMWARE / path), "rp2040")
        self.code = _FUNCTION.findall(compiled)[index]
        self.cycles = 0

    def __call__(self, *buffers: Any) -> int:  # noqa: ANN401
        """Pass numbers, and buffers' addresses, as MicroPython would, and give r0. `bytes` are read-only."""
        places = (
            self.code,
            bytearray(_STACK_BYTES),
            *(b"" if isinstance(each, int) else each for each in buffers),
        )
        regions = [memoryview(each).cast("B") for each in places]
        starts = [_RAM + (index << _REGION_SHIFT) for index in range(len(regions))]
        bus: Any = _Bus(regions)
        core = CortexM0Core(bus)
        registers = core.registers
        for index, each in enumerate(buffers):
            registers[index] = each if isinstance(each, int) else starts[2 + index]
        registers[4:12] = kept = list(range(0xC0DE, 0xC0DE + 8))
        registers[_SP:] = starts[1] + _STACK_BYTES, _RETURN_ADDRESS | 1, starts[0]
        while registers[_PC] & ~1 != _RETURN_ADDRESS:
            core.execute_instruction()
            if core.cycles > _MOST_CYCLES:
                raise BusFault("it did not return")
        if registers[4:12] != kept:
            raise BusFault("it changed registers that its caller relies on")
        self.cycles += core.cycles
        return registers[0]
