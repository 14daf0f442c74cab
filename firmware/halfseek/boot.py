"""The part of starting up that needs flash and the link. It is dropped once it has run."""

import json
import os

from halfseek.gfx.pack import Pack
from halfseek.hw import link, storage
from halfseek.hw.device import DATA
from halfseek.link.node import Node
from halfseek.portable import const
from halfseek.saves import Saves

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from halfseek.app import App

_DEFAULT_VOLUME = const(2)
# The highest value of each setting. One that is not named here is a switch, 0 or 1.
_HIGHEST = const(" animal=5 bots=5 mirror=2 players=4 rivals=5 speed=2 target=9 variant=2 volume=3")


def prepare(app: "App") -> None:
    """Check the packs, read the saves and join the link."""
    store = app.scene.store
    device = app.device
    options = device.options
    store.deck = deck = Pack(DATA + "deck.pack", app.strips)
    store.interface = Pack(DATA + "ui.pack", app.strips)
    settings = _read_settings()
    app.saves = Saves(deck.identity, settings)
    languages = app.languages()
    language = options.get("language") or settings.get("language")
    app.language = language if language in languages else languages[0]
    device.buzzer.volume = settings.get("volume", _DEFAULT_VOLUME)
    seed = options.get("seed", int.from_bytes(os.urandom(3), "big"))
    ports = link.open_ports(device.board.CHIP, device.board.UART)
    app.node = Node(link.device_id(), link.boot_nonce(), deck.identity, bytes(deck.read("deck")), seed, ports)
    _drop_constructors(app)


def _read_settings() -> "dict[str, Any]":
    """Screens index with these, so a value from another release must not get through."""
    try:
        saved = json.loads(storage.load("settings")).items()
    except (ValueError, AttributeError):
        return {}
    return {name: value for name, value in saved if _is_sound(name, value)}


def _is_sound(name: str, value: object) -> bool:
    if name == "language":
        return type(value) is str
    return type(value) is int and 0 <= value <= int(_HIGHEST.partition(" %s=" % name)[2][:1] or 1)


def _drop_constructors(app: "App") -> None:
    """Each of these is made once, so the code that makes it is 3 KB of heap that play can have."""
    device = app.device
    node = app.node
    device.options.clear()
    hardware = (device, device.panel, device.keys, device.buzzer, app.power)
    drawing = (app.renderer, app.scene, app.scene.store, app.scene.store.deck)
    for part in (app, app.saves, node, node.network, node.referee) + hardware + drawing:
        type(part).__init__ = None  # type: ignore[assignment, method-assign]  # `del` would not let go of it
