"""Practice on the handheld: undo, a chosen seed, and the last game's pieces again."""

import pytest

from blocfall.core import MODES, RULE_SETS, Game
from support.handheld import Handheld, well_of, write_save


def switch_on(flash, mode="practice", rules="modern", **wiring):
    write_save(flash, "settings", rules=rules, mode=mode, start_rows=7)
    return Handheld(flash=flash, **wiring)


def opening(game):
    return game.rows(), game.piece()[0], game.previews()


def lose(board):
    for _ in range(100):
        if board.scene == "play":
            board.taps("up")
    board.until(lambda: not board.app.screen.live)
    board.frames(50)


@pytest.mark.parametrize(
    ("wiring", "key"),
    [
        ({}, "ccw"),
        ({"BUTTON_NEW": None, "STICK_SWITCH": None}, "ccw"),
        ({"BUTTON_CCW": None}, "cw"),
    ],
)
def test_a_long_press_takes_back_one_piece_however_long_it_lasts(tmp_path, wiring, key):
    with switch_on(tmp_path, **wiring) as board:
        game = board.start_game()
        board.taps("up")
        before = game.rows(), game.piece()
        board.taps("up", key)
        assert game.placed == 2
        board.tap(key, frames=150)
        assert (board.scene, game.rows(), game.piece()) == ("play", *before)
        assert board.well() == well_of(game)


def test_a_turn_that_is_held_through_a_clear_takes_nothing_back(tmp_path):
    with switch_on(tmp_path) as board:
        game = board.start_game("standard", pieces="I", field=["###....###"], down_speed=0)
        board.press("down")
        board.until(lambda: game.placed)
        board.release("down")
        board.press("ccw")
        board.until(game.piece)
        board.frames(5)
        assert game.lines == 1


def test_pause_offers_undo_even_after_the_power_was_off(tmp_path):
    with switch_on(tmp_path) as board:
        game = board.start_game()
        board.taps("up")
        before = opening(game)
        board.taps("up", "new")
    with Handheld(flash=tmp_path) as board:
        board.boot()
        board.pick("undo")
        board.settle()
        assert (board.scene, opening(board.game)) == ("play", before)
        assert board.well() == well_of(board.game)


def test_a_chosen_seed_is_dealt_and_a_restart_keeps_it(tmp_path):
    with switch_on(tmp_path) as board:
        board.open("play", "practice", "choose seed")
        board.taps("up", "cw", "down", "cw", "up", "cw")
        wanted = opening(Game("modern", seed=192))
        assert (board.game.mode, opening(board.game)) == ("practice", wanted)
        board.taps("up", "new")
        board.pick("restart")
        assert opening(board.game) == wanted


@pytest.mark.parametrize("mode", ["marathon", "dig", "lucky", "race"])
def test_the_results_lead_to_the_same_game_in_practice(tmp_path, mode):
    with switch_on(tmp_path, mode) as board:
        board.boot()
        board.taps("new")
        wanted = opening(board.game)
        lose(board)
        assert board.shows("< practice")
        board.taps("left")
        assert (board.game.mode, opening(board.game)) == ("practice", wanted)


def test_the_menu_does_too_and_either_game_may_be_suspended(tmp_path):
    with switch_on(tmp_path, "dig") as board:
        board.boot()
        board.taps("new")
        wanted = opening(board.game)
        board.taps("up", "new")
    with Handheld(flash=tmp_path) as board:
        board.boot()
        board.pick("quit")
        board.open("play", "practice last")
        assert opening(board.game) == wanted
        board.taps("up", "new")
    with Handheld(flash=tmp_path) as board:
        board.boot()
        board.pick("restart")
        assert (board.game.mode, opening(board.game)) == ("practice", wanted)


@pytest.mark.parametrize("rules", [name for name in RULE_SETS if name != "pic"])
def test_an_opening_deals_as_its_mode_does(rules):
    for mode in MODES:
        real, again = Game(rules, 77, mode=mode), Game(rules, 77, mode="practice", opening=mode)
        assert again.rows() == real.rows()
        assert (again.goal, again.rows_left, again.time_limit) == (0, 0, 0)
        dealt = [[game.piece()[0], *game.previews()] for game in (real, again)]
        assert dealt[0] == dealt[1]
        generator = [[game.snapshot()[key] for key in ("a", "b", "bag")] for game in (real, again)]
        assert generator[0] == generator[1]


def test_only_practice_takes_an_opening():
    with pytest.raises(ValueError, match="opening is for the mode practice"):
        Game(mode="sprint", opening="dig")


@pytest.mark.parametrize("name", ["pico", "pico-lcd-1.3", "pico-led-4"])
def test_every_face_shows_the_rows_that_are_left_in_a_race(name):
    with Handheld(name, accept_early=True) as board:
        game = board.start_game("matrix", mode="race")
        readout = board.app.screen.view.rows_left
        assert (game.rows_left, readout.show(4)) == (4, False)  # it was showing that already
        assert readout.show(3)
