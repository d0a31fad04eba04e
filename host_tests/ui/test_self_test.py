"""The self-test, and the stick set-up in it."""

import itertools
import json
from pathlib import Path

import pytest

from blocfall import __version__
from blocfall.core import DOWN
from support.handheld import DPAD, Handheld, column_of, presses, write_save


def into_self_test(board):
    board.press("new")
    board.frames(2)
    board.release("new")
    board.frames(45)


def test_new_at_power_on_starts_it_with_a_beep_and_a_border():
    with Handheld() as board:
        board.press("new")
        board.frames(1)
        board.until(lambda: board.tone_hz, 30)
        assert (board.scene, board.tone_hz) == ("self-test", 880)
        board.settle()
        assert board.serial[0] == f"SELF-TEST version={__version__} display=st7920"
        screen = board.screen()
        assert screen[0] == screen[-1] == "#" * 64
        assert all(row[0] == row[-1] == "#" for row in screen)


def test_readings_are_live_on_the_panel_and_on_serial():
    with Handheld() as board:
        into_self_test(board)
        board.controls.stick["x"] = 0.99
        board.press("ccw")
        board.frames(30)
        assert board.serial[-1] == "SELF-TEST x=30 y=50 stick=ok buttons=CCW"
        assert board.shows("30% 50% OK")
        board.frames(40)
        assert board.scene == "title"


class Mounted:
    """A stick that is turned, mirrored, off centre and short of travel."""

    def __init__(self, board, swap, x_sign, y_sign):
        self.board, self.swap, self.signs = board, swap, (x_sign, y_sign)
        self.push(0, 0, frames=0)

    def push(self, right, up, frames):
        x, y = (up, right) if self.swap else (right, up)
        volts = {"x": 1.2 + 0.8 * x * self.signs[0], "y": 2.0 + 0.7 * y * self.signs[1]}
        self.board.controls.stick.update(volts)
        self.board.frames(frames)

    def tap(self, right, up, frames=8):
        self.push(right, up, frames)
        self.push(0, 0, frames)


@pytest.mark.parametrize("mount", list(itertools.product((0, 1), (1, -1), (1, -1))), ids=str)
def test_set_up_learns_any_mounting_for_good(tmp_path, mount):
    with Handheld(flash=tmp_path) as board:
        stick = Mounted(board, *mount)
        into_self_test(board)
        board.tap("cw", frames=62)
        for way in ((-1, 0), (0, 1), (1, 0), (0, -1), (0, 1)):  # the second is a slip
            stick.tap(*way, frames=50)
        assert board.shows("saved.")
    with Handheld(flash=tmp_path) as board:
        stick = Mounted(board, *mount)
        game = board.start_game("modern", pieces="T")
        masks = board.record_keys()
        for way, column in (((-1, 0), 2), ((1, 0), 3), ((0, -1), 3), ((0, 0.6), 3)):
            stick.tap(*way)
            assert (column_of(game), game.placed) == (column, 0)
        stick.tap(0, 1)
        assert (presses(masks, DOWN), game.placed) == (1, 1)


@pytest.mark.parametrize("way", [(-1.5, 0), (0, -1.5), (0, 1)], ids=str)
def test_until_it_is_set_up_the_title_says_so_and_a_push_starts_the_set_up(way):
    with Handheld() as board:
        stick = Mounted(board, 1, -1, 1)
        board.boot()
        assert board.shows("standard NEW: play stick: set up")
        stick.tap(*way, frames=60)  # held for long enough to be taken for the centre
        assert board.scene == "stick"
        for way in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            stick.tap(*way, frames=50)
        board.taps("cw")
        board.settle()
        assert board.scene == "title"
        assert not board.shows("stick")


@pytest.mark.parametrize("saved", ["released", "edited by hand", "d-pad"])
def test_the_title_does_not_ask_where_there_is_no_need(saved, tmp_path):
    if saved == "released":
        sample = Path(__file__).parents[1] / "data" / "stick-v1.json"
        write_save(tmp_path, "stick", **json.loads(sample.read_text()))
    elif saved == "edited by hand":
        write_save(tmp_path, "stick", invert_y=True)
    with Handheld(flash=tmp_path, **(DPAD if saved == "d-pad" else {})) as board:
        board.boot()
        board.taps("down")
        board.settle()
        assert board.scene == "title"
        assert not board.shows("stick")
