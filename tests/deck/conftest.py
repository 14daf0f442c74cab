import shutil
from pathlib import Path

import pytest

from host_tools.cli import main
from host_tools.deck.read import source
from host_tools.paths import ART

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture(scope="session")
def stock():
    deck, mistakes = source.load(ART)
    assert mistakes == []
    return deck


@pytest.fixture
def folder(tmp_path):
    """A version 1 source folder: one picture, twelve plain items."""
    return Path(shutil.copytree(SAMPLES / "source-v1", tmp_path / "deck"))


@pytest.fixture(scope="session")
def starter(tmp_path_factory):
    """What `deck new` makes. Tests that change it take a copy."""
    path = tmp_path_factory.mktemp("new") / "Моя колода"
    assert main(["deck", "new", str(path)]) == 0
    return path


@pytest.fixture
def halfseek(capsys):
    """Run a command; give its status and all that it printed."""

    def run(*words):
        status = main([str(word) for word in words])
        return status, "".join(capsys.readouterr())

    return run
