import ast

import pytest

from host_tools.device.boards import load_board
from host_tools.device.install import BRIDGE_CHIPS, bridge_files, compile_module, files_but_the_deck
from host_tools.errors import UserError
from host_tools.paths import ROOT

ARCHITECTURE_CODES = {"rp2040": 4, "esp32s3": 10}  # MicroPython's py/persistentcode.h


@pytest.mark.parametrize(
    ("name", "composer"), [("picopad", "kernels_thumb"), ("esp32s3-1.3", "kernels_viper")]
)
def test_a_device_gets_code_for_its_own_chip_and_board_alone(name, composer):
    board = load_board(name)
    files = files_but_the_deck(board, {})
    assert [path for path in files if path.endswith(".py")] == ["main.py"]
    assert [path for path in files if "/kernels_" in path] == [f"halfseek/gfx/{composer}.mpy"]
    assert len([path for path in files if "/boards/" in path]) == len(["__init__", board.module])
    header = files[f"halfseek/gfx/{composer}.mpy"]
    # Format 6.3 is what MicroPython 1.23 to 1.29 load.
    assert header[:3] == bytes([ord("M"), 6, ARCHITECTURE_CODES[board.chip] << 2 | 3])
    assert not any(str(ROOT).encode() in content for content in files.values())


def test_the_bridge_has_every_module_that_it_imports():
    files = bridge_files("esp32", compiled=False)
    for path in files.keys() - {"halfseek-data/device.json"}:
        for node in ast.walk(ast.parse(files[path])):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("halfseek."):
                module = node.module.replace(".", "/")
                is_there = f"{module}.py" in files or f"{module}/{node.names[0].name}.py" in files
                assert is_there, f"{path} imports {module}"


@pytest.mark.parametrize("chip", BRIDGE_CHIPS)
def test_the_bridge_is_flashed_like_a_handheld_and_remembered(halfseek, stand_in, plug_in, chip):
    device = stand_in({"boot.py": b"#"}, machine=f"Generic module with {chip.upper()}")
    plug_in(device.port, vid=0x10C4, pid=0xEA60)
    assert halfseek("flash", "--board", "bridge").status == 0
    assert device.files == bridge_files(chip) | {"boot.py": b"#"}
    assert "Up to date (the bridge)" in halfseek("flash", "--port", device.port).said


def test_a_slip_in_the_firmware_is_reported_with_its_line():
    with pytest.raises(UserError, match=r"(?s)halfseek/x.py does not compile.*line 2"):
        compile_module("halfseek/x.py", b"\ndef 7up", "rp2040")
