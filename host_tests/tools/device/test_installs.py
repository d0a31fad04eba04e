"""The manual's ways to install, run as they are written, on a new board and over a release."""

import csv
import json
import re
import shlex
import shutil
import subprocess
import time
from collections import ChainMap
from pathlib import Path, PurePosixPath

import pytest

from blocfall_tools.packaging import image, mip
from support import bridge

ROOT = Path(__file__).parents[3]
DATA = ROOT / "host_tests/data"
PICO_W_BLOCKS = 212  # the smallest file system of any board
WAYS = {  # by heading, with the suffix of the modules that each installs
    "Flashing": ".mpy",
    "From the compiled build": ".mpy",
    "With mip": ".py",
    "With mpremote cp": ".py",
}
SAVES = {
    f"saves/{name}.json": (DATA / f"{name}-v1.json").read_bytes()
    for name in ("scores", "settings", "stick")
}
RELEASED = list(csv.DictReader((DATA / "release-0.1.0.csv").read_text().splitlines()))
STAND_IN = b"# Blocfall\nraise SystemError('a file of the old release was run')\n"


def released(suffix):
    """Release 0.1.0, as `flash` and `build` left it (.mpy), or as mip and `cp` did (.py).

    The files have their real sizes, but none can be imported.
    """
    size = "source_bytes" if suffix == ".py" else "compiled_bytes"
    return {
        "main.py": STAND_IN,
        "board.py": (DATA / "release-0.1.0-board.txt").read_bytes(),
        **{
            f"lib/blocfall/{row['module']}{suffix}": STAND_IN.ljust(int(row[size]), b"#")
            for row in RELEASED
        },
    }


def current(suffix):
    names = image.modules() if suffix == ".py" else image.compacted()
    modules = [name.removesuffix(".py") + suffix for name in names]
    modules += [image.CHECKED_BOARD] * (suffix == ".mpy")
    top = {"main.py", "board.py", *[image.PUBLIC_DRIVER] * (suffix == ".mpy")}
    return {*top, *(f"lib/blocfall/{name}" for name in modules + image.assets())}


def commands(heading):
    manual = (ROOT / "docs/flashing.md").read_text(encoding="utf-8")
    return re.search(rf"# {heading}\n.*?```sh\n(.*?)```", manual, re.DOTALL)[1]


@pytest.fixture
def follow(tmp_path, monkeypatch, blocfall):
    """Runs the lines under a heading of the manual, in a fresh copy of what they need."""
    checkout = tmp_path / "checkout"
    for folder in ("firmware", "boards"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / folder, checkout / folder, ignore=ignore)
    shutil.copy(ROOT / "package.json", checkout)
    monkeypatch.chdir(checkout)
    monkeypatch.setattr(bridge, "BLOCKS", PICO_W_BLOCKS)
    monkeypatch.setitem(image.CHIP_ARCHES, "rp2", "x64")  # what the test's board really runs

    def follow(heading, board):
        """Gives mpremote's complaints."""
        complaints = []
        for line in commands(heading).splitlines():
            program, *arguments = shlex.split(line)
            if program == "blocfall":
                blocfall(*arguments)
                continue
            assert program == "mpremote"
            done = board.mpremote(*arguments)
            if done.returncode and not re.search("mkdir: .*exists", done.stderr):
                complaints.append(done.stderr.strip())
        return complaints

    return follow


@pytest.mark.parametrize("way", list(WAYS)[1:])
def test_plain_mpremote_gives_a_new_board_a_game_that_plays(way, follow, plug):
    board = plug()
    (complaint,) = follow(way, board)
    assert re.search("rm: .*No such file", complaint)
    assert set(board.files()) == current(WAYS[way])
    board.start_a_game()


@pytest.mark.parametrize("old", [".mpy", ".py"])
@pytest.mark.parametrize("way", WAYS)
def test_an_upgrade_on_a_pico_w_plays_and_keeps_the_saves(way, old, follow, plug):
    board = plug(released(old) | SAVES)
    assert follow(way, board) == []
    assert {name for name in board.files() if not name.startswith("saves/")} == current(WAYS[way])
    board.wait_for_frames()
    board.start_a_game()
    files = board.files()
    assert {k: v for k, v in SAVES.items() if "scores" not in k}.items() <= files.items()
    names = [name for name in files if name.startswith("saves/scores")]
    tables = [json.loads(files[name])["tables"] for name in names]
    assert dict(ChainMap(*tables)) == json.loads(SAVES["saves/scores.json"])["tables"]


@pytest.mark.parametrize("way", WAYS)
def test_someone_elses_st7920_is_neither_lost_nor_run(way, follow, plug, monkeypatch):
    monkeypatch.setattr(bridge, "BLOCKS", 2 * PICO_W_BLOCKS)
    theirs = dict.fromkeys(["st7920.py", "lib/st7920.py"], b"raise SystemError('theirs')")
    board = plug(theirs)
    follow(way, board)
    assert theirs.items() <= board.files().items()
    board.start_a_game()


def test_a_slow_copy_is_waited_for_and_a_stuck_one_is_not(plug, tmp_path, monkeypatch):
    monkeypatch.setattr(bridge, "PATIENCE_S", 5)
    (tmp_path / "big").write_bytes(bytes(20_000))
    board, slow_until = plug(), time.monotonic() + 6
    board.wire = lambda data: time.sleep(0.2 * (time.monotonic() < slow_until)) or data
    assert board.mpremote("cp", tmp_path / "big", ":").returncode == 0
    assert time.monotonic() > slow_until

    monkeypatch.setattr(bridge, "PATIENCE_S", 0.2)
    board.wire = lambda data: b""
    with pytest.raises(subprocess.TimeoutExpired):
        board.mpremote("ls")


def test_no_module_has_the_name_of_a_released_folder():
    """For those who upgrade without removing the old files: the folder would hide the module."""
    folders = {str(folder) for row in RELEASED for folder in PurePosixPath(row["module"]).parents}
    assert "core/bot" in folders
    assert not folders & {name.removesuffix(".py") for name in image.modules()}


def test_the_readme_gives_the_lines_that_are_tested():
    assert commands("From the compiled build") in (ROOT / "README.md").read_text(encoding="utf-8")


def test_package_json_is_current():
    text = (ROOT / "package.json").read_text(encoding="utf-8")
    assert json.loads(text) == json.loads(mip.text()), "run: python -m blocfall_tools.packaging.mip"
