"""The manual's mpremote lines, run as they are written."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from blocfall_tools.device import mip
from support.bridge import PATIENCE_S

ROOT = Path(__file__).parents[3]


@pytest.fixture
def follow(tmp_path):
    """Runs the lines under a heading of the manual, in a fresh copy of what they need."""
    checkout = tmp_path / "checkout"
    for folder in ("firmware", "boards"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / folder, checkout / folder, ignore=ignore)
    shutil.copy(ROOT / "package.json", checkout)

    def follow(heading, board):
        manual = (ROOT / "docs/flashing.md").read_text(encoding="utf-8")
        lines = re.search(rf"## {heading}\n.*?```sh\n(.*?)```", manual, re.DOTALL)[1]
        for line in lines.splitlines():
            program, *arguments = shlex.split(line)
            command = [sys.executable, "-m", program, "connect", board.quick_port, *arguments]
            subprocess.run(command, cwd=checkout, check=True, timeout=PATIENCE_S)

    return follow


def sources():
    firmware = ROOT / "firmware"
    return {path.relative_to(firmware).as_posix() for path in firmware.rglob("*.py")}


@pytest.mark.parametrize("heading", ["With mip", "With mpremote cp"])
def test_the_sources_make_a_game_that_plays(heading, plug, follow):
    board = plug()
    follow(heading, board)
    assert set(board.files()) == sources() | {"board.py"}
    board.start_a_game()


def test_package_json_is_current():
    text = (ROOT / "package.json").read_text(encoding="utf-8")
    assert json.loads(text) == json.loads(mip.text()), "run: python -m blocfall_tools.device.mip"
