"""Dims the panel and then puts it to sleep when nobody plays, and watches the battery.

The chip itself never enters `lightsleep`: it would come back with other clocks, and a sleeping
handheld must still pass the link's frames on.
"""

from halfseek.portable import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.hw.device import Device
    from halfseek.hw.keys import Keys

_DIM_TICKS = const(60 * 60)
_SLEEP_TICKS = const(120 * 60)
_DIM_PERCENT = const(12)
_BATTERY_TICKS = const(10 * 60)
# A note or the backlight can pull the voltage down for a moment, so a change must be read three times.
_READINGS_TO_BELIEVE = const(3)
_DOUBT_TICKS = const(15)
_EMPTY_TICKS = const(60)  # a save may be waiting
_LOW_MV = const(350)
_RECOVERED_MV = const(450)  # above _LOW_MV, so that a battery on the line does not blink its sign


class Power:
    def __init__(self, device: "Device") -> None:
        self._device = device
        self.idle_ticks = self._battery_ticks = self._other_readings = 0
        self.asleep = self.battery_low = self.battery_empty = self.was_used = False

    def wake(self) -> None:
        if self.asleep:
            self._device.panel.wake()
        self._device.panel.light(100)
        self.asleep = False
        self.idle_ticks = 0

    def tick(self, keys: "Keys") -> bool:
        """Say whether the panel has just gone to sleep, or the battery's sign has changed."""
        # Only a press counts: a key that is pinned down in a toy box must not keep the light on.
        if keys.pressed:
            if self.idle_ticks >= _DIM_TICKS:
                keys.ignore_held()  # the key that wakes it does nothing else
            self.wake()
            self.was_used = True
        self.idle_ticks += 1
        self._battery_ticks -= 1
        if self.idle_ticks == _DIM_TICKS:
            self._device.panel.light(_DIM_PERCENT)
        elif self.idle_ticks == _SLEEP_TICKS:
            self._device.panel.sleep()
            self.asleep = True
            return True
        # Reading it takes a few milliseconds, so that waits for the mirror to stop.
        if self._battery_ticks > 0 or (keys.held and self.idle_ticks < _DIM_TICKS):
            return False
        was_low = self.battery_low
        self._read_battery()
        return self.battery_low != was_low

    def _read_battery(self) -> None:
        margin_mv = self._device.battery_margin_mv()
        low = margin_mv is not None and margin_mv < (_RECOVERED_MV if self.battery_low else _LOW_MV)
        empty = margin_mv is not None and margin_mv <= 0
        if low != self.battery_low or empty != self.battery_empty:
            self._other_readings += 1
            if self._other_readings < _READINGS_TO_BELIEVE:
                self._battery_ticks = _DOUBT_TICKS
                return
        self._other_readings = 0
        self.battery_low = low
        self.battery_empty = empty
        self._battery_ticks = _EMPTY_TICKS if empty else _BATTERY_TICKS
