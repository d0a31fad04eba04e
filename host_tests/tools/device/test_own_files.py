"""Rule sets and controls of the user's own, by `flash` and `build`."""

import json
from pathlib import Path

import pytest

from blocfall_tools.config import boards
from blocfall_tools.sim.handheld import switched_on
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


MODULE = """\
# Câblé par Zoé
from blocfall.keys import CCW, CW, DOWN, HOLD, LEFT, NEW, RIGHT, UP
open("ran", "w").close()
frames = 0
def read():
    global frames
    frames += 1
    if frames == 90:
        return [][0]
    return NEW if 40 < frames < 45 else 0
"""


@pytest.fixture
def my_pad(tmp_path, monkeypatch):
    """A module as Notepad saves it, beside padded.py, a board file that names it."""
    monkeypatch.chdir(tmp_path)
    Path("my_pad.py").write_bytes(MODULE.replace("\n", "\r\n").encode("utf-16"))
    Path("padded.py").write_text(boards.load("pico").source + '\nCONTROLS = "my_pad"\n')
    return "my_pad.py"


def test_controls_are_added_run_kept_listed_and_removed(plug, blocfall, game, my_pad):
    board = plug(game)
    assert "give --add my_pad.py" in blocfall("flash", "--board", "padded.py", fails=True)
    assert board.files() == game
    blocfall("flash", "--board", "padded.py", "--add", my_pad)
    board.wait_for("my_pad.py, line 9: IndexError")
    assert b"NEW GAME" in board.console
    assert not Path("ran").exists()
    Path(my_pad).unlink()
    assert "It has the controls module my_pad" in blocfall("flash")
    assert blocfall("flash", "--list") == "controls module my_pad\n"
    assert "CONTROLS names my_pad" in blocfall("flash", "--remove", my_pad, fails=True)
    blocfall("flash", "--remove", "my_pad", "--board", "pico")
    assert not [path for path in board.files() if path.startswith("own/")]


def test_a_build_holds_controls_and_a_later_build_keeps_them(blocfall, small_game, my_pad):
    build = ["build", "--board", "padded.py", "--out", "out"]
    assert "has not been added" in blocfall(*build, fails=True)
    blocfall(*build, "--add", my_pad)
    assert "It has the controls module my_pad" in blocfall(*build)
    assert Path("out/own/controls/my_pad.py").read_text("utf-8") == MODULE
    assert not Path("ran").exists()
    unused = blocfall("build", "--board", "pico", "--out", "out", "--add", my_pad)
    assert 'not used unless the board file has CONTROLS = "my_pad"' in unused


@pytest.mark.parametrize(
    ("name", "source", "refusal"),
    [
        ("pad.py", "def read():\nreturn 0\n", "pad.py, line 2: expected an indented block"),
        ("my pad.py", "", "rename it"),
        ("time.py", "", "rename time.py to my_time.py"),
        ("nes.py", "", "rename nes.py to my_nes.py"),
        ("board.py", "CHIP = 'rp2'", "give it to --board"),
        ("absent.py", None, "cannot read 'absent.py'"),
    ],
)
def test_a_module_that_cannot_work_is_refused(blocfall, my_pad, name, source, refusal):
    if source is not None:
        Path(name).write_text(source)
    build = ["build", "--board", "pico", "--out", "out", "--add", name]
    assert refusal in blocfall(*build, fails=True)
    assert not Path("out").exists()


def test_a_computer_plays_such_a_board_without_its_module(blocfall, my_pad):
    assert "flash it with --add my_pad.py" in blocfall("board", "check", "padded.py")
    assert "blocfall flash --add" in blocfall("rules", "--add", my_pad, fails=True)
    for name in ("padded.py", "esp32-cyd"):
        with switched_on(name) as board:
            board.tap("new")
            board.frames(60)
            assert board.remote.kind() == "play"


def test_the_name_of_a_pico_chooses_its_micropython(blocfall, small_game, tmp_path):
    stock, out = tmp_path / "stock.uf2", tmp_path / "game.uf2"
    stock.write_bytes(images.uf2())
    build = ["build", "--board", "pico2", "--micropython", stock, "--out", out]
    assert "pico2 has an RP2350" in blocfall(*build, fails=True)


@pytest.mark.parametrize("option", ["--add", "--remove"])
def test_controls_that_were_edited_on_the_board_are_saved(
    option, plug, blocfall, game, my_pad, user_folder
):
    plug(game | {"own/controls/my_pad.py": b"# edited"})
    blocfall("flash", option, my_pad)
    assert [copy.read_bytes() for copy in user_folder.glob("backups/my_pad-*")] == [b"# edited"]


def test_flash_says_which_wiring_it_used(plug, blocfall, game):
    plug(game)
    assert "board file is pico, with DISPLAY = st7920" in blocfall("flash")
