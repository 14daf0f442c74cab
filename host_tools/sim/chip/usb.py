"""The chip's USB console, and `serve_console`, which offers it to the real mpremote."""

import contextlib
import select
import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any

from rp2040py.usb.cdc import USBCDC

from host_tools.sim.device import Device
from host_tools.sim.room import Room

_STEP_MS = 0.5
_BUSY_STEP_MS = 0.05  # while the client is sending, its packets come as close together as on a real bus


class UsbConsole:
    """Answers the chip's request for input only when there is some, as a real host does.

    The emulator's own answers at once with nothing, and the interrupts that follow make all code
    two or three times slower.
    """

    def __init__(self, controller: Any, on_output: Callable[[bytes], None]) -> None:  # noqa: ANN401
        self._controller = controller
        self._serial = USBCDC(controller)
        self._serial.on_serial_data = lambda data: on_output(bytes(data))
        self._other_reads = controller.on_endpoint_read
        controller.on_endpoint_read = self._on_request
        # Plugged in at once, and not 10 ms later, so that a crash early in `main.py` is heard.
        controller.on_usb_enabled = lambda: controller.reset_alarm.schedule(0)
        self._typed = bytearray()
        self._wanted = 0

    def type(self, data: bytes) -> None:
        self._typed += data
        if self._typed and self._wanted:
            packet, self._typed = self._typed[: self._wanted], self._typed[self._wanted :]
            self._wanted = 0
            self._controller.endpoint_read_done(self._serial._out_endpoint, packet)

    def _on_request(self, endpoint: int, size: int) -> None:
        if endpoint == self._serial._out_endpoint:
            self._wanted = size
            self.type(b"")
        else:
            self._other_reads(endpoint, size)


@contextlib.contextmanager
def serve_console(simulator: Room, device: Device) -> Iterator[str]:
    """Run the simulator in the background, and give a `socket://` port for that emulated chip.

    Leave the simulator alone until the block ends. Clients may come and go, one at a time.
    """
    stop = Event()
    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor(1) as pool:
        serving = pool.submit(_serve, simulator, device, server, stop)
        try:
            yield f"socket://127.0.0.1:{server.getsockname()[1]}"
        finally:
            stop.set()
            serving.result()


def _serve(simulator: Room, device: Device, server: socket.socket, stop: Event) -> None:
    client: socket.socket | None = None
    output = bytearray()
    device.on_console = output.extend
    step_ms = _STEP_MS
    try:
        while not stop.is_set():
            started_s = time.monotonic()
            simulator.run_for(step_ms)
            # A chip that is asleep would otherwise race ahead of the client's clock.
            spare_s = max(step_ms / 1000 - (time.monotonic() - started_s), 0)
            if client and output:
                with contextlib.suppress(ConnectionError):
                    client.sendall(output)
            output.clear()
            step_ms = _STEP_MS
            if select.select([client or server], [], [], spare_s)[0]:
                step_ms = _BUSY_STEP_MS
                client = _relay(client, device) if client else _accept(server)
        # The client's last words, such as a reset, must not be lost because it left in a hurry.
        while client and select.select([client], [], [], 0)[0]:
            client = _relay(client, device)
    finally:
        device.on_console = None
        if client:
            client.close()


def _accept(server: socket.socket) -> socket.socket:
    client, _ = server.accept()
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return client


def _relay(client: socket.socket, device: Device) -> socket.socket | None:
    with contextlib.suppress(ConnectionError):
        if typed := client.recv(4096):
            device.type(typed)
            return client
    client.close()
    return None
