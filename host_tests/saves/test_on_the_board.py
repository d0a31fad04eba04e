"""When the handheld writes its files, and what a power cycle then finds."""

import pytest

from blocfall.core import DOWN, LEFT, RIGHT, UP
from support.errands import choose_the_next_rules, earn_a_score, set_up_the_stick
from support.handheld import Handheld, read_save, read_scores, write_save
from support.thumb_stick import ThumbStick, endless_game, moves


def test_nothing_is_written_unless_it_has_changed(tmp_path):
    for writes_expected in (True, False):
        with Handheld(flash=tmp_path) as board:
            board.open("settings", "screen", "flashing")
            board.taps("left", "ccw", "ccw", "ccw")
            assert board.scene == "title"
            assert not board.flash_writes
            set_up_the_stick(board, left=-1, down=-1j)
            assert bool(board.flash_writes) == writes_expected


def test_the_flash_is_not_touched_in_play():
    with Handheld() as board:
        board.deal("modern")
        board.open("play", "marathon", "level")  # A setting is changed on the way.
        board.taps("new")
        game, ticks_at_writes = board.game, set()
        board.circuit.on_call = lambda name: (
            name.startswith("flash.") and ticks_at_writes.add(game.ticks)
        )
        board.taps("up", "up", "new")
        paused_at = game.ticks
        while not game.over:
            board.taps("new" if board.scene == "pause" else "up")
        assert ticks_at_writes == {paused_at, game.ticks}


def test_a_score_and_a_choice_outlast_the_power(tmp_path):
    with Handheld(flash=tmp_path) as board:
        choose_the_next_rules(board)
        rules = board.app.device.settings.rules
        earn_a_score(board)
        game = board.game
    assert read_scores(tmp_path) == {
        "modern/marathon": [["AAA", game.score, game.lines, game.level, game.ticks]]
    }
    with Handheld(flash=tmp_path) as board:
        board.boot()
        assert rules != "standard"
        assert board.shows(rules)


@pytest.mark.parametrize("name", ["pico", "esp32c3"])
@pytest.mark.parametrize(
    ("left", "down"), [(1, 1j), (1, -1j), (-1, 1j), (1j, 1), (1j, -1), (-1j, 1), (-1j, -1)]
)
def test_a_stick_mounted_any_way_round_is_right_once_set_up(tmp_path, name, left, down):
    with Handheld(name, flash=tmp_path) as board:
        set_up_the_stick(board, left, down)
    with Handheld(name, flash=tmp_path) as board:
        stick = ThumbStick(board)
        masks = endless_game(board)
        for way, tilt in [(LEFT, left), (RIGHT, -left), (DOWN, down), (UP, -down)]:
            stick.make(lambda ms, tilt=tilt: tilt, 100)
            assert moves(masks) == {way: 1}


def test_both_turn_buttons_at_power_on_restore_all_but_the_scores(tmp_path):
    tables = {"standard/marathon": [["ADA", 500, 5, 1, 600]]}
    write_save(tmp_path, "scores", tables=tables)
    write_save(tmp_path, "settings", rotation=180)
    write_save(tmp_path, "stick", swap=True)
    with Handheld(flash=tmp_path) as board:
        board.press("cw")
        board.press("ccw")
        board.boot()
        assert board.shows("defaults")
    assert read_save(tmp_path, "settings") == {"version": 3}
    assert read_save(tmp_path, "stick") == {"version": 1}
    assert read_scores(tmp_path) == tables
