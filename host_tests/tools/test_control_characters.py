"""What a file or its name holds must never act as a command to the terminal."""

import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from blocfall_tools.cli import main
from blocfall_tools.config import boards
from blocfall_tools.play.terminal.screen import Picture

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs any byte in a file's name")

NAME = "a\x1b]0;title\x07\r\x7f\x9b\udcffz"
SHOWN = "a?]0;title?????z"


@pytest.mark.parametrize(
    "arguments",
    [
        ["replay", NAME],
        ["replay", "last", NAME],
        ["rules", "--add", NAME],
        ["rules"],
        ["board", "check", f"{NAME}.py"],
        ["wiring", "--board", f"{NAME}.py", "--out", f"{NAME}.svg"],
    ],
    ids=["an error", "a usage error", "a TOML file", "a list", "a result", "a drawing"],
)
def test_a_command_shows_them_as_question_marks(arguments, tmp_path, monkeypatch, user_folder):
    monkeypatch.chdir(tmp_path)
    Path(f"{NAME}.py").write_text(boards.load("pico").source)
    (user_folder / "own/rules").mkdir(parents=True)
    (user_folder / f"own/rules/{NAME}.json").touch()
    assert SHOWN in CliRunner().invoke(main, arguments, catch_exceptions=False).output


def test_the_terminal_game_shows_them_as_question_marks():
    picture = Picture(20, 1)
    picture.write(0, 0, NAME + "\né")
    assert "".join(character for character, _ in picture.cells.values()) == SHOWN + "?é"
