"""The keyboard and gamepads in the window. A row is one of the list of faults."""

import json
from types import SimpleNamespace

import pygame
import pytest

from blocfall.core import CCW, CW, DOWN, HOLD, LEFT, RIGHT, UP
from support.handheld import read_scores
from support.window import keys_seen, play, post, press, sit, start_game, tap, wait

__all__ = ["keys_seen", "sit"]


def screen(sit):
    return sit.app.screen.kind


def taps(*places):
    for place in places:
        tap(place)
        yield from wait(8)


def plug_in(monkeypatch, mapped):
    pad = SimpleNamespace(get_instance_id=lambda: 7, get_numbuttons=lambda: 10)
    monkeypatch.setattr("pygame.joystick.Joystick", lambda _: pad)
    monkeypatch.setattr("pygame._sdl2.controller.Controller", lambda _: pad)
    monkeypatch.setattr("pygame._sdl2.controller.is_controller", lambda _: mapped)
    post(pygame.JOYDEVICEADDED, device_index=0)


def test_the_keys_are_the_usual_ones(keys_seen):
    moves = taps("up", "x", "z", "c", "shift", "space")
    assert keys_seen(moves) == [CW, CW, CCW, HOLD, HOLD, UP]


def test_space_does_not_turn_where_the_handhelds_up_does(keys_seen):
    assert keys_seen(taps("space", "up"), "scratch") == [CW]


def test_x_turns_again_while_up_is_still_down(keys_seen):
    def moves():
        press("up")
        yield from taps("x")

    assert keys_seen(moves()) == [CW, CW]


@pytest.mark.parametrize("letters", ["ячс", "yxc"])
def test_row_27_the_keys_in_the_places_of_z_x_and_c_work(keys_seen, letters):
    def moves():
        for place, letter in zip("zxc", letters, strict=True):
            tap(place, types=letter)
        tap("y", types="z")
        yield

    assert keys_seen(moves()) == [CCW, CW, HOLD]


def test_row_28_losing_the_focus_pauses_and_never_resumes(sit):
    def player():
        tap("enter")  # and the game has not yet appeared
        for _ in range(2):
            post(pygame.WINDOWFOCUSLOST)
            yield from wait(80)
            seen.append(screen(sit))

    seen = []
    sit(player())
    play()
    assert seen == ["pause", "pause"]


def test_row_29_left_and_then_down_both_act(keys_seen):
    def moves():
        for place in ("left", "down"):
            press(place)
            yield from wait(3)

    assert keys_seen(moves()) == [LEFT, LEFT | DOWN]


@pytest.mark.parametrize("place", ["p", "escape", "enter"])
def test_a_pause_key_that_is_held_does_not_restart(sit, place):
    def player():
        yield from start_game()
        game = sit.app.screen.game
        for _ in range(2):
            press(place)
            yield from wait(130)
            seen.append((screen(sit), sit.app.screen.game is game))

    seen = []
    sit(player())
    play()
    assert seen == [("pause", True), ("play", True)]


def test_each_key_means_what_it_does_on_the_screen_that_reads_it(keys_seen):
    def moves():
        tap("p", "down")
        press("up")  # back to "resume", and never let go
        tap("enter")
        yield from wait(120)
        tap("up")

    assert keys_seen(moves()) == [CW]


def test_enter_picks_esc_goes_back_and_the_screen_names_them(sit):
    def player():
        for places in ((), ("m",), to_the_scores, ("escape",) * 2, ("escape",)):
            yield from taps(*places)
            seen.append((screen(sit), *sit.app.screen.page().hint_lines()[-2:]))
        yield from taps("escape")
        seen.append("still open")

    seen, to_the_scores = [], ("down",) * 4 + ("enter",) * 2
    sit(player())
    play()
    title, menu = ("title", "Enter: play", "M: menu"), ("menu", "Enter: pick", "Esc: back")
    assert seen == [title, menu, ("scores", "N: play", "Esc: back"), menu, title]


def test_a_new_game_takes_two_presses_of_n(sit):
    def player():
        yield from start_game()
        game = sit.app.screen.game
        for _ in range(2):
            tap("n")
            yield from wait(30)
            seen.append((screen(sit), sit.app.screen.game is game))

    seen = []
    sit(player())
    play()
    assert seen == [("pause", True), ("play", False)]


def test_initials_are_typed_by_their_letters(sit, user_folder):
    def player():
        yield from start_game()
        while screen(sit) != "initials":
            yield from taps("space" if screen(sit) == "play" else "enter")
        for place, letter in (("q", "q"), ("a", "a"), ("backspace", ""), ("z", "y"), ("x", "ч")):
            tap(place, types=letter)
        yield from taps("enter", "down", "down", "down")

    sit(player())
    play("--rules", "calc", "--board", "pico-lcd-1.3")
    scores = json.loads((user_folder / "saves/scores-calc.json").read_text())
    assert scores["tables"]["calc/marathon"][0][0] == "QYX"


def test_the_pause_says_what_n_will_do_and_the_game_keeps_its_score(sit, user_folder):
    def player():
        yield from start_game()
        yield from taps("space", "n", "f")
        seen.extend((sit.app.screen.page().note, sit.app.screen.game.score))
        yield from taps("n")

    seen = []
    sit(player())
    play("--rules", "modern")
    (entry,) = read_scores(user_folder)["modern/marathon"]
    assert seen == ["N ends this game, and starts a new one", entry[1]]


@pytest.mark.parametrize(("keys", "then"), [((), "initials"), (("escape",), "title")])
def test_initials_outlast_closing_the_window_and_esc(sit, user_folder, keys, then):
    def player():
        yield from start_game()
        while screen(sit) != "initials":
            yield from taps("space" if screen(sit) == "play" else "enter")
        tap("z", types="z")
        yield from taps("down", *keys)
        seen.append(screen(sit))

    seen = []
    sit(player())
    play("--rules", "modern")
    assert (seen, read_scores(user_folder)["modern/marathon"][0][0]) == ([then], "Z-A")


def test_undo_takes_a_piece_off_the_screen(sit):
    def player():
        yield from start_game()
        for place in ("f", "space", "u"):
            tap(place)
            yield from wait(25)
            seen.append(pygame.image.tobytes(pygame.display.get_surface(), "RGB"))

    seen = []
    sit(player())
    play("--rules", "modern", "--mode", "practice")
    assert seen[1] != seen[0] == seen[2]


def test_the_key_file_changes_the_keys(keys_seen, user_folder):
    user_folder.mkdir()
    (user_folder / "keys.ini").write_text("[keys]\nversion = 1\nleft = a\nhard_drop = up")
    assert keys_seen(taps("left", "a", "space", "up")) == [LEFT, UP]


def test_a_gamepad_plays_and_unplugging_it_pauses(keys_seen, monkeypatch):
    def moves():
        plug_in(monkeypatch, mapped=True)
        post(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTY, value=32767)
        yield from wait(3)
        post(pygame.JOYBUTTONDOWN, instance_id=7, button=1)  # SDL tells of the press both ways
        post(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_A)
        yield from wait(3)
        post(pygame.JOYDEVICEREMOVED, instance_id=7)
        tap("left", "p")
        yield from wait(120)
        tap("right")

    assert keys_seen(moves()) == [DOWN, DOWN | CW, RIGHT]


def test_a_gamepad_with_no_mapping_plays_when_plugged_in_late(keys_seen, monkeypatch):
    def moves():
        plug_in(monkeypatch, mapped=False)
        for value in ((-1, 0), (0, 1), (0, 0)):
            post(pygame.JOYHATMOTION, instance_id=7, value=value)
        for value in (0.3, 1.0, 0.0):
            post(pygame.JOYAXISMOTION, instance_id=7, axis=0, value=value)
        for button in (0, 1, 4):
            post(pygame.JOYBUTTONDOWN, instance_id=7, button=button)
            post(pygame.JOYBUTTONUP, instance_id=7, button=button)
        yield

    assert keys_seen(moves()) == [LEFT, UP, RIGHT, CW, CCW, HOLD]


def test_pedals_that_rest_at_one_end_press_nothing_until_they_are_centred(keys_seen, monkeypatch):
    def moves():
        plug_in(monkeypatch, mapped=False)
        for axis, value in ((0, -1.0), (1, -1.0), (1, -0.9), (0, 0.1), (0, 1.0), (0, 0.0)):
            post(pygame.JOYAXISMOTION, instance_id=7, axis=axis, value=value)
        yield

    assert keys_seen(moves()) == [RIGHT]


def test_f2_keeps_the_results_and_the_initials(sit):
    def player():
        yield from start_game()
        while screen(sit) == "play":
            yield from taps("space")
        for places in ((), ("enter", "z")):
            yield from taps(*places, "f2")
            yield from wait(40)
            seen.append((screen(sit), type(sit.app.device.face).__name__))
        seen.append(sit.app.screen.letters)

    seen = []
    sit(player())
    play("--rules", "modern")
    assert seen == [("results", "ColourFace"), ("initials", "MonoFace"), list("ZAA")]
