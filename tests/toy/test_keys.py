import pytest

from halfseek.hw.keys import RIGHT, A
from host_tools.device.boards import KEY_NAMES, load_board


def listen(toy):
    """Gives a list that gathers each tick's `(pressed, stepped, push_x)`."""
    keys = toy.app.device.keys
    scan, heard = keys.scan, []

    def scan_and_note():
        scan()
        heard.append((keys.pressed, keys.stepped, keys.push_x))

    keys.scan = scan_and_note
    return heard


def tap(toy, key, ms):
    """Unlike `press`, this keeps no step with the ticks."""
    toy.handheld.hold(key)
    toy.simulator.run_for(ms)
    toy.handheld.release(key)


def still_screen(toy):
    toy.app.screen.update = lambda keys: None
    return toy


@pytest.mark.parametrize("bounce", [False, True])
@pytest.mark.parametrize("ms", [5, 17, 70])
def test_a_tap_counts_once_whenever_it_falls(switch_on, ms, bounce):
    toy = still_screen(switch_on(bounce=bounce))
    heard = listen(toy)
    for step in range(72):
        toy.simulator.run_ticks(4)
        toy.simulator.run_for(step / 4)
        tap(toy, KEY_NAMES[step % 8], ms)
    toy.wait(100)
    assert [pressed for pressed, _, _ in heard if pressed] == [1 << step % 8 for step in range(72)]


def test_a_held_direction_repeats_and_a_does_not(switch_on):
    toy = still_screen(switch_on())
    heard = listen(toy)
    toy.handheld.hold("right", "a")
    toy.simulator.run_ticks(45)
    steps = {tick: stepped for tick, (_, stepped, _) in enumerate(heard) if stepped}
    assert steps == {0: RIGHT | A, 22: RIGHT, 32: RIGHT, 42: RIGHT}


@pytest.mark.parametrize("runtime", ["cpython", pytest.param("chip", marks=pytest.mark.chip)])
def test_a_tap_during_a_change_of_screen_or_card_is_kept(switch_on, runtime):
    """Taps that fall in a screen's loading and a card's inflating lead to the same pixels as slow ones."""
    pictures = []
    for hurried in (False, True):
        toy = switch_on("picopad", runtime=runtime, bounce=True)

        def press_then(first, second, toy=toy, hurried=hurried):
            toy.wait(150)
            if hurried:
                toy.handheld.hold(first)
                toy.simulator.run_for(3)
                tick = toy.handheld.ticks
                tap(toy, second, 5)
                toy.handheld.release(first)
                assert toy.handheld.ticks == tick  # so no scan saw it down
            else:
                toy.press(first, second)

        press_then("a", "down")  # from the title to the menu, and down a row
        toy.wait(150)
        toy.press("right")  # to free play
        press_then("a", "right")  # its first card, and the next
        press_then("a", "b")
        press_then("down", "right")
        toy.wait(300)
        pictures.append(toy.handheld.pixels())
    assert (pictures[0] == pictures[1]).all()
    if runtime == "cpython":
        assert (toy.screen, toy.app.scene.store.card) == ("free_play", 3)


def lean(toy, amounts):
    heard = listen(toy)
    for amount in amounts:
        toy.handheld.tilt(amount, 0)
        toy.simulator.run_ticks(1)
    return heard


def test_the_stick_has_a_dead_zone_and_then_pushes_in_proportion(switch_on):
    amounts = (0, 0.12, -0.12, 0.3, 0.5, 0.7, 0.9, -0.5, -1)
    pushes = [push for _, _, push in lean(still_screen(switch_on("breadboard")), amounts)]
    assert pushes == [0, 0, 0, 4, 8, 13, 16, -9, -16]


def test_a_trembling_thumb_gives_one_press(switch_on):
    heard = lean(still_screen(switch_on("breadboard")), [0.48, 0.58] * 8)
    assert [pressed for pressed, _, _ in heard if pressed] == [RIGHT]


@pytest.mark.parametrize(("at_power_on", "at_rest"), [(0.22, 0.22), (1, 0)], ids=["worn", "thumb"])
def test_the_centre_is_taken_at_power_on_unless_a_thumb_is_on_it(switch_on, at_power_on, at_rest):
    toy = switch_on("breadboard")
    toy.handheld.tilt(at_power_on, 0)
    toy.cut_power()
    assert lean(toy, [at_rest])[0][2] == 0


def test_a_gentle_push_slides_the_mirror_slowly(switch_on):
    toy = switch_on("breadboard")
    toy.start_game()
    mirror = toy.app.screen.mirror
    travelled = []
    for amount in (0.3, 0.5, 1):
        lean(toy, [0])
        mirror.set_free(20, 20, 0)
        lean(toy, [amount] * 12)
        travelled.append(mirror.x - 20)
    assert travelled == [3, 6, 12]


def test_direction_keys_beside_a_stick_push_too(switch_on, tmp_path):
    settings = load_board("breadboard").settings
    settings["KEYS"] = (2, 3, 6, 7, *settings["KEYS"][4:])
    (tmp_path / "both.py").write_text("".join(f"{name} = {value!r}\n" for name, value in settings.items()))
    toy = still_screen(switch_on(load_board(tmp_path / "both.py")))
    toy.handheld.hold("right")
    assert lean(toy, [0])[0] == (RIGHT, RIGHT, 16)
