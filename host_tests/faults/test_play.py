"""Big numbers, a flash that is switched off, and pauses and new games at awkward moments."""

import itertools
import re

import pytest

from blocfall.core import RULE_SETS
from support.handheld import Handheld, find, well_of, write_save

ONE_ROW_TO_GO = {"field": ["###....###"], "pieces": "ITT"}
BIG_SCORES = (32_768, 65_536, 999_999)


def stands_clear(board, text, large=False):
    """Whether all of `text` is on the panel, with a blank pixel all round it."""

    def framed(rows):
        blank = "." * (len(rows[0]) + 2)
        return [blank, *(f".{row}." for row in rows), blank]

    return bool(find(framed(board.lettering(text, large)), framed(board.screen())))


@pytest.mark.parametrize("rotation", [90, 0])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_big_numbers_are_drawn_whole_and_over_nothing_else(rules, rotation):
    with Handheld(ROTATION=rotation) as board:
        game = board.start_game(rules)
        game.lines = 1000
        for score in BIG_SCORES:
            game.score = score
            board.taps("new")
            board.resume()
            board.settle()
            assert stands_clear(board, str(score), large=True)
            assert stands_clear(board, "1000")
            assert stands_clear(board, "LV" if rotation else "LEVEL")
            board.until(lambda: board.well() == well_of(game), 3)


@pytest.mark.parametrize("score", BIG_SCORES)
def test_big_numbers_are_reached_in_play_and_shown_after_it(score):
    with Handheld() as board:
        game = board.start_game(**ONE_ROW_TO_GO)
        game.score, game.lines = score - 40, 999
        board.until(lambda: game.lines == 1000)
        board.settle()
        assert stands_clear(board, str(score), large=True)
        assert stands_clear(board, "1000")

        board.until(lambda: board.scene == "results")
        board.frames(100)
        assert stands_clear(board, str(score), large=True)
        assert stands_clear(board, "1000")
        board.taps("cw", "cw", "cw", "cw")
        board.settle()
        assert board.shows(f"AAA {score} 1000 lines")


def watch_a_clear(flash, rules, flashing):
    """The most times that one pixel changes while the row waits to go, and when it goes."""
    write_save(flash, "settings", flashing=flashing)
    with Handheld(flash=flash) as board:
        game = board.start_game(rules, **ONE_ROW_TO_GO)
        board.press("down")
        board.until(lambda: game.placed)
        board.release("down")
        pictures = []
        while not game.lines:
            pictures.append("".join(board.panel.picture()))
            board.frames(1)
        distinct = [picture for picture, _ in itertools.groupby(pictures)]
        changes = max(len(list(itertools.groupby(pixel))) for pixel in zip(*distinct, strict=True))
        return changes - 1, (game.ticks, board.frame_count, game.score)


@pytest.mark.parametrize("rules", ["standard", "original", "classic", "trs80"])
def test_with_flashing_off_no_pixel_blinks_and_timing_is_the_same(tmp_path, rules):
    changes_on, timing_on = watch_a_clear(tmp_path, rules, True)
    changes_off, timing_off = watch_a_clear(tmp_path, rules, False)
    assert changes_on > 1
    assert changes_off == 1
    assert timing_off == timing_on


def clear_a_row(rules, pause_after=None):
    """Let a piece fill a row, and pause on the tick that is `pause_after` from the lock."""
    with Handheld() as board:
        game = board.start_game(rules, level=9, **ONE_ROW_TO_GO)
        twin = board.module("blocfall.core").Game(rules, level=9, **ONE_ROW_TO_GO)
        while not twin.placed:
            twin.tick()
        if pause_after is not None:
            ticks, button = pause_after
            board.until(lambda: game.ticks == twin.ticks + ticks)
            board.taps("new")
            assert board.scene == "pause"
            board.press(button)  # and it stays down until the next piece is in
            board.frames(1)
            assert board.scene == "play"
        board.until(lambda: game.ticks == twin.ticks + 200)
        return game.lines, game.score, game.piece(), board.screen()


@pytest.mark.parametrize("rules", ["standard", "classic", "modern"])
def test_a_pause_around_a_clear_changes_nothing(rules):
    unbroken = clear_a_row(rules)
    assert unbroken[0] == 1
    for pause_after in zip((-1, 0, 1, 12, 23, 24, 35, 36), itertools.cycle(("cw", "ccw"))):
        assert clear_a_row(rules, pause_after) == unbroken, pause_after


def hold_new(board):
    board.press("new")
    board.until(lambda: board.game and board.game.placed == 0, 115)


def restart_from_pause(board):
    board.taps("new", "down")
    board.press("cw")
    board.frames(1)


def lose_and_tap_new(board):
    while board.scene == "play":
        board.taps("up")
    board.until(lambda: not board.app.screen.live)
    board.frames(60)  # the results ignore a press at first
    board.tap("new")


def first_moments(board):
    board.until(lambda: not board.app.working)
    game = board.game
    board.until(lambda: game.ticks == 100)
    figures = (game.score, game.lines, game.level, game.placed)
    under_the_best = board.screen()[7:]
    return figures, game.piece(), game.previews(), game.held(), game.rows(), under_the_best


@pytest.mark.parametrize("start_again", [hold_new, restart_from_pause, lose_and_tap_new])
def test_a_new_game_keeps_nothing_of_the_last(start_again):
    with Handheld(RULES="modern") as board:
        board.boot()
        board.taps("new", "hold", "up", "left", "up", "cw")
        assert board.game.held()
        assert board.game.placed == 2
        start_again(board)
        second = first_moments(board)
        first_seed, seed = re.findall(r"NEW GAME .*seed=(\d+)", "\n".join(board.serial))
        assert seed != first_seed

    with Handheld(RULES="modern") as fresh:
        fresh.start_game(seed=int(seed))
        assert second == first_moments(fresh)
