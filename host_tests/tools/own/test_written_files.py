"""What rule sets, drills, board files and keys.ini have in common, from the commands."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from blocfall_tools.cli import main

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
