"""A d-pad in place of the stick, and boards that lack a button or label it otherwise."""

import pytest

from blocfall.core import DOWN, LEFT
from support.handheld import DPAD, Handheld, column_of, find, write_save

NO_CCW, NO_NEW = {"BUTTON_CCW": None}, {"BUTTON_NEW": None}
ICONS = {"CW": "]", "CCW": "[", "NEW": "@"}


@pytest.mark.parametrize("closed_to", ["GND", "3V3"])
def test_a_d_pad_and_a_hold_button_play(closed_to):
    with Handheld(**DPAD, BUTTON_HOLD=9, BUTTONS_CLOSE_TO=closed_to) as board:
        game = board.start_game("modern", pieces="TLI")
        for key in ("left", "right", "left"):  # a stick would take the second for a snap back
            board.tap(key, frames=1)
        assert column_of(game) == 2
        board.tap("hold", frames=1)
        board.tap("up", frames=1)
        assert (game.held()[0], game.placed) == ("T", 1)


def test_left_and_down_act_together():
    with Handheld(**DPAD) as board:
        board.start_game()
        masks = board.record_keys()
        for key in ("left", "down"):
            board.press(key)
            board.frames(1)
        assert masks == [LEFT, LEFT | DOWN]


def test_the_self_test_of_a_d_pad_names_its_buttons():
    with Handheld(**DPAD) as board:
        board.boot()
        board.open("settings", "self-test")
        board.press("left")
        board.frames(30)
        assert board.serial[-1].endswith("stick=none buttons=LEFT")
        assert board.shows("left right up down exit")
        assert not board.shows("stick")


def hold(board, *keys):
    scene = board.scene
    for key in keys:
        board.press(key)
    board.until(lambda: board.scene != scene, 90)
    for key in keys:
        board.release(key)
    board.wait_for_screen()


@pytest.mark.parametrize("lacking", [NO_CCW, NO_NEW, NO_CCW | NO_NEW], ids=" ".join)
def test_every_screen_is_reached_and_names_only_the_buttons_that_exist(lacking):
    missing = [name.removeprefix("BUTTON_") for name in lacking]
    has_ccw = "CCW" not in missing

    with Handheld(RULES="modern", **lacking) as board:

        def at(scene):
            board.settle()
            assert board.scene == scene
            assert not {ICONS[name] for name in missing} & {key for key, _ in board.page.hints}

        def back():
            board.taps("ccw") if has_ccw else board.pick("back")

        board.boot()
        at("title")
        board.taps("cw")
        at("menu")
        for path, scene in (
            (["play"], "modes"),
            (["play", "dig"], "ready"),
            (["rules"], "rules"),
            (["rules", "museum"], "rules"),
            (["records"], "records"),
            (["settings", "screen"], "settings"),
        ):
            for label in path:
                board.pick(label)
            at(scene)
            for _ in path:
                back()
        board.pick("how to play")
        for _ in range(2):
            at("how")
            board.taps("cw")
        board.pick("records")
        board.pick("high scores")
        at("scores")
        board.taps("cw")
        back()
        board.pick("settings")
        at("settings")
        board.pick("defaults")
        at("reset")
        board.taps("down")
        board.pick("set up stick")
        at("stick")
        board.taps("ccw" if has_ccw else "cw")
        board.pick("self-test")
        at("self-test")
        hold(board, "ccw" if has_ccw else "cw")
        at("settings")
        back()

        for label in ("play", "marathon", "start"):
            board.pick(label)
        board.settle()
        assert board.scene == "play"
        hold(board, *(["new"] if "NEW" not in missing else ["cw"] + ["ccw"] * has_ccw))
        at("pause")
        board.pick("resume")
        while board.scene == "play":
            board.taps("up")
        board.frames(120)
        at("results")
        board.taps("cw")
        at("initials")
        board.taps("cw", "cw", "cw", "cw")
        at("title")


def test_with_no_new_button_ccw_plays():
    with Handheld(**NO_NEW) as board:
        board.boot()
        assert board.shows("CCW: play")
        board.taps("ccw")
        assert board.scene == "play"


@pytest.mark.parametrize(
    ("labels", "hints"),
    [
        ({}, ["@ PLAY", "] PICK", "[ BACK"]),
        ({"BUTTON_LABELS": "A B Y X"}, ["Y: PLAY", "A: PICK", "B: BACK"]),
        ({"BUTTON_LABELS": "A B NEW HOLD"}, ["@ PLAY", "A: PICK", "B: BACK"]),
    ],
)
def test_the_hints_have_icons_unless_the_board_file_names_the_buttons(labels, hints):
    with Handheld(**labels) as board:
        board.open()
        board.settle()
        assert all(find(board.lettering(hint), board.screen()) for hint in hints)
        pictures = {tuple(board.lettering(icon)) for icon in [*ICONS.values(), "?"]}
        assert len(pictures) == 4


TURNS = ["] turn right", "[ turn left"]
NO_HOLD = {"STICK_SWITCH": None}


@pytest.mark.parametrize(
    ("wiring", "saved", "buttons"),
    [
        ({}, {}, [*TURNS, "@ pause", "click hold"]),
        ({}, {"rules": "standard"}, [*TURNS, "@ pause"]),
        ({}, {"swap_turns": True}, ["[ turn right", "] turn left", "@ pause", "click hold"]),
        (DPAD | {"BUTTON_HOLD": 9}, {}, [*TURNS, "@ pause", "HOLD hold"]),
        (NO_HOLD, {}, [*TURNS, "@ pause", "]+[ hold"]),
        (NO_HOLD, {"hold_chord": False}, [*TURNS, "@ pause"]),
        (NO_NEW, {}, [*TURNS, "long ][ pause", "click hold"]),
        (NO_NEW | NO_HOLD, {}, [*TURNS, "long ][ pause", "]+[ hold"]),
        (NO_CCW | NO_HOLD, {}, ["] turn right", "@ pause"]),
        (NO_CCW | NO_NEW | NO_HOLD, {}, ["] turn right", "long ] pause"]),
    ],
)
def test_how_to_play_names_the_buttons_that_the_board_has(tmp_path, wiring, saved, buttons):
    write_save(tmp_path, "settings", **{"rules": "modern"} | saved)
    with Handheld(flash=tmp_path, **wiring) as board:
        board.open("how to play")
        board.settle()
        assert [" ".join(row) for row in board.page.rows] == buttons
        assert board.shows(" ".join([*buttons, "drop move fall faster"]))


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize("name", ["pico", "pico-lcd-1.3", "pico-lcd-1.14"])
def test_no_word_of_how_to_play_is_cut_short(name, rotation):
    with Handheld(name, RULES="modern", ROTATION=rotation) as board:
        board.open("how to play")
        marks = []
        list(board.device.face.lay_out(board.page, marks))
        drawn = {mark[1][0].decode() for mark in marks if isinstance(mark[1], tuple)}
        assert {text.upper() for row in board.page.rows for text in row} <= drawn


@pytest.mark.parametrize("keys", [(), ("cw",)], ids=["the controls", "the aim"])
def test_new_starts_a_game_from_how_to_play(keys):
    with Handheld() as board:
        board.open("how to play")
        board.taps(*keys)
        assert board.scene == "how"
        board.taps("new")
        assert board.scene == "play"


@pytest.mark.parametrize(("frames", "scene", "held"), [(5, "play", "T"), (40, "pause", None)])
def test_the_turn_buttons_either_hold_the_piece_or_pause(frames, scene, held):
    with Handheld("pico-lcd-1.14") as board:
        board.boot()
        board.deal(pieces="TL")
        board.taps("ccw")
        game = board.game
        for change in (board.press, board.release):
            change("cw")
            change("ccw")
            board.frames(frames)
        assert (board.scene, game.held() and game.held()[0]) == (scene, held)
