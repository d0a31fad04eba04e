"""Every screen, read from the wire, against its picture in screens/.

After a change that is meant, run these tests with BLOCFALL_UPDATE=1 and read the diff.
"""

import os
from pathlib import Path

import pytest

from blocfall import __version__
from support.handheld import Handheld, write_save

FIELD = ["##..######", "###.####.#", ".#########"]
BEST = [["ABC", 999_999, 9999, 20, 359_999]] + [["W-W", n, n, 3, 6000] for n in (400, 30, 2, 1)]


def lose(board):
    board.start_game("modern")
    while board.scene == "play":
        board.taps("up")
    board.frames(100)


def title(board):
    pass


def stick_trouble(board):
    board.controls.stick.update(x=2.5, y=2.5)
    board.app.device.controls.stick.restart()
    board.frames(32)


def standard(board):
    board.start_game("standard", pieces="TS", field=FIELD)


def modern_sprint(board):
    board.start_game("modern", mode="sprint", pieces="LTSIO", field=FIELD)
    board.taps("hold")


def calc(board):
    board.start_game("calc", mode="dig", start_rows=4)


def matrix(board):
    board.start_game("matrix", mode="ultra", pieces="T")


def pause(board):
    board.start_game("trs80")
    board.taps("new")


def game_over(board):
    lose(board)


def initials(board):
    lose(board)
    board.taps("cw", "up", "cw")


def menu(board):
    board.open()


def modes(board):
    board.open("play")


def ready(board):
    board.open("play", "dig")


def rules(board):
    board.open("rules")


def high_scores(board):
    board.open("records", "high scores")


def settings(board):
    board.open("settings")


def settings_group(board):
    board.open("settings", "screen")


def how_to_play(board):
    board.open("how to play")


def the_aim(board):
    how_to_play(board)
    board.taps("cw")


def drill_page(board):
    board.open("drills", "spins", "first spin")


def self_test(board):
    board.open("settings", "self-test")
    board.frames(30)


def stick_setup(board):
    self_test(board)
    board.tap("cw", frames=62)


SCREENS = (title, stick_trouble, standard, modern_sprint, calc, matrix, pause, game_over)
SCREENS += (initials, menu, modes, ready, rules, high_scores, settings, settings_group)
SCREENS += (how_to_play, the_aim, drill_page, self_test, stick_setup)


def picture(reach, rotation, flash):
    write_save(flash, "scores", tables={"standard/marathon": BEST})
    with Handheld(ROTATION=rotation, flash=flash) as board:
        board.module("blocfall").__version__ = "1.2.3"
        board.boot()
        reach(board)
        board.settle()
        board.until(lambda: board.panel.picture() == board.drawn())
        assert not board.panel.faults
        return board.screen()


@pytest.mark.parametrize("reach", SCREENS, ids=lambda reach: reach.__name__)
def test_screen(reach, tmp_path):
    upright, wide = (picture(reach, turn, tmp_path / str(turn)) for turn in (90, 0))
    text = "\n".join([*upright, "", *wide, ""])
    path = Path(__file__).parent / "screens" / f"{reach.__name__}.txt"
    if os.environ.get("BLOCFALL_UPDATE"):
        path.write_text(text)
    assert text == path.read_text()


@pytest.mark.parametrize("rotation", [180, 270])
def test_a_half_turn_looks_the_same_to_the_player(rotation, tmp_path):
    assert picture(standard, rotation, tmp_path) == picture(standard, rotation - 180, tmp_path)


def test_the_title_shows_the_version():
    with Handheld() as board:
        board.boot()
        assert board.shows(__version__)
