"""Checking, downloading and installing MicroPython, and the merged UF2. The images are made up here."""

import http.server
import re
import struct
import threading

import pytest

from host_tools.device import fitting
from host_tools.device.boards import load_board
from host_tools.device.flash import blank
from host_tools.device.images import stock, uf2
from host_tools.device.install import littlefs_image
from host_tools.device.usb import ports
from host_tools.errors import UserError
from tests.device.stand_in import WIFI, files_in

START = 0x1000_0000
FILESYSTEMS = {
    "pico": (0x100A_0000, 352),
    "pico-w": (0x1012_C000, 212),
    "pico2": (0x1010_0000, 768),
    "pico2-w": (0x1018_0000, 640),
}
NAMES = {
    "pico": "Raspberry Pi Pico",
    "pico-w": "Raspberry Pi Pico W",
    "pico2": "Raspberry Pi Pico2",
    "pico2-w": "Raspberry Pi Pico 2 W",
}
E10_BLOCK = struct.pack(
    "<8I476sI",
    0x0A324655,
    0x9E5D5157,
    0xA000,
    0x10FF_FF00,
    256,
    0,
    2,
    0xE48BFF57,
    b"\xef" * 256 + b"\x04\xe3\x57\x99",
    0x0AB16F30,
)


def made_up_image(chip="pico", version="1.28.0", board=None, pages=21, filesystem=None):
    """Like a real one, it ends part of the way through a sector, and short of the end that it declares."""
    is_rp2350 = chip.startswith("pico2")
    family, mcu = (0xE48BFF59, "RP2350") if is_rp2350 else (0xE48BFF56, "RP2040")
    flash = bytearray(b"\x5a" * 256 * pages)
    files_start, blocks = filesystem or FILESYSTEMS[chip]
    struct.pack_into("<5I", flash, 0x1D4, 0x7188EBF2, START + 0x400, START + 0x408, 0, 0xE71AA390)
    struct.pack_into("<2I", flash, 0x400, START + 0x410, START + 0x420)
    struct.pack_into("<H2s2I", flash, 0x410, 5, b"RP", 0x68F465DE, START + 256 * pages + 4)
    struct.pack_into("<H2s3I", flash, 0x420, 7, b"MP", 0, files_start, blocks * 4096)
    banner = f"\0MicroPython v{version} on 2026-04-06\0; {board or NAMES[chip]} with {mcu}\0".encode()
    banner += b"[CYW43] no start" * chip.endswith("-w")
    flash[0x500 : 0x500 + len(banner)] = banner
    return E10_BLOCK * is_rp2350 + b"".join(
        struct.pack("<8I", 0x0A324655, 0x9E5D5157, 0x2000, START + 256 * n, 256, n, pages, family)
        + flash[256 * n : 256 * n + 256].ljust(476, b"\0")
        + struct.pack("<I", 0x0AB16F30)
        for n in range(pages)
    )


def drag_onto(flash, file):
    """Write as the boot ROM does: it erases by block number, and stops at the first block's count."""
    erased = set()
    for index in range(struct.unpack_from("<I", file, 24)[0]):
        address, _, number = struct.unpack_from("<3I", file, 512 * index + 12)
        at = address - START
        if number // 16 not in erased:
            erased.add(number // 16)
            flash[at & ~4095 : (at | 4095) + 1] = b"\xff" * 4096
        payload = file[512 * index + 32 : 512 * index + 288]
        flash[at : at + 256] = (int.from_bytes(flash[at : at + 256]) & int.from_bytes(payload)).to_bytes(256)


@pytest.fixture
def site(monkeypatch):
    """A local server in place of MicroPython's. Fill `files`; `asked` lists the requests."""

    class Site(http.server.BaseHTTPRequestHandler):
        files, asked = {}, []

        def do_GET(self):
            self.asked.append(self.path)
            self.send_response(200 if self.path in self.files else 404)
            self.end_headers()
            self.wfile.write(self.files.get(self.path, b""))

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Site) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("MICROPYTHON_DOWNLOADS", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield Site
        server.shutdown()


@pytest.fixture
def drive(tmp_path, monkeypatch):
    folder = tmp_path / "RPI-RP2"
    folder.mkdir()
    (folder / "INFO_UF2.TXT").write_text("UF2 Bootloader v3.0\nModel: Raspberry Pi RP2\nBoard-ID: RPI-RP2\n")
    monkeypatch.setattr(ports, "_mounted_drives", lambda: [tmp_path, folder])
    return folder


@pytest.fixture
def image_file(tmp_path):
    path = tmp_path / "micropython.uf2"
    path.write_bytes(made_up_image())
    return path


def test_a_blank_pico_gets_micropython_and_then_the_game(
    halfseek, site, drive, stand_in, plug_in, small_game, monkeypatch
):
    site.files["/RPI_PICO_W-20260406-v1.28.0.uf2"] = made_up_image("pico-w")
    device = stand_in(**WIFI)
    monkeypatch.setattr(blank.os, "fsync", lambda _: plug_in(device.port))
    result = halfseek("flash", answers="pico-w\nwaveshare-1.3\n")
    assert result.status == 0, result.said
    assert stock.check_image((drive / "firmware.uf2").read_bytes(), "pico-w", "").board == NAMES["pico-w"]
    assert device.files == fitting.fit(load_board(), None, {}, fitting.room_in(stock.PICOS["pico-w"])).files
    assert re.search(r"(?s)will be lost.*halfseek backup.*1\. pico +recommended.*installing", result.said)


def test_a_blank_pico_is_not_guessed_at(halfseek, drive, image_file):
    assert "CHIP=" in halfseek("flash", "--micropython", image_file).said
    assert (
        "not the Raspberry Pi Pico W"
        in halfseek("flash", "--chip", "pico-w", "--micropython", image_file).said
    )
    assert not (drive / "firmware.uf2").exists()


def test_a_pico_that_does_not_come_back(halfseek, drive, image_file, monkeypatch):
    monkeypatch.setattr(blank, "START_TIMEOUT_S", 0)
    result = halfseek("flash", "--port", drive, "--chip", "pico", "--micropython", image_file)
    assert "has not come back" in result.said


def test_a_blank_pico_2_is_offered_its_own_builds(halfseek, site, drive, monkeypatch):
    (drive / "INFO_UF2.TXT").write_text("UF2 Bootloader v1.0\nModel: Raspberry Pi RP2350\nBoard-ID: RP2350\n")
    site.files["/RPI_PICO2-20260406-v1.28.0.uf2"] = made_up_image("pico2")
    monkeypatch.setattr(blank, "START_TIMEOUT_S", 0)
    assert re.search("Wrong chip.*RP2350.*--chip pico2", halfseek("flash", "--chip", "pico").said)
    assert re.search(r"1\. pico2 +recommended", halfseek("flash", answers="1\n").said)
    assert stock.check_image((drive / "firmware.uf2").read_bytes(), "pico2", "").board == NAMES["pico2"]


@pytest.mark.parametrize(
    ("data", "chip", "blocks"),
    [
        *((made_up_image(chip), chip, blocks) for chip, (_, blocks) in FILESYSTEMS.items()),
        (made_up_image(board="Seeed Studio XIAO RP2040"), "pico", 352),
        (made_up_image("pico2-w", "1.25.0-preview.49", filesystem=FILESYSTEMS["pico2"]), "pico2-w", 768),
        (made_up_image("pico2").replace(b"\x00\xa0\x00\x00", b"\x00\x20\x00\x00", 1), "pico2", 768),
    ],
    ids=[*FILESYSTEMS, "another maker's board", "an early layout", "an early picotool"],
)
def test_each_kind_of_real_image_passes(data, chip, blocks):
    assert stock.check_image(data, chip, "image.uf2").pico.blocks == blocks


def test_other_drives_are_refused(halfseek, drive, tmp_path):
    assert "Wrong chip" in halfseek("flash", "--chip", "pico2").said
    assert "not a Pico's drive" in halfseek("flash", "--port", tmp_path).said


def test_a_download_is_kept_only_if_whole_and_fetched_again_if_the_copy_rots(site, tmp_path):
    path, whole = "/RPI_PICO-20260406-v1.28.0.uf2", made_up_image()
    with pytest.raises(UserError, match=r"Could not download.*404.*--micropython"):
        stock.stock_image("pico", None)
    for served, fault in ((whole[:-512], "cut short"), (b"<html>Log in</html>", "not a UF2")):
        site.files[path] = served
        with pytest.raises(UserError, match=fault):
            stock.stock_image("pico", None)
    assert not (tmp_path / "cache").exists()

    site.files[path] = whole
    site.asked.clear()
    assert stock.stock_image("pico", None) == stock.stock_image("pico", None)
    assert len(site.asked) == 1
    (tmp_path / "cache" / path[1:]).write_bytes(whole[:999])
    assert stock.stock_image("pico", None).version == (1, 28, 0)


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"", "not a UF2"),
        (made_up_image()[:-1], "cut short"),
        (made_up_image() * 2, "cut short or damaged"),
        (made_up_image()[:512] + made_up_image()[1024:], "cut short"),
        (E10_BLOCK, "cut short"),
        (made_up_image(filesystem=(0x1010_0000, 3840)), "not laid out"),
        (made_up_image("pico2"), "for the Raspberry Pi Pico2.*--chip pico2"),
        (made_up_image("pico2").replace(b"\x59\xff\x8b\xe4", b"\x5a\xff\x8b\xe4"), "RISC-V"),
        (made_up_image().replace(b"\x56\xff\x8b\xe4", b"\x00\xff\x8b\xe4"), "not for the RP2040"),
        (made_up_image().replace(b"MicroPython", b"CircuitPyth"), "not MicroPython"),
        (made_up_image(version="1.23.0"), "needs 1.24.1"),
        (made_up_image("pico-w"), "for the Raspberry Pi Pico W.*--chip pico-w"),
        (
            uf2.encode("rp2040", uf2.decode(made_up_image(), "")[1] | {0x100A_0000: bytes(256)}),
            "would erase the saves",
        ),
        (bytes(stock.MAX_IMAGE_BYTES + 1), "at most 8 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unfit_image_is_refused(data, fault):
    with pytest.raises(UserError, match=fault):
        stock.check_image(data, "pico", "image.uf2")


@pytest.mark.parametrize("chip", FILESYSTEMS)
def test_the_merged_file_keeps_the_sector_rule_and_replaces_an_old_filesystem(halfseek, tmp_path, chip):
    micropython, out = tmp_path / "in.uf2", tmp_path / "new" / "game.uf2"
    micropython.write_bytes(made_up_image(chip))
    result = halfseek("uf2", "--board", "picopad", "--chip", chip, "--micropython", micropython, "--out", out)
    assert re.search("Warning.*erases the saves", result.said)
    merged = out.read_bytes()
    assert merged.startswith(E10_BLOCK) == chip.startswith("pico2")
    merged = merged.removeprefix(E10_BLOCK)
    headers = [struct.unpack_from("<4I", merged, at + 12) for at in range(0, len(merged), 512)]
    assert len(headers) % 16 == 0
    for index, (address, size, number, count) in enumerate(headers):
        sector = headers[index - index % 16][0]
        assert (sector % 4096, address - sector) == (0, 256 * (index % 16))
        assert (size, number, count) == (256, index, len(headers))

    files_start, blocks = FILESYSTEMS[chip]
    old_files = {f"halfseek/{folder}/{n}.mpy": b"old" for folder in "abcdefgh" for n in range(20)}
    flash = bytearray(files_start - START) + littlefs_image(old_files, blocks)
    drag_onto(flash, merged)
    fitted = fitting.fit(load_board("picopad"), None, {}, fitting.room_in(stock.PICOS[chip]))
    assert files_in(flash[files_start - START :]) == fitted.files
    assert ("180 px" in result.said and "--chip pico)" in result.said) == (chip == "pico-w")
    assert all(
        flash[at - START :].startswith(page)
        for at, page in stock.stock_image(chip, micropython).pages.items()
    )


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        (["--board", "esp32s3-1.3"], "Only an RP2040"),
        (["--board", "bridge"], "Only an RP2040"),
        (["--board", "picosystem", "--chip", "pico-w"], "radio"),
        ([], "the MicroPython image itself"),
    ],
)
def test_uf2_refusals(halfseek, image_file, words, fault):
    assert fault in halfseek("uf2", "--micropython", image_file, "--out", image_file, *words).said
    assert image_file.read_bytes() == made_up_image()


def test_too_much_for_the_flash_is_said_plainly():
    with pytest.raises(UserError, match="not fit in this chip's 848 KiB"):
        littlefs_image({"big": bytes(900_000)}, 212)
