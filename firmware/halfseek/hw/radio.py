"""An Espressif chip's own radio, set up for ESP-NOW broadcast."""

import network
from espnow import ESPNow

from halfseek.link.air import EVERYONE, Air
from halfseek.portable import const

_CHANNEL = const(1)
_RX_BUFFER_BYTES = const(2112)  # Eight whole tables. The default holds two.


def open_radio() -> Air:
    # Wi-Fi survives a soft reset, and a station that had joined a network would be on its channel.
    network.WLAN(network.AP_IF).active(False)
    station = network.WLAN(network.STA_IF)
    station.active(False)
    station.active(True)
    station.config(channel=_CHANNEL)
    station.config(pm=station.PM_NONE)
    radio = ESPNow()
    radio.active(False)
    radio.config(rxbuf=_RX_BUFFER_BYTES)
    radio.active(True)
    radio.add_peer(EVERYONE)
    return Air(radio)
