"""The wheel, unpacked far from the checkout. Its dependencies are those of the running Python."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder
from PIL import Image

from host_tools.device.boards import load_board
from host_tools.device.install import device_files
from host_tools.packing import container
from host_tools.paths import ROOT


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def python(site):
    # Without `site` (-S), Python ignores the file that points an editable install at the checkout.
    path = os.pathsep.join([str(site), sysconfig.get_path("purelib")])

    def run(*words):
        command = [sys.executable, "-S", "-B", *map(str, words)]
        subprocess.run(command, cwd=site.parent, env=os.environ | {"PYTHONPATH": path}, check=True)

    return run


@pytest.fixture
def installed(python):
    return lambda *words: python("-c", "import sys, host_tools.cli; sys.exit(host_tools.cli.main())", *words)


def test_it_holds_the_firmware_once_and_nothing_that_only_developers_use(site):
    paths = [path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()]
    assert [path for path in paths if path.endswith("game/rules.py")] == [
        "host_tools/bundled/firmware/halfseek/game/rules.py"
    ]
    assert [
        path for path in paths if re.search(r"\.lock$|mypy|/wheel/|tour|/mash|endurance|\.pyc$", path)
    ] == []


def test_the_firmware_can_be_imported_from_it(installed, tmp_path):
    installed("render", "--card", 0, "--mirror", "100,100,0", "--out", tmp_path / "card.png")
    assert (tmp_path / "card.png").is_file()


def test_the_released_command_that_packs_the_interface(python, site):
    """It writes beside its own code, so it is run here and not in the checkout."""
    pack = site / "host_tools/bundled/assets_packed/ui.pack"
    before = container.read(pack)
    pack.unlink()
    python("-m", "host_tools.packing.interface")
    assert container.read(pack).entries.keys() == before.entries.keys()


def test_it_flashes(installed, stand_in):
    device = stand_in()
    installed("flash", "--port", device.port, "--board", "picopad")
    assert device.files == device_files(load_board("picopad"))


def test_it_writes_the_site_with_no_art_tools(python, tmp_path):
    if not shutil.which("npm"):
        pytest.skip("no npm: install Node.js, or run `make lint` once")
    bare = "sys.modules.update(dict.fromkeys(['resvg_py', 'typst', 'scipy', 'adafruit_display_text']))"
    program = f"import os, sys, host_tools.cli; {bare}; os.environ.pop('MICROPYTHON_UF2', 0)"
    python("-c", program + "; sys.exit(host_tools.cli.main())", "web", "--out", tmp_path)
    assert all(
        (tmp_path / name).is_file() for name in ("index.html", "drawing/sharp.js", "card-drawings.bin")
    )


def test_it_plays(installed, tmp_path):
    (tmp_path / "script").write_text("wait 500\nshot title\n")
    installed("play", "--script", tmp_path / "script", "--out", tmp_path)
    with Image.open(tmp_path / "title.png") as title:
        assert len(title.getcolors(1 << 16)) > 20
