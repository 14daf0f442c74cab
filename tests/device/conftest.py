import io
import json
import random
import shutil
import socket
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from host_tools.cli import main
from host_tools.device import fitting, install
from host_tools.device.flash import blank
from host_tools.device.images import stock
from host_tools.device.usb import ports
from host_tools.device.usb.connection import digest
from host_tools.packing import container, deck_pack
from host_tools.packing.text.choice import Languages
from tests.device.stand_in import StandIn

RELEASED = ("card", "halves", "item", "name")


def _connect_with_no_delay(*arguments, connect=socket.create_connection, **options):
    connection = connect(*arguments, **options)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return connection


@pytest.fixture(autouse=True)
def nothing_real(monkeypatch, tmp_path):
    """No test here can see this computer's ports, drives or cache, or reach MicroPython's site."""
    monkeypatch.setattr(list_ports, "comports", list)
    monkeypatch.setattr(ports, "_mounted_drives", list)
    monkeypatch.setattr(ports, "_DISK_LABELS", tmp_path)
    monkeypatch.setattr(ports.platform, "release", lambda: "6.1.0")
    monkeypatch.setattr(stock, "DOWNLOADS", (tmp_path / "no-site").as_uri())
    monkeypatch.setattr(stock.platformdirs, "user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.setattr(stock.platformdirs, "user_data_path", lambda name: tmp_path / "data")
    monkeypatch.delenv("MICROPYTHON_DOWNLOADS", raising=False)


@pytest.fixture
def halfseek(capsys, monkeypatch):
    """Runs the command with `answers` typed at it. Gives its status and all that it printed."""
    monkeypatch.delenv("MICROPYTHON_UF2", raising=False)
    # The libraries' pauses suit real cables, and would be nearly all of these tests' time.
    hasty = SimpleNamespace(sleep=lambda _: time.sleep(0.0001), monotonic=time.monotonic)
    monkeypatch.setattr("mpremote.transport_serial.time", hasty)
    monkeypatch.setattr("serial.urlhandler.protocol_socket.time", hasty)
    monkeypatch.setattr(socket, "create_connection", _connect_with_no_delay)
    monkeypatch.setattr(blank, "SETTLE_S", 0)

    def run(*words, answers=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(answers))
        status = main([str(word) for word in words])
        return SimpleNamespace(status=status, said="".join(capsys.readouterr()))

    return run


@pytest.fixture
def stand_in():
    made = []

    def make(*arguments, **options):
        made.append(StandIn(*arguments, **options))
        return made[-1]

    yield make
    for device in made:
        device.close()


@pytest.fixture
def plug_in(monkeypatch):
    """Makes a port appear in the computer's list."""
    listed = []
    monkeypatch.setattr(list_ports, "comports", lambda: listed)

    def add(port, vid=0x2E8A, pid=0x0005, **details):
        info = ListPortInfo(port, skip_link_detection=True)
        vars(info).update(vid=vid, pid=pid, **details)
        listed.append(info)

    return add


@pytest.fixture
def small_code(monkeypatch, tmp_path):
    """Swaps the firmware and `ui.pack` for a few small files. Call it to make a release of them."""
    firmware = tmp_path / "firmware"
    main_program = (install.FIRMWARE / "main.py").read_text()
    monkeypatch.setattr(install, "FIRMWARE", firmware)
    monkeypatch.setattr(fitting, "OPTIONAL_MODES", ())
    monkeypatch.setattr(install, "PACKED", firmware)
    monkeypatch.setattr(
        Languages, "interface_file", property(lambda _: container.encode(container.Pack(1, {})))
    )

    def release(number):
        shutil.rmtree(firmware, ignore_errors=True)
        texts = {
            "main.py": f"{main_program}# {number}\n",
            "halfseek/__init__.py": "",
            "halfseek/runtime/archive.py": "",
            "halfseek/app.py": f"RELEASE = {number}",
            "puzzles.pack": "puzzles",
        }
        for path, text in texts.items():
            (firmware / path).parent.mkdir(parents=True, exist_ok=True)
            (firmware / path).write_text(text)

    release(1)
    return release


@pytest.fixture
def small_game(monkeypatch, small_code):
    """The same, and the deck too."""

    def release(number):
        small_code(number)
        cards = random.Random(number).randbytes(9000)

        def for_device(deck, size, languages=None):
            entries = {"size": b"%d" % size, "cards": deck.read_bytes()[:99] if deck else cards}
            return container.encode(container.Pack(number, entries))

        monkeypatch.setattr(deck_pack, "for_device", for_device)

    release(1)
    return release


@pytest.fixture(scope="session")
def with_own_deck():
    """What release 1.0 left on a Picopad that was given a maker's deck, here the first twelve cards."""
    whole = deck_pack.device_pack(None, 240).entries
    about = json.loads(whole["about"])
    later = [
        f"{kind}/240/{number}" for kind in ("card", "halves") for number in range(12, len(about["cards"]))
    ]
    entries = {
        name: data for name, data in whole.items() if name.split("/")[0] in RELEASED and name not in later
    }
    entries["about"] = json.dumps(about | {"cards": about["cards"][:12]}).encode()
    entries["deck"] = bytes([whole["deck"][0], 12]) + whole["deck"][2 : 2 + 16 * 12]
    pack = container.encode(container.Pack(0x9E75, entries))
    settings = json.loads((Path(__file__).parent / "samples" / "device-v1.json").read_text())
    settings["deck"]["sha256"] = digest(pack)
    return {install.DECK_PACK: pack, install.DEVICE_SETTINGS: json.dumps(settings).encode()}
