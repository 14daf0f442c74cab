"""`network.WLAN`, as far as ESP-NOW needs it."""

from .machine import unique_id

STA_IF = 0
AP_IF = 1


class WLAN:
    IF_STA = STA_IF
    IF_AP = AP_IF
    PM_NONE = 0
    switched_on = [False, False]  # noqa: RUF012 - there is one radio, however many objects name it
    channel = 1

    def __init__(self, interface: int = STA_IF) -> None:
        self._interface = interface

    def active(self, on: object = None) -> bool:
        if on is not None:
            WLAN.switched_on[self._interface] = bool(on)
        return WLAN.switched_on[self._interface]

    def config(self, query: str = "", *, channel: int = 0, pm: int = PM_NONE) -> "bytes | int | None":
        if query:
            return unique_id() if query == "mac" else WLAN.channel
        if channel:
            if not any(WLAN.switched_on):
                raise OSError("Wifi Not Started")
            WLAN.channel = channel
        return None

    def disconnect(self) -> None:
        if not WLAN.switched_on[STA_IF]:
            raise OSError("Wifi Not Started")
