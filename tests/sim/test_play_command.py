"""`halfseek play`, as a user meets it."""

import pytest
from PIL import Image

from host_tools.cli import main
from host_tools.sim.script import Step, parse_script


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MICROPYTHON_UF2", raising=False)

    def play(script, *flags):
        (tmp_path / "script.txt").write_text(script)
        return main(["play", "--script", "script.txt", "--out", "shots", *flags])

    return play


def shot(name):
    with Image.open(f"shots/{name}.png") as image:
        return image.copy()


def test_every_form_of_line_is_understood():
    text = "# note\n\nwait 20.5\nPRESS A\n2:press left 300 # why\n2: shot one.two\nhold x\nrelease x\noff"
    assert parse_script(text, 2) == [
        Step("wait", ms=20.5),
        Step("press", "a"),
        Step("press", "left", 300, 2),
        Step("shot", "one.two", device=2),
        Step("hold", "x"),
        Step("release", "x"),
        Step("off"),
    ]


def test_the_seed_decides_the_deal(play):
    pictures = []
    for seed in ("1", "2", "1"):
        script = "press a\npress b\npress a\npress a\nwait 2500\nshot game"
        assert play(script, "--seed", seed, "--board", "picopad") == 0
        pictures.append(shot("game"))
    assert pictures[0].size == (320, 240)
    assert pictures[0] == pictures[2] != pictures[1]


def test_a_prefix_picks_a_handheld(play):
    script = (
        "wait 100\n2: press a\nshot first\n2: shot second\n3: off\n3: shot third\n3: on\nwait 999\n3: shot on"
    )
    assert play(script, "--devices", "3") == 0
    assert shot("first") != shot("second")
    assert shot("third").getbbox() is None
    assert shot("on").getbbox()


def test_storage_keeps_the_saves_and_language_wins_over_them(play):
    assert play("press a\npress b\nshot home\nwait 2000", "--storage", "kept", "--language", "en") == 0
    assert play("press a\nshot fresh") == 0
    for language in ("en", "ru"):
        assert play(f"press a\nwait 133\nshot {language}", "--storage", "kept", "--language", language) == 0
    assert shot("en") == shot("home") != shot("fresh")
    assert shot("ru") != shot("en")


@pytest.mark.parametrize(
    ("script", "flags", "complaint"),
    [
        ("shot early\njump", [], "script.txt, line 2: 'jump' is not a step"),
        ("press start", [], "no key 'start'"),
        ("press", [], "`press KEY [MS]`"),
        ("wait 1 2", [], "`wait MS`"),
        ("wait -5", [], "not a number of milliseconds"),
        ("wait nan", [], "not a number of milliseconds"),
        ("wait 3600001", [], "from 0 to 3600000"),
        ("shot ../away", [], "with no folder"),
        ("2: press a", [], "no handheld 2"),
        ("0: press a", [], "numbered from 1"),
        ("1:", [], "is not a step"),
        ("", ["--script", "missing.txt"], "no script at missing.txt"),
        ("", ["--out", "script.txt"], "--out needs a folder"),
        ("", ["--storage", "script.txt"], "--storage needs a folder"),
        ("", ["--devices", "7"], "from 1 to 6"),
        ("", ["--loss", "30"], "from 0 to 1"),
        ("", ["--board", "gameboy"], "gameboy"),
        ("", ["--deck", "script.txt"], "script.txt"),
        ("", ["--language", "xx"], "en, ru, de, es"),
        ("", ["--record", "game.gif"], "Choose one"),
        ("", ["--board", "picosystem", "--devices", "2"], "no link socket"),
        ("", ["--runtime", "chip"], "MICROPYTHON_UF2"),
        ("", ["--runtime", "chip", "--micropython", "script.txt"], "not a UF2"),
        ("", ["--runtime", "chip", "--board", "esp32s3-1.3"], "is an RP2040"),
    ],
)
def test_a_mistake_gets_a_plain_message_and_writes_nothing(play, capsys, tmp_path, script, flags, complaint):
    assert play(script, *flags) == 1
    assert complaint in capsys.readouterr().err
    assert not (tmp_path / "shots").exists()


def test_a_missing_unix_port_is_explained(play, capsys, monkeypatch):
    monkeypatch.setenv("HALFSEEK_MICROPYTHON", "no-such-program")
    assert play("", "--runtime", "micropython") == 1
    assert "HALFSEEK_MICROPYTHON names no-such-program" in capsys.readouterr().err


def test_with_no_display_a_bots_game_is_recorded(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert main(["play", "--seed", "3", "--storage", "kept"]) == 0
    assert "no display" in capsys.readouterr().out
    assert not (tmp_path / "kept").exists()
    with Image.open("build/game.gif") as film:
        assert film.n_frames > 100
