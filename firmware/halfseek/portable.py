"""The few MicroPython names that code outside `hw/` needs, so that it imports under CPython too.

MicroPython's compiler spots `const(...)`, `@micropython.viper` and viper's casts by their
spelling, wherever the names came from.
"""

# ruff: noqa: F401

import sys

TYPE_CHECKING = False
if TYPE_CHECKING or sys.implementation.name != "micropython":
    from halfseek.on_cpython import const, deflate, micropython, ptr8, ptr16, ptr32, ticks_add, ticks_diff
else:
    from time import ticks_add, ticks_diff

    import deflate
    import micropython
    from micropython import const

    ptr8 = ptr16 = ptr32 = const
