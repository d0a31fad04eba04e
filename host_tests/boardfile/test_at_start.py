"""A board file that was edited on the board itself is checked when the board starts."""

import pytest

from blocfall_tools.config import boards
from blocfall_tools.sim.virtual import VirtualBoard
from support.handheld import Handheld, column_of, well_of


@pytest.mark.parametrize(
    ("edit", "refusal"),
    [
        ({"BUTTON_CW": 36}, "BUTTON_CW = 36 has no pull-up, which a switch needs; move it"),
        ({"STICK_X": 4}, "STICK_X = 4 cannot read the stick, as it has no usable ADC; move it"),
        ({"PIEZO": 25}, "BUTTON_CW = 25 is also the pin of PIEZO; move it"),
        ({"PEIZO": 4}, "PEIZO = 4 is not a setting; did you mean PIEZO?"),
    ],
)
def test_a_bad_setting_gets_one_line_on_serial_and_the_repl(edit, refusal):
    with VirtualBoard("esp32", **edit) as board:
        board.frames(1)
        [line] = board.serial
        assert f"board.py: {refusal}" in line
        assert board.ending == "returned"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_notepad_saved_and_mpremote_copied_plays(encoding, line_end):
    text = "# Câblé par Zoé\n" + boards.load("pico").source + "RULES\xa0=\xa0'modern'"
    with Handheld() as board:
        board.files.board_file = text.replace("\n", line_end).encode(encoding)
        board.boot()
        board.taps("new")
        assert board.game.rules.name == "modern"


def test_a_bad_choice_of_game_is_on_the_screen_too():
    with Handheld(RULES="modren") as board:
        board.frames(1)
        assert board.shows("cannot start modren")
        assert "did you mean 'modern'" in board.serial[-1]


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("esp32", {"BUTTON_NEW": 16, "LCD_CS": 17, "FREE_PINS": (16, 17)}),
        ("esp32s3", {"BUTTON_NEW": 35, "FREE_PINS": 35}),
        ("pico", {"STICK_X": 29, "FREE_PINS": [29]}),
    ],
)
def test_a_board_file_can_say_that_a_pin_is_free(name, edit):
    with Handheld(name, **edit) as board:
        game = board.start_game()
        column = column_of(game)
        board.taps("left")
        assert column_of(game) == column - 1
        assert board.well() == well_of(game)
