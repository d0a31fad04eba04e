"""`blocfall doctor`, with the real firmware's self-test reading faulty parts."""

import re

import pytest

from blocfall_tools.config import boards
from blocfall_tools.packaging import image
from support.bridge import WANDERING

X, Y, CW, NEW, SWITCH = 26, 27, 10, 12, 22


def faults(output):
    return re.findall(r"^FAULT +(.*)", output, re.MULTILINE)


def test_a_sound_board_gets_the_lcd_checks_and_its_game_back(plug, blocfall, game):
    board = plug(game, levels={X: 47})
    output = blocfall("doctor")
    assert not faults(output)
    assert "X reads 47% and Y 50%" in output
    assert re.search(r"1\. Contrast.*2\. PSB.*3\. CS.*GPIO 17", output, re.DOTALL)
    assert board.files() == game
    board.start_a_game()


@pytest.mark.parametrize(
    ("levels", "expected"),
    [
        ({X: 0, CW: 0}, ["stick is held over, or a wire is off", "CW button reads as pressed"]),
        ({X: 76, Y: 76, NEW: 0}, ["stick seems to be fed 5 V", "NEW button reads as pressed"]),
        ({Y: WANDERING, SWITCH: 0}, ["stick wanders", "HOLD reads as pressed"]),
    ],
)
def test_each_faulty_part_is_named(levels, expected, plug, blocfall, game):
    plug(game, levels=levels)
    for fault, words in zip(faults(blocfall("doctor", fails=True)), expected, strict=True):
        assert words in fault


def test_after_an_upgrade_rejects_the_mpy_files_flashing_again_mends_it(plug, blocfall, game):
    old_format = {name: b"M\x05" + game[name][2:] for name in game if name.endswith("switcher.mpy")}
    board = plug(game | old_format)
    board.wait_for("built for another MicroPython: flash again")
    assert ".mpy files were built for another" in blocfall("doctor", fails=True)
    board.wait_for("flash again")
    blocfall("flash")
    board.start_a_game()


def test_machine_code_for_another_chip(plug, blocfall):
    board = plug(image.build(boards.load("pico").source, "xtensawin"))
    board.wait_for("built for another MicroPython: flash again")
    assert ".mpy files were built for another chip" in blocfall("doctor", fails=True)


@pytest.mark.parametrize(
    ("name", "addition", "words"),
    [
        ("main.py", None, "main.py is not on the board"),
        ("board.py", None, "board.py is missing"),
        ("board.py", b"PEIZO = 15", "cannot start: board.py"),
        ("board.py", b"DISPLAY = 'ssd1306'", "OLED"),
        ("board.py", b"=", "NAME = value"),
    ],
)
def test_why_the_game_cannot_start(name, addition, words, plug, blocfall, game):
    content = game.pop(name)
    plug(game | {name: content + addition} if addition else game)
    (fault,) = faults(blocfall("doctor", fails=True))
    assert words in fault


def test_a_colour_board_gets_its_own_checks_and_can_be_measured(plug, blocfall):
    board = plug(image.build(boards.load("pico-lcd-1.3").source, "x64"))
    output = blocfall("doctor")
    assert not faults(output)
    assert re.search(r"ST7789.*backlight.*TFT_INVERT.*TFT_BGR.*TFT_X_OFFSET", output, re.DOTALL)
    assert "PSB" not in output
    assert "bot thinking" in blocfall("bench", "--port", board.quick_port, "--rules", "modern")


def test_a_damaged_file_is_named_and_the_parts_are_still_examined(plug, blocfall, game):
    plug(game | {"own/rules/bad name.json": b"{}"})
    output = blocfall("doctor", fails=True)
    (fault,) = faults(output)
    assert "The rule set bad name has a name that is not allowed" in fault
    assert "The stick is at rest" in output


def test_every_mistake_in_the_board_file_is_named(plug, blocfall, game):
    plug(game | {"board.py": game["board.py"] + b"BUTTON_CW = 23\nPIEZO = 24\n"})
    output = blocfall("doctor", fails=True)
    assert re.search("cannot start: .*BUTTON_CW = 23.*PIEZO = 24", output, re.DOTALL)


def test_an_error_in_an_edited_source_is_placed(plug, blocfall):
    files = image.build(boards.load("pico").source, "x64", debug=True)
    plug(files | {"lib/blocfall/faces/mono.py": b"\n\ndef (\n"})
    assert re.search(r'SyntaxError.*mono\.py", line 3', blocfall("doctor", fails=True))
