"""The menus, the settings and the demo."""

import pytest

from blocfall.core import MODES, RULE_SETS, rule_set
from support.handheld import Handheld, read_save, read_scores, write_save

SETTINGS = ("cw", "up", "up", "cw")


@pytest.mark.parametrize("rotation", [0, 90])
def test_every_rule_set_and_mode_is_offered_and_described(rotation):
    with Handheld(ROTATION=rotation) as board:
        board.boot()
        board.taps("cw")
        for name in RULE_SETS:
            board.settle()
            assert board.shows(f"{name} {rule_set(name).about}")
            board.taps("right")
        board.taps("down")
        for name in MODES:
            board.settle()
            assert board.shows(name)
            board.taps("right")


def test_the_choices_start_a_game_and_outlast_a_power_cycle(tmp_path):
    with Handheld(flash=tmp_path) as board:
        board.boot()
        board.taps("cw", "right", "right", "down", "right", "down", "left", "down", "right", "new")
        first = board.game
    with Handheld(flash=tmp_path) as board:
        board.boot()
        board.taps("new")
        for game in (first, board.game):
            assert (game.rules.name, game.mode, game.level) == ("classic", "dig", 20)
            assert sum("#" in row for row in game.rows()) == 6


def test_choices_that_the_next_rule_set_cannot_take_are_brought_within_it(tmp_path):
    write_save(tmp_path, "settings", rules="matrix", mode="dig", start_rows=10, level=99)
    with Handheld(flash=tmp_path) as board:
        board.boot()
        board.taps("new")
        assert (board.game.level, sum("#" in row for row in board.game.rows())) == (20, 4)


def test_the_board_file_chooses_the_first_game():
    with Handheld(RULES="modern", MODE="ultra", LEVEL=7) as board:
        board.boot()
        board.taps("new")
        assert (board.game.rules.name, board.game.mode, board.game.level) == ("modern", "ultra", 7)


@pytest.mark.parametrize("rotation", [0, 90])
def test_every_setting_can_be_changed_and_is_saved(tmp_path, rotation):
    with Handheld(flash=tmp_path, ROTATION=rotation) as board:
        board.boot()
        board.taps(*SETTINGS, *["right", "down"] * 12, "ccw")
        assert board.app.device.display.canvas.rotation == rotation + 90
    assert read_save(tmp_path, "settings") == {
        "version": 3,
        "tune": "A",
        "das": 1,
        "arr": 0,
        "soft_drop": 0,
        "buffered": "on",
        "sound": False,
        "music": False,
        "ghost": "on",
        "flashing": False,
        "hard_drop": False,
        "swap_turns": True,
        "rotation": rotation + 90,
    }


@pytest.mark.parametrize("way", ["menu", "both turn buttons at power-on"])
def test_the_defaults_come_back_and_the_scores_stay(tmp_path, way):
    tables = {"standard/marathon": [["ABC", 40, 1, 0, 600]]}
    write_save(tmp_path, "scores", tables=tables)
    write_save(tmp_path, "settings", rotation=180, music=False)
    write_save(tmp_path, "stick", invert_x=True, swap=way != "menu")
    with Handheld(flash=tmp_path) as board:
        if way == "menu":
            board.boot()
            board.taps(*SETTINGS, "up", "cw", "cw")
        else:
            board.press("cw")
            board.press("ccw")
        board.frames(40)
        assert board.shows("reset. scores")
        assert board.app.device.display.canvas.rotation == 90
    assert read_save(tmp_path, "settings") == {"version": 3}
    assert read_save(tmp_path, "stick") == {"version": 1}
    assert read_scores(tmp_path) == tables


def test_a_held_direction_repeats():
    with Handheld() as board:
        board.boot()
        board.taps("cw", "down", "down")
        board.tap("right", frames=60)
        board.taps("new")
        assert board.game.level == 7


@pytest.mark.parametrize(("key", "then"), [("left", "title"), ("ccw", "title"), ("new", "play")])
def test_the_demo_starts_after_20_idle_seconds_and_any_input_ends_it(key, then):
    with Handheld() as board:
        board.frames(20 * 60 - 2)
        assert board.scene == "title"
        board.frames(300)
        assert board.game.placed
        assert board.shows("BOT")
        board.taps(key)
        assert board.scene == then


def test_the_demo_is_silent_and_earns_no_score():
    with Handheld(RULES="matrix") as board:
        board.boot()
        board.until(lambda: board.scene == "demo")
        game = board.game
        game.score, tick = 50, game.tick
        game.tick = lambda keys: tick(0)
        board.until(lambda: board.scene == "title" or board.tone_hz)
        assert game.over
        assert (board.scene, board.serial, list(board.flash_writes)) == ("title", [], [])


def test_a_choice_is_saved_even_if_the_menu_is_never_left(tmp_path):
    with Handheld(flash=tmp_path) as board:
        board.boot()
        board.taps("cw", "right", "right")
        assert not board.flash_writes
        board.frames(120)
    assert read_save(tmp_path, "settings")["rules"] == "classic"


def test_a_choice_that_cannot_be_saved_is_said_so(tmp_path):
    (tmp_path / "saves").write_text("a file, where the folder should be")
    with Handheld(flash=tmp_path) as board:
        board.boot()
        board.taps("cw", "right")
        board.frames(140)
        assert board.shows("not saved:")
