"""Rule sets of the user's own, by `flash` and `build`."""

import json
from pathlib import Path

import pytest

from blocfall_tools.config import boards
from support import stock_images as images

PATH = "own/rules/narrow.json"
DRILL = Path(__file__).parents[3] / "docs/examples/side-door.toml"


@pytest.fixture
def narrow(tmp_path):
    (tmp_path / "narrow.toml").write_text('like = "modern"\nwidth = 8\n')
    return tmp_path / "narrow.toml"


@pytest.fixture
def mine(tmp_path):
    """A board file that names it."""
    (tmp_path / "mine.py").write_text(boards.load("pico").source + '\nRULES = "narrow"\n')
    return tmp_path / "mine.py"


def test_it_is_added_played_kept_listed_and_removed(plug, blocfall, game, narrow, mine):
    board = plug(game)
    blocfall("flash", "--board", mine, "--add", narrow, "--add", DRILL)
    board.start_a_game()
    assert b"NEW GAME rules=narrow" in board.console
    narrow.unlink()
    assert "It has the rule set narrow" in blocfall("flash")
    assert blocfall("flash", "--list") == "rule set narrow\ndrill side-door\n"
    assert "RULES names narrow" in blocfall("flash", "--remove", "narrow", fails=True)
    assert PATH in board.files()
    blocfall("flash", "--remove", "narrow", "--remove", "side-door", "--board", "pico")
    assert board.files() == game


def test_a_build_holds_it_and_a_later_build_keeps_it(blocfall, small_game, narrow, mine, tmp_path):
    build = ["build", "--board", mine, "--out", tmp_path / "out"]
    blocfall(*build, "--add", narrow)
    assert "It has the rule set narrow" in blocfall(*build)
    stored = json.loads((tmp_path / "out" / PATH).read_text())
    assert stored == {"version": 1, "like": "modern", "width": 8}


def test_a_uf2_holds_it(blocfall, small_game, narrow, tmp_path):
    stock, out = tmp_path / "stock.uf2", tmp_path / "game.uf2"
    stock.write_bytes(images.uf2())
    blocfall("build", "--board", "pico", "--micropython", stock, "--out", out, "--add", narrow)
    assert PATH in images.files_in(images.drop(out.read_bytes()))
