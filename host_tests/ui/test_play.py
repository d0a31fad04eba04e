"""Games played through the pins, and read back from the wire."""

import pytest

from blocfall.core import CCW, CW, DOWN, HOLD, LEFT, MODES, RIGHT, RULE_SETS, UP
from blocfall.core.bot import Bot
from support.handheld import Handheld, column_of, find, presses, well_of, write_save

KEYS = {"left": LEFT, "right": RIGHT, "down": DOWN, "up": UP, "cw": CW, "ccw": CCW, "hold": HOLD}


@pytest.fixture
def board(tmp_path):
    with Handheld(flash=tmp_path) as board:
        yield board
        assert not board.panel.faults


def play_by_pins(board, bot):
    keys = bot.keys()
    for name, bit in KEYS.items():
        (board.press if keys & bit else board.release)(name)
    board.frames(1)


def freeze(board):
    """Stop the game's clock, and let the screen catch up."""
    board.game.tick = lambda keys: 0
    board.settle()
    del board.game.tick


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_panel_follows_a_whole_game(board, rules):
    game = board.start_game(rules, seed=2)
    bot = Bot(game)
    while game.lines < 2:
        placed = game.placed
        while game.placed == placed or not game.piece():
            assert not game.over
            play_by_pins(board, bot)
        freeze(board)
        assert board.well() == well_of(game)
        assert find(board.lettering(str(game.score), large=True), board.screen())
        assert board.shows(f"LV {game.level} LN {game.lines}")
    while not game.over:
        board.tap("down", frames=1 if rules == "matrix" else 40)
    board.frames(140)
    assert board.scene == "results"
    assert [line.split()[:2] for line in board.serial] == [["NEW", "GAME"], ["GAME", "OVER"]]
    assert f"score={game.score} lines={game.lines}" in board.serial[1]


def test_new_pauses_hides_the_well_and_resumes(board):
    game = board.start_game(field=["#########."] * 5)
    well = board.well()
    board.tap("new")
    ticks = game.ticks
    board.frames(100)
    assert (board.scene, game.ticks) == ("pause", ticks)
    assert not find(["#####.#####.#####"] * 5, board.screen())
    board.resume()
    board.settle()
    assert (board.scene, board.game, board.well()) == ("play", game, well)


@pytest.mark.parametrize(("paused", "games"), [(False, 2), (True, 1), (None, 1)])
def test_holding_new_starts_one_game_unless_that_press_resumed(board, paused, games):
    board.boot()
    if paused is not None:
        board.taps(*["new"] * (1 + paused))
    board.press("new")
    board.frames(95)
    assert len(board.serial) == 1
    board.frames(200)
    assert (len(board.serial), board.scene) == (games, "play")


def test_games_started_at_different_moments_differ(board):
    board.boot()
    board.taps("new")
    board.tap("new", frames=115)
    assert len({line.partition("seed=")[2] for line in board.serial}) == 2


def test_the_second_turn_button_turns_where_there_is_no_hold(board):
    board.start_game("standard")
    masks = board.record_keys()
    board.press("cw")
    board.taps("ccw")
    assert [presses(masks, key) for key in (CW, CCW, HOLD)] == [1, 1, 0]


@pytest.mark.parametrize(("volts", "placed"), [(2.5, 0), (3.25, 1)])
def test_a_hard_drop_needs_a_near_full_push(board, volts, placed):
    game = board.start_game("modern")
    board.controls.stick["y"] = volts
    board.frames(60)
    assert game.placed == placed


def test_the_hard_drop_can_be_switched_off(board, tmp_path):
    write_save(tmp_path, "settings", hard_drop=False)
    game = board.start_game("modern")
    board.taps("up")
    assert game.placed == 0


def test_the_turn_buttons_can_be_swapped(board, tmp_path):
    write_save(tmp_path, "settings", swap_turns=True)
    board.start_game()
    masks = board.record_keys()
    board.taps("cw", "cw", "ccw")
    assert [presses(masks, key) for key in (CW, CCW)] == [1, 2]


@pytest.mark.parametrize(
    ("rules", "ghost", "cells"),
    [("modern", "auto", 4), ("modern", "off", 0), ("standard", "auto", 0), ("standard", "on", 4)],
)
def test_the_ghost(board, tmp_path, rules, ghost, cells):
    write_save(tmp_path, "settings", ghost=ghost)
    board.start_game(rules, pieces="T")
    inside = 2 if rules == "modern" else 3
    edge, side = "." + "#" * (inside + 2) + ".", ".#" + "." * inside + "#."
    assert len(find([edge, *[side] * inside, edge], board.screen())) == cells


def test_each_bonus_is_called_out_in_turn_from_the_biggest(board):
    board.start_game("modern", mode="practice", pieces="II", field=["#########."] * 8)
    for _ in range(2):
        board.taps("cw", "right", "right", "right", "right", "up")
        board.frames(20)
    board.until(lambda: board.game.lines == 8)
    board.until(lambda: board.calls_out("ALL") and board.calls_out("CLEAR"), frames=24)
    words, seen = ("CLEAR", "QUAD", "COMBO", "2", "BACK"), []
    for _ in range(25):
        seen += [word for word in words if board.calls_out(word) and word not in seen]
        board.frames(10)
    assert seen == list(words)
    assert not any(map(board.calls_out, words))
    assert board.well() == well_of(board.game)


@pytest.mark.parametrize("mode", MODES)
def test_each_mode_shows_its_goal_or_clock(board, mode):
    game = board.start_game(mode=mode)
    board.frames(120)
    expected = {
        "marathon": "LN",
        "dig": "0/25",
        "sprint": "0/40 00:02",
        "ultra": "01:58",
        "lucky": f"0/{game.goal}",
        "race": "DIG 10 00:02",
        "survival": "00:02",
        "practice": "LN",
        "versus": "LN",
    }
    assert board.shows(expected[mode])


def test_the_pause_menu_changes_the_level_under_trs80(board):
    game = board.start_game("trs80")
    board.taps("new", "down", "right", "right", "right", "left", "new")
    board.settle()
    assert game.level == 2
    assert find(board.lettering("2"), [row[:21] for row in board.screen()[:16]])


def test_the_pause_menu_restarts_and_quits(board):
    first = board.start_game()
    board.taps("new", "down", "cw")
    assert board.scene == "play"
    assert board.game is not first
    board.taps("new", "up", "cw")
    assert board.scene == "title"


def test_no_piece_falls_before_the_well_is_on_the_panel(board):
    game = board.start_game("classic", level=20, field=["#########."] * 8)
    board.taps("new")
    board.settle()
    ticks, paused = game.ticks, board.drawn()
    board.press("new")
    board.until(lambda: game.ticks > ticks or board.panel.picture() == board.drawn() != paused)
    assert (game.ticks, board.well()) == (ticks, well_of(game))


def test_a_click_during_a_push_up_does_not_drop_a_second_piece(board):
    game = board.start_game("modern")
    board.press("up")
    board.frames(5)
    board.tap("hold", frames=20)
    assert game.placed == 1
    board.release("up")
    board.frames(10)
    board.taps("up")
    assert game.placed == 2


def test_one_tap_resumes_though_the_stick_failed_during_the_pause(board):
    board.start_game()
    board.taps("new")
    board.controls.stick.update(x=0.0, y=0.0)
    board.frames(300)
    assert board.shows("unplugged.")
    board.taps("new")
    assert board.scene == "play"


def test_a_stick_that_is_unplugged_in_play_pauses_it_within_four_seconds(board):
    board.start_game()
    board.controls.stick.update(x=3.3, y=3.3)
    board.frames(240)
    assert board.scene == "pause"
    assert board.shows("unplugged.")


@pytest.mark.parametrize("reach", [22, 35])
def test_a_calibrated_stick_held_at_power_on_does_not_run_away(board, tmp_path, reach):
    reaches = dict.fromkeys(("left", "right", "down", "up"), reach)
    write_save(tmp_path, "stick", centre_x=50, centre_y=50, **reaches)
    board.controls.stick["x"] = 3.3 * (50 - 0.6 * reach) / 100
    game = board.start_game(pieces="T")
    board.controls.stick["x"] = 1.65
    board.frames(100)
    assert column_of(game) == 3
    board.taps("left")
    assert column_of(game) == 2
