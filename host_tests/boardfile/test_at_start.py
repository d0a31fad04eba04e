"""A board file that was edited on the board itself is checked when the board starts."""

import pytest

from blocfall_tools.virtual import VirtualBoard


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
