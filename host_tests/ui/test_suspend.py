"""Pausing saves the game, and power-on goes back to it."""

import json
import shutil
from pathlib import Path

import pytest

from blocfall.core import RULE_SETS
from support.handheld import Handheld, read_save
from support.little_flash import LittleFlash

SAMPLE = Path(__file__).parents[1] / "data" / "suspended-v1.json"


def play_a_little(board, rules="modern", **arguments):
    game = board.start_game(rules, **arguments)
    board.taps("left", "cw", "up", "hold", "right")
    board.tap("down", frames=70)
    return game


def play_to_the_end(board):
    game = board.game
    ticks = game.ticks
    board.tap("new")
    board.until(lambda: game.ticks == ticks + 1)
    while not game.over:
        board.tap("down", frames=25)
    return game.score, game.ticks, game.placed, game.rows()


@pytest.mark.parametrize("rules", RULE_SETS[:5])
def test_a_paused_game_outlasts_the_power_and_ends_as_it_would_have(tmp_path, rules):
    with Handheld(flash=tmp_path / "on") as board:
        placed = play_a_little(board, rules, mode="dig").placed
        board.taps("new")
        shutil.copytree(tmp_path / "on", tmp_path / "off")
        unbroken = play_to_the_end(board)
    with Handheld(flash=tmp_path / "off") as board:
        board.boot()
        assert board.shows("paused resume")
        assert board.serial[0].startswith(f"RESUME GAME rules={rules} mode=dig")
        assert board.serial[0].endswith(f" pieces={placed}")
        assert play_to_the_end(board) == unbroken


def after_a_power_cycle(flash):
    with Handheld(flash=flash) as board:
        board.boot()
        return board.scene, board.game and board.game.ticks


@pytest.mark.parametrize(
    "keys", [("up", "cw"), ("down", "cw"), ("new", *["up"] * 20)], ids=["quit", "restart", "lost"]
)
def test_it_is_gone_once_that_game_is_over_or_given_up(tmp_path, keys):
    with Handheld(flash=tmp_path) as board:
        game = play_a_little(board)
        board.taps("new")
        assert after_a_power_cycle(tmp_path)[0] == "pause"
        board.taps(*keys)
    assert after_a_power_cycle(tmp_path)[0] == "title"
    assert read_save(tmp_path, "totals")["pieces"] == game.placed


def test_a_power_cut_at_any_write_leaves_the_last_pause_or_this_one():
    flash = LittleFlash()
    with Handheld(flash=flash) as board:
        game = play_a_little(board)
        board.taps("new")
        first = game.ticks
        board.taps("new")
        board.frames(90)
        flash.cuts.clear()
        board.taps("new")
    found = {after_a_power_cycle(LittleFlash(image)) for image in {*flash.cuts, flash.image}}
    assert found == {("pause", first), ("pause", game.ticks)}


def test_coming_back_to_the_pause_screen_writes_nothing_more():
    with Handheld() as board:
        play_a_little(board)
        board.taps("new")
        writes = len(board.flash_writes)
        board.pick("settings")
        board.taps("ccw")
        assert board.scene == "pause"
        assert len(board.flash_writes) == writes > 0


def test_a_full_flash_is_said_on_the_pause_screen_and_play_goes_on():
    flash = LittleFlash()
    flash.fill()
    with Handheld(flash=flash) as board:
        board.start_game()
        board.taps("new")
        board.settle()
        assert board.shows("not saved:")
        board.taps("new")
        assert board.scene == "play"


def with_file(flash, text):
    (flash / "saves").mkdir()
    (flash / "saves" / "suspended.json").write_text(text)
    return Handheld(flash=flash)


def test_the_version_1_sample_goes_on(tmp_path):
    with with_file(tmp_path, SAMPLE.read_text()) as board:
        board.boot()
        assert (board.scene, board.game.placed, board.game.held()[0]) == ("pause", 1, "L")


DAMAGE = {
    "one digit": lambda text: text.replace("1", "2", 1),
    "cut short": lambda text: text[:-40],
    "no fields": lambda text: json.dumps({"version": 1}),
    "not a game": lambda text: json.dumps({"version": 1, "state": "[]", "crc": 223132457}),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_one_is_set_aside_and_said_so_once(tmp_path, damage):
    text = damage(SAMPLE.read_text())
    with with_file(tmp_path, text) as board:
        board.boot()
        board.settle()
        assert board.shows("notice suspended.json")
        board.taps("cw")
        assert board.scene == "title"
    assert (tmp_path / "saves" / "suspended.json.unread1").read_text() == text
    assert after_a_power_cycle(tmp_path)[0] == "title"


def test_the_self_test_at_power_on_does_not_lose_it(tmp_path):
    with with_file(tmp_path, SAMPLE.read_text()) as board:
        board.tap("new", frames=40)
        assert board.scene == "self-test"
        board.tap("ccw", frames=62)
        assert board.scene == "pause"


def test_new_after_a_reset_at_power_on_does_not_end_it(tmp_path):
    with with_file(tmp_path, SAMPLE.read_text()) as board:
        board.press("ccw")
        board.tap("cw", frames=40)
        board.release("ccw")
        board.settle()
        assert board.scene == "defaults"
        board.taps("new")
        assert (board.scene, board.game.placed) == ("pause", 1)


def test_a_long_press_on_a_notice_does_not_restart_the_game_under_it(tmp_path):
    with with_file(tmp_path, SAMPLE.read_text()) as board:
        (tmp_path / "saves" / "settings.json").write_text("damaged")
        board.boot()
        board.settle()
        assert board.scene == "notice"
        board.tap("new", frames=130)
        assert (board.scene, board.game.placed) == ("pause", 1)
