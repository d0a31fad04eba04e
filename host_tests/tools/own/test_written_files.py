"""What rule sets, drills, board files and keys.ini have in common, from the commands."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from blocfall_tools.cli import main
from blocfall_tools.config import boards

DRILL = 'pieces = "O"\ngoal = { lines = 1 }\n'


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def blocfall(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def add(text, encoding="utf-8"):
    """The fields that are stored for this rule set or drill."""
    Path("mine.toml").write_bytes(text.encode(encoding))
    result = blocfall("rules", "--add", "mine.toml")
    assert result.exit_code == 0, result.output
    [stored] = Path("home").glob("own/*/mine.json")
    return json.loads(stored.read_text())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    ("start", "field", "given", "stored"),
    [
        ("", "about", "Smørrebrød “to go”", 'Smorrebrod "to go"'),
        (DRILL, "hint", "Straße", "Strasse"),
    ],
    ids=["rule set", "drill"],
)
def test_letters_that_the_fonts_lack_are_spelt_in_ascii(start, field, given, stored, encoding):
    assert add(f'{start}{field} = "{given}"', encoding)[field] == stored


@pytest.mark.parametrize("encoding", ["cp1251", "shift-jis"])
def test_a_comment_in_another_code_page_does_no_harm(encoding):
    assert add("# Привет …\nwidth = 8", encoding)["width"] == 8


def test_an_empty_file_gets_its_error_and_no_warning(caplog):
    Path("mine.toml").touch()
    assert "has no fields" in blocfall("rules", "--add", "mine.toml").output
    assert not caplog.records


def test_a_drills_field_names_may_be_written_as_loosely_as_a_rule_sets():
    drill = add('PIECES = "O"\n[Goal]\nLines = 1\nback-to-back = 2\n')
    assert (drill["pieces"], drill["goal"]) == ("O", {"lines": 1, "back_to_back": 2})


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (DRILL + "Hint = 3", "line 3: hint must be text"),
        (DRILL + 'Pieces = "T"', "line 3: pieces is set twice"),
        ('pieces = "O"\nGoal = { lines = 1, Lines = 2 }', "line 2: lines is set twice"),
    ],
)
def test_a_mistake_in_a_loosely_named_field_is_placed(text, told):
    Path("mine.toml").write_text(text)
    assert told in blocfall("rules", "--add", "mine.toml").output


def test_play_reads_on_past_a_comma_and_a_comment_in_keys_ini(user_folder):
    user_folder.mkdir()
    (user_folder / "keys.ini").write_text("[keys]\nversion = 1\nleft = a,j ; mine\nright = j")
    assert "j is given to both left and right" in blocfall("play", "--terminal").output


DEEP, LONG = ".a" * 2000, "0x" + "f" * 8000
PINS = re.sub("PIEZO = .*", "", boards.load("pico").source)
EXTREMES = {
    "a deep rule": ("mine.toml", f"width{DEEP} = 1", "line 1: .*nested too deeply"),
    "a deep hint": ("mine.toml", f"{DRILL}hint = [{{a{DEEP} = 1}}]", "line 3: .*nested too deeply"),
    "a long rule": ("mine.toml", f"gravity = [{LONG}]", "line 1: .*number is far too long"),
    "a long goal": ("mine.toml", f"goal.lines = {LONG}", "line 1: .*number is far too long"),
    "a long pin": ("mine.py", f"PIEZO = {LONG} + 1j\n{PINS}", "line 1: PIEZO needs a plain value"),
    "a long version": ("home/keys.ini", "[keys]\nversion = " + "9" * 8000, "no `version = 1`"),
    "an escaped surrogate": (
        "mine.toml",
        r'about = "\ud800"',
        "line 1: .*; type the character itself",
    ),
    "a surrogate in a rule": ("mine.toml", 'about = "\ud800"', "damaged"),
    "a surrogate in a pin": ("mine.py", 'PIEZO = "\ud800"', "damaged"),
    "a surrogate in a key": ("home/keys.ini", "[keys]\nversion = 1\nleft = \ud800", "damaged"),
}
COMMANDS = {
    "mine.toml": ["rules", "--add", "mine.toml"],
    "mine.py": ["board", "check", "mine.py"],
    "home/keys.ini": ["play", "--terminal"],
}


@pytest.mark.parametrize("case", EXTREMES)
def test_an_extreme_file_gets_one_line_with_the_cause_and_the_fix(case, user_folder):
    name, text, told = EXTREMES[case]
    user_folder.mkdir()
    Path(name).write_bytes(text.encode("utf-16" if "\ud800" in text else "utf-8", "surrogatepass"))
    assert re.fullmatch(f"Error: .*{Path(name).name}.*{told}.*\n", blocfall(*COMMANDS[name]).output)
