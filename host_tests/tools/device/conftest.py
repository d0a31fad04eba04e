"""Boards to flash. No test here sees this computer's own serial ports."""

import functools

import pytest
from click.testing import CliRunner
from serial.tools.list_ports_common import ListPortInfo

from blocfall_tools import boards
from blocfall_tools.cli import main
from blocfall_tools.device import image, link, ports
from support.bridge import PATIENCE_S, Board

compile_once = functools.cache(image._compile_all)


@pytest.fixture(autouse=True)
def usb(monkeypatch):
    """The list of serial ports that the tools see."""
    listing = []
    monkeypatch.setattr(ports, "comports", lambda: listing)
    monkeypatch.setattr(ports, "BOOTSEL_SIGNS", [])
    monkeypatch.setattr(ports, "LOOKS", 1)
    monkeypatch.setattr(link, "GREETING_WAITS_S", [PATIENCE_S])
    monkeypatch.setattr(link, "RETRY_PAUSE_S", 0)
    return listing


@pytest.fixture
def plug(micropython, tmp_path, usb, monkeypatch):
    """Plugs in a new `Board`."""
    monkeypatch.setattr(image, "_compile_all", compile_once)
    plugged = []

    def plug(files=None, **options):
        board = Board(micropython, tmp_path / f"board{len(plugged)}", files, **options)
        board.plug_in()
        plugged.append(board)
        listed = ListPortInfo(board.port, skip_link_detection=True)
        listed.vid, listed.description = 0x2E8A, "Board in FS mode"
        usb.append(listed)
        return board

    yield plug
    for board in plugged:
        board.unplug()


@pytest.fixture
def game(plug):
    """The flash of a Pico that is up to date."""
    return image.build(boards.load("pico").source, "x64")


@pytest.fixture
def blocfall():
    """Runs the command and gives its output. If it `fails`, it must say why in one last line."""

    def run(*arguments, fails=False):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == int(fails), result.output
        if fails:
            assert result.output.splitlines()[-1].startswith("Error: ")
        return result.output

    return run
