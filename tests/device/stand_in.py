"""A stand-in device: MicroPython's raw REPL on a loopback socket, over a real littlefs.

CPython runs the code that the host sends. `cut_at` pulls the cable at a chosen step; with
`on_battery` the device lives through that, and otherwise it loses its power too.
"""

import builtins
import contextlib
import io
import queue
import socket
import struct
import threading
from types import SimpleNamespace

from littlefs import LittleFS, LittleFSError, UserContext

from host_tools.device.install import BLOCK_BYTES, littlefs_image

PICO = "Raspberry Pi Pico with RP2040"
WIFI = {"machine": "Raspberry Pi Pico W with RP2040", "blocks": 212}
_BANNER = b"raw REPL; CTRL-B to exit\r\n>"
_PASTE_WINDOW = 4096
_BYTECODE_6_3 = 0x306


class _PowerCut(BaseException):
    pass


class _Unplugged(BaseException):
    pass


class _Flash(UserContext):
    def __init__(self, image, on_change=None):
        super().__init__(buffer=bytearray(image))
        self.on_change = on_change

    def prog(self, *arguments):
        result = super().prog(*arguments)
        if self.on_change:
            self.on_change(bytes(self.buffer))
        return result


def mount(image, on_change=None):
    filesystem = LittleFS(
        _Flash(image, on_change),
        mount=False,
        block_size=BLOCK_BYTES,
        block_count=len(image) // BLOCK_BYTES,
        read_size=32,
        prog_size=256,
        cache_size=1024,
        lookahead_size=32,
    )
    filesystem.mount()
    return filesystem


def files_in(image):
    filesystem = mount(image)
    found = {}
    for folder, _, names in filesystem.walk("/"):
        for name in names:
            with filesystem.open(f"{folder}/{name}", "rb") as file:
                found[f"{folder}/{name}".strip("/")] = file.read()
    return found


def _free_blocks(filesystem):
    """As MicroPython's `statvfs` has it, which counts each folder's pair of blocks twice."""
    folders = sum(len(inside) for _, inside, _ in filesystem.walk("/"))
    return filesystem.block_count - filesystem.used_block_count - 2 * folders


class StandIn:
    def __init__(self, files=None, blocks=352, machine=PICO, version=(1, 28, 0), python="micropython"):
        self.implementation = SimpleNamespace(
            name=python, version=version, _machine=machine, _mpy=_BYTECODE_6_3
        )
        self.heap_bytes = 205_440 if "Pico W" in machine else 245_760
        self.on_flash_change = None
        self.blocks_withheld = 0  # as if other files had them
        self.steps = 0
        self.cut_at = None
        self.on_battery = False
        self.deaf_to = 0  # how many Ctrl-As go unheard
        self.swallows_interrupts = False  # its program ends only for two Ctrl-Cs running
        self.garble = 0  # how many chunks of a file arrive changed
        self.bytes_stored = 0
        self.starts = 0
        self._mount(littlefs_image(files or {}, blocks))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"
        self._cable = None
        self._arrived = queue.SimpleQueue()
        self._unread = io.BytesIO()
        self._threads = [threading.Thread(target=job, daemon=True) for job in (self._listen, self._live)]
        for thread in self._threads:
            thread.start()

    @property
    def image(self):
        return bytes(self._filesystem.context.buffer)

    @property
    def files(self):
        return files_in(self.image)

    def close(self):
        self._arrived.put(None)
        listener, self._listener = self._listener, None
        socket.create_connection(listener.getsockname()).close()
        for thread in self._threads:
            thread.join(5)
        listener.close()

    # The cable.

    def _listen(self):
        while listener := self._listener:
            self._cable = cable = listener.accept()[0]
            cable.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with cable, contextlib.suppress(OSError):
                while data := cable.recv(1 << 16):
                    self._arrived.put(data)

    def _send(self, data):
        with contextlib.suppress(OSError):
            self._cable.sendall(data)

    def _receive(self):
        while not (byte := self._unread.read(1)):
            if (data := self._arrived.get()) is None:
                raise _Unplugged
            self._unread = io.BytesIO(data)
        return byte

    def _step(self):
        self.steps += 1
        if self.steps == self.cut_at:
            self._image_at_cut = self.image
            self._cable.shutdown(socket.SHUT_RDWR)
            if not self.on_battery:
                raise _PowerCut

    # The REPL.

    def _live(self):
        with contextlib.suppress(_Unplugged):
            while True:
                try:
                    self._friendly_repl()
                except _PowerCut:
                    self._mount(self._image_at_cut)

    def _friendly_repl(self):
        byte = b""
        while True:
            last, byte = byte, self._receive()
            if self.swallows_interrupts:
                self.swallows_interrupts = last + byte != b"\x03\x03"
            elif byte == b"\x01":
                self.deaf_to -= 1
                if self.deaf_to < 0:
                    self._raw_repl()
            elif byte == b"\x04":
                self.starts += 1
                self._send(b"MPY: soft reboot\r\n")

    def _raw_repl(self):
        names = self._fresh_names()
        self._send(_BANNER)
        line = b""
        while (byte := self._receive()) != b"\x02":
            if byte == b"\x01" and line == b"\x05A":
                self._send(b"R\x01" + struct.pack("<H", _PASTE_WINDOW))
                self._execute(self._paste(), names)
            elif byte == b"\x01":
                self._send(_BANNER)
            elif byte == b"\x04":
                names = self._fresh_names()
                self._send(b"OK\r\nMPY: soft reboot\r\n" + _BANNER)
            line = b"" if byte in b"\x01\x03\x04" else line + byte

    def _paste(self):
        code = bytearray()
        while (byte := self._receive()) not in b"\x03\x04":
            code += byte
            if len(code) % _PASTE_WINDOW == 0:
                self._send(b"\x01")
        self._send(b"\x04")
        return code.decode() if byte == b"\x04" else "raise KeyboardInterrupt"

    def _execute(self, code, names):
        self._step()
        complaint = ""
        try:
            exec(code, names)
        except LittleFSError as error:
            complaint = f"OSError: {-error.code}"
        except (Exception, KeyboardInterrupt) as error:
            complaint = f"{type(error).__name__}: {error}"
        self._step()
        traceback = complaint and f"Traceback (most recent call last):\r\n{complaint}\r\n"
        self._send(b"\x04" + traceback.encode() + b"\x04>")

    # What the code sees.

    def _mount(self, image):
        self._filesystem = mount(image, lambda image: self.on_flash_change and self.on_flash_change(image))

    def _fresh_names(self):
        filesystem = self._filesystem
        stdout = SimpleNamespace(write=lambda text: self._send(text.replace("\n", "\r\n").encode()))
        stdin = SimpleNamespace(buffer=SimpleNamespace(readinto=self._read_console))
        modules = {
            "sys": SimpleNamespace(implementation=self.implementation, stdout=stdout, stdin=stdin),
            "gc": SimpleNamespace(mem_free=lambda: self.heap_bytes - 5000, mem_alloc=lambda: 5000),
            "os": SimpleNamespace(
                chdir=filesystem.stat,
                ilistdir=lambda path: [
                    (entry.name, 0x4000 if entry.type == entry.TYPE_DIR else 0x8000, 0, entry.size)
                    for entry in filesystem.scandir(path)
                ],
                statvfs=lambda _: (BLOCK_BYTES, 0, 0, _free_blocks(filesystem) - self.blocks_withheld),
                mkdir=filesystem.mkdir,
                remove=filesystem.remove,
                rmdir=filesystem.remove,
                rename=filesystem.rename,
            ),
        }
        replaced = {
            "__import__": lambda name, *rest: modules.get(name) or __import__(name, *rest),
            "open": lambda path, mode: filesystem.open(path, mode, buffering=0),
            "print": lambda text: stdout.write(f"{text}\n"),
        }
        return {"__builtins__": vars(builtins) | replaced}

    def _read_console(self, buffer):
        self._step()
        for index in range(len(buffer)):
            if (byte := self._receive()) == b"\x03":
                raise KeyboardInterrupt
            buffer[index] = byte[0]
        self.bytes_stored += len(buffer) * 3 // 4
        if self.garble:
            self.garble -= 1
            buffer[0] = ord("B" if buffer[0] == ord("A") else "A")
        return len(buffer)
