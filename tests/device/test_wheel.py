"""The wheel, unpacked far from the checkout. Its dependencies are those of the running Python."""

import os
import subprocess
import sys
import sysconfig
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder
from PIL import Image

from host_tools.device.boards import load_board
from host_tools.device.install import device_files
from host_tools.paths import ROOT


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    # Without `site` (-S), Python ignores the file that points an editable install at the checkout.
    path = os.pathsep.join([str(folder / "site"), sysconfig.get_path("purelib")])
    program = "import sys, host_tools.cli; sys.exit(host_tools.cli.main())"

    def run(*words):
        command = [sys.executable, "-S", "-c", program, *map(str, words)]
        subprocess.run(command, cwd=folder, env=os.environ | {"PYTHONPATH": path}, check=True)

    return run


def test_it_flashes(installed, stand_in):
    device = stand_in()
    installed("flash", "--port", device.port, "--board", "picopad")
    assert device.files == device_files(load_board("picopad"))


def test_it_plays(installed, tmp_path):
    (tmp_path / "script").write_text("wait 500\nshot title\n")
    installed("play", "--script", tmp_path / "script", "--out", tmp_path)
    with Image.open(tmp_path / "title.png") as title:
        assert len(title.getcolors(1 << 16)) > 20
