"""The part of starting up that needs flash and the link. It is dropped once it has run."""

import os

from halfseek.gfx.pack import Pack
from halfseek.hw import link
from halfseek.hw.device import DATA
from halfseek.link.node import Node
from halfseek.portable import const
from halfseek.saves import Saves

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from halfseek.app import App

_DEFAULT_VOLUME = const(2)


def prepare(app: "App") -> None:
    """Check the packs, read the saves and join the link."""
    store = app.scene.store
    device = app.device
    options = device.options
    store.deck = deck = Pack(DATA + "deck.pack", app.strips)
    store.interface = Pack(DATA + "ui.pack", app.strips)
    app.saves = Saves(deck.identity)
    settings = app.saves.settings
    languages = app.languages()
    language = options.get("language") or settings.get("language")
    app.language = language if language in languages else languages[0]
    device.buzzer.volume = settings.get("volume", _DEFAULT_VOLUME)
    seed = options.get("seed", int.from_bytes(os.urandom(3), "big"))
    ports = link.open_ports(device.board.CHIP, device.board.UART)
    app.node = Node(link.device_id(), link.boot_nonce(), deck.identity, deck.read("deck"), seed, ports)
