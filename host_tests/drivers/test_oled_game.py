"""The whole firmware on an OLED: only DISPLAY changes in the board file."""

import pytest

from blocfall_tools.sim.virtual.oled import panel_for
from support.handheld import Handheld

SETTLE_FRAMES = 12


def pictures_of_a_game(board_name, display):
    """The title, each of a few moves, and the pause screen."""
    with Handheld(board_name, DISPLAY=display) as board:
        board.deal(seed=7)  # or it would come from the clock
        pictures = [board.panel.picture()]
        for key, tick in [("new", 300), ("left", 0), ("cw", 0), ("right", 2100), ("new", 0)]:
            board.taps(key)
            board.until(lambda tick=tick: board.game.ticks >= tick)
            board.frames(SETTLE_FRAMES)
            pictures.append(board.panel.picture())
        assert board.game.placed > 0
        assert not board.panel.faults
        return pictures


@pytest.fixture(scope="module")
def on_the_lcd():
    pictures = pictures_of_a_game("pico", "st7920")
    assert len({tuple(picture) for picture in pictures}) == len(pictures)
    return pictures


@pytest.mark.parametrize(("board_name", "display"), [("pico", "ssd1306"), ("esp32c3", "sh1106")])
def test_a_game_looks_the_same_as_on_the_lcd(on_the_lcd, board_name, display):
    assert pictures_of_a_game(board_name, display) == on_the_lcd


def test_an_oled_that_does_not_answer_gets_one_line_on_serial():
    with Handheld(DISPLAY="ssd1306", panel=panel_for("ssd1306", 0x3D)) as board:
        board.frames(1)
        [line] = board.serial
        assert "no OLED answers at address 0x3C" in line
        assert "OLED_ADDRESS = 0x3D" in line
