import io
import random
import shutil
import socket
import time
from types import SimpleNamespace

import pytest
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from host_tools.cli import main
from host_tools.device import install
from host_tools.device.flash import blank
from host_tools.device.images import stock
from host_tools.device.usb import ports
from tests.device.stand_in import StandIn


def _connect_with_no_delay(*arguments, connect=socket.create_connection, **options):
    connection = connect(*arguments, **options)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return connection


@pytest.fixture(autouse=True)
def nothing_real(monkeypatch, tmp_path):
    """No test here can see this computer's ports, drives or cache, or reach MicroPython's site."""
    monkeypatch.setattr(list_ports, "comports", list)
    monkeypatch.setattr(ports, "_mounted_drives", list)
    monkeypatch.setattr(ports, "_UNMOUNTED_DRIVE", tmp_path / "no-drive")
    monkeypatch.setattr(stock, "DOWNLOADS", (tmp_path / "no-site").as_uri())
    monkeypatch.setattr(stock.platformdirs, "user_cache_path", lambda name: tmp_path / "cache")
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
def small_game(monkeypatch, tmp_path):
    """Swaps the firmware and the packs for a few small files. Call it to make a release of them."""
    firmware = tmp_path / "firmware"
    main_program = (install.FIRMWARE / "main.py").read_text()
    monkeypatch.setattr(install, "FIRMWARE", firmware)
    monkeypatch.setattr(install, "PACKED", firmware)

    def release(number):
        shutil.rmtree(firmware, ignore_errors=True)
        texts = {
            "main.py": f"{main_program}# {number}\n",
            "halfseek/__init__.py": "",
            "halfseek/app.py": f"RELEASE = {number}",
            f"halfseek/only_in_{number}/screen.py": "",
            "ui.pack": "words",
        }
        for path, text in texts.items():
            (firmware / path).parent.mkdir(parents=True, exist_ok=True)
            (firmware / path).write_text(text)
        cards = random.Random(number).randbytes(9000)
        monkeypatch.setattr(
            install.packed,
            "for_device",
            lambda deck, size: b"%d" % size + (deck.read_bytes()[:99] if deck else cards),
        )

    release(1)
    return release
