"""Reading board files as builders save them, and the commands that make and check them."""

import itertools
import re

import pytest
from click.testing import CliRunner

from blocfall.boardfile import parts
from blocfall.boardfile.check import BoardError, names
from blocfall_tools import paths
from blocfall_tools.cli import main
from blocfall_tools.config import boards
from blocfall_tools.errors import UserError

SOURCE = "# Câblé par Zoé\n" + boards.load("pico").source


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(tmp_path, data):
    (tmp_path / "mine.py").write_bytes(data.encode() if isinstance(data, str) else data)
    return boards.load("mine.py")


def blocfall(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_the_named_boards():
    chips = {name: boards.load(name).settings.CHIP for name in boards.names()}
    assert {"pico", "esp32", "esp32s3", "esp32c3", "pico-lcd-1.3", "pico-lcd-1.14"} <= set(chips)
    assert chips == {name: re.sub("pico.*", "rp2", name.split("-")[0]) for name in chips}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "cp1252"), *[("\ufeff", each) for each in ("utf-8", "utf-16-le", "utf-16-be")]],
)
def test_a_file_saved_by_notepad(tmp_path, mark, encoding, line_end):
    board = load(tmp_path, (mark + SOURCE).replace("\n", line_end).encode(encoding))
    assert (board.name, board.source) == ("mine", SOURCE)
    assert board.values == boards.load("pico").values


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("open('ran', 'w')", "line 2: this is not a setting"),
        ("import os", "line 2: this is not a setting"),
        ("PIEZO: 15", "line 2: this is not a setting"),
        ("PIEZO = open('ran', 'w')", "line 2: PIEZO needs a plain value"),
        ("DISPLAY = sh1106", "line 2: DISPLAY needs a plain value; .* in quotes"),
        ("DISPLAY = “sh1106”", "line 2: .*write each setting as NAME = value"),
        ("PIEZO = GP15", "line 2: a pin is a plain number; write PIEZO = 15$"),
        ("PIEZO = Pin(15)", "line 2: a pin is a plain number; write PIEZO = 15$"),
        pytest.param("PIEZO = " + "9" * 5000, "line 2: this number is far too long", id="long"),
        ("  PIEZO = 15", "line 2: unexpected indent"),
        ("PIEZO = 15\0", "plain text"),
    ],
)
def test_anything_but_a_setting_is_refused_and_never_run(tmp_path, line, refusal):
    with pytest.raises(UserError, match=rf"^mine\.py.*{refusal}"):
        load(tmp_path, f'"""Mine."""\n{line}\n{SOURCE}')
    assert not (tmp_path / "ran").exists()


def test_no_break_spaces_from_a_web_page(tmp_path):
    assert load(tmp_path, SOURCE.replace(" ", "\xa0")).source == SOURCE


def test_the_last_of_two_lines_counts_as_it_will_on_the_board(tmp_path):
    board = load(tmp_path, "PIEZO = 0\n" + SOURCE)
    assert board.settings.PIEZO == 15
    assert "PIEZO is set twice" in board.warnings[0]


@pytest.mark.parametrize(
    "value", ["0x" + "f" * 5000, "[0x" + "f" * 5000 + "]", "9" * 4000], ids=len
)
def test_a_huge_number_gets_a_short_refusal(tmp_path, value):
    with pytest.raises(UserError, match=r"^mine\.py: PIEZO = .{,50} is not allowed"):
        load(tmp_path, f"{SOURCE}PIEZO = {value}")


def test_a_huge_file_is_refused(tmp_path):
    with pytest.raises(UserError, match="too big"):
        load(tmp_path, SOURCE + "#" * 40_000)


@pytest.mark.parametrize(
    ("name", "refusal"),
    [("pcio", r"no board or file 'pcio' \(did you mean pico\?\)"), (".", "cannot read")],
)
def test_an_unknown_board_gets_the_choices(name, refusal):
    with pytest.raises(UserError, match=f"{refusal}.*esp32, .*esp32c3, esp32s3, pico"):
        boards.load(name)


def test_new_writes_a_file_that_passes_the_check():
    assert blocfall("board", "new", "--from", "esp32s3").exit_code == 0
    assert boards.load("my_board.py").source == boards.load("esp32s3").source
    result = blocfall("board", "check", "my_board.py")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "chip esp32s3" in result.output


@pytest.mark.parametrize(
    ("arguments", "refusal"),
    [
        (["mine.py"], "already there"),
        (["esp32"], "--from esp32"),
        (["no/mine.py"], "cannot write"),
        (["other.py", "--from", "uno"], "no board or file 'uno'"),
    ],
)
def test_new_refuses_in_one_line_and_touches_nothing(tmp_path, arguments, refusal):
    (tmp_path / "mine.py").write_text("precious")
    result = blocfall("board", "new", *arguments)
    [line] = result.output.splitlines()
    assert result.exit_code == 1
    assert refusal in line
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"mine.py": "precious"}


@pytest.mark.parametrize(
    ("line", "exit_code", "start"),
    [
        ("LCD_HZ = 800_000", 0, "Warning: mine.py: LCD_HZ"),
        ("LCD_HZ = 5", 1, "Error: mine.py: LCD_HZ"),
    ],
)
def test_check_fails_on_an_error_but_not_on_a_warning(tmp_path, line, exit_code, start):
    (tmp_path / "mine.py").write_text(SOURCE.replace("LCD_HZ = 200_000", line), "utf-8")
    result = blocfall("board", "check", "mine.py")
    assert result.exit_code == exit_code
    assert result.stderr.startswith(start)


def test_the_manual_lists_every_setting():
    page = (paths.BOARDS.parent / "docs" / "board-settings.md").read_text("utf-8")
    first_column = " ".join(re.findall(r"^\|([^|]*)\|", page, re.MULTILINE))
    assert set(re.findall(r"`([A-Z][A-Z0-9_]+)`", first_column)) == names()


def test_check_reports_every_mistake_once(tmp_path):
    source = boards.load("pico").source
    for old, new in {
        "LCD_CS = 17": "LCD_CS = GP17",
        "LCD_CLOCK = 18": "LCD_CLOCK = “18”",
        "LCD_HZ = 200_000": "LCD_HZ = 5",
        "STICK_Y = 27": "STICK_Y = 5",
        "BUTTON_CW = 10": "BUTON_CW = 10",
        "PIEZO = 15": "PIEZO = 11\nMODE = 'zen'",
    }.items():
        source = source.replace(old, new)
    (tmp_path / "mine.py").write_text(source, "utf-8")
    result = blocfall("board", "check", "mine.py")
    starts = [re.search(r"mine\.py[:,] (line|\w+)", line)[1] for line in result.output.splitlines()]
    assert starts == ["line", "line", "BUTON_CW", "BUTTON_CCW", "LCD_HZ", "MODE", "STICK_Y"]
    assert result.exit_code == 1


@pytest.mark.parametrize("name", ["pico", "pico-oled", "pico-led", "esp32-cyd", "pico-lcd-1.14"])
def test_one_wrong_value_is_one_mistake_whatever_depends_on_it(name):
    values = boards.load(name).values
    directions = {pin[0] for pin in parts.STICK.pins + parts.DPAD.pins}  # One needs the others.
    settings = names() - (directions - set(values)) - {"CONTROLS"}
    for setting, wrong in itertools.product(settings, ["x", -1, [[]]]):
        with pytest.raises(BoardError, match=rf"^f: {setting} = [^\n]*$"):
            boards.check_values(values | {setting: wrong}, "f", {})


def test_prose_gets_one_message(tmp_path):
    with pytest.raises(UserError, match=r"^mine\.py, line 1: [^\n]*$"):
        load(tmp_path, "Dear Zoe, how are you?\n" * 50)


def test_list_names_and_describes_every_board():
    output = blocfall("board", "list").output
    assert re.findall(r"^(\S+)  +[A-Z].*\.$", output, re.MULTILINE) == boards.names()
    assert "pico-w, pico2, pico2-w" in output


@pytest.mark.parametrize("name", ["pico-w", "pico2", "pico2-w"])
def test_every_pico_is_wired_alike(name):
    assert (
        blocfall("wiring", "--board", name).output == blocfall("wiring", "--board", "pico").output
    )
    assert (boards.load(name).model, boards.load("pico").model) == (name, None)
