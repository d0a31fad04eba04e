"""Finding the board, and what is said when it cannot be reached."""

import itertools
import json
import os
import subprocess
import sys
import tempfile

import pytest
import serial
from serial.tools.list_ports_common import ListPortInfo

from blocfall_tools.device import ports
from blocfall_tools.device.ports import LOOKS
from blocfall_tools.packaging import identity
from support.bridge import PATIENCE_S


def test_no_board(blocfall, usb):
    usb.append(ListPortInfo("built-in", skip_link_detection=True))  # not USB
    assert "no board found; plug it in" in blocfall("flash", fails=True)


def test_an_unknown_board_is_refused_before_the_port_is_touched(plug, blocfall):
    board = plug()
    assert "did you mean pico" in blocfall("flash", "--board", "pcio", fails=True)
    assert b"raw REPL" not in board.console


def test_a_port_that_appears_late_is_found(plug, usb, monkeypatch):
    board = plug()
    monkeypatch.setattr(ports, "LOOKS", 2)
    monkeypatch.setattr(ports, "comports", iter([[], usb]).__next__)
    assert ports.choose(None) == board.port


def test_several_boards_are_listed(plug, blocfall):
    first, second = plug(), plug()
    output = blocfall("flash", fails=True)
    assert all(word in output for word in (first.port, second.port, "--port"))


def test_a_port_that_is_not_there(blocfall, tmp_path):
    output = blocfall("flash", "--port", tmp_path / "absent", fails=True)
    assert f"there is no board on {tmp_path / 'absent'}" in output


@pytest.mark.parametrize("command", [["flash"], ["flash", "--port", "PORT"], ["doctor"]], ids=str)
@pytest.mark.parametrize("phase", [0, 3, 9])
def test_an_empty_esp32_s3_whose_port_comes_and_goes(
    command, phase, blocfall, tmp_path, monkeypatch
):
    """It is listed for a moment in each 2.5 s, and has gone by the time that it is opened."""
    port = ListPortInfo(str(tmp_path / "port"), skip_link_detection=True)
    port.vid = 0x303A
    period = [[]] * round(2.5 / ports._LOOK_AGAIN_S - 1) + [[port]]
    looks = itertools.islice(itertools.cycle(period), phase, None)
    monkeypatch.setattr(ports, "comports", looks.__next__)
    monkeypatch.setattr(ports, "LOOKS", LOOKS)
    monkeypatch.setattr(ports, "_LOOK_AGAIN_S", 0)
    output = blocfall(*(word.replace("PORT", port.device) for word in command), fails=True)
    assert "keeps restarting" in output
    assert "hold its BOOT button" in output


def test_a_board_that_is_unplugged_is_not_said_to_restart(blocfall, list_port, usb, monkeypatch):
    list_port("unplugged")
    monkeypatch.setattr(
        ports, "comports", itertools.chain([usb] * 3, itertools.repeat([])).__next__
    )
    monkeypatch.setattr(ports, "LOOKS", LOOKS)
    monkeypatch.setattr(ports, "_LOOK_AGAIN_S", 0)
    assert "there is no board on unplugged" in blocfall("flash", fails=True)


def test_a_folder_that_mpremote_still_holds_is_no_failure(
    plug, blocfall, game, tmp_path, monkeypatch
):
    def as_on_windows(path, **_):
        raise PermissionError(13, "The file is being used by another process", path)

    plug(game)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(os, "rmdir", as_on_windows)
    assert "is starting" in blocfall("flash")


def test_a_port_held_by_another_program(plug, blocfall):
    with serial.Serial(plug().port, exclusive=True):
        assert "is in use; close Thonny" in blocfall("flash", fails=True)


def test_no_permission(plug):
    board = plug()
    os.chmod(board.port, 0)
    # Root may open anything, unless it gives that up.
    ordinary = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    result = subprocess.run(
        [*ordinary, sys.executable, "-m", "blocfall_tools", "flash", "--port", board.port],
        capture_output=True,
        text=True,
        timeout=PATIENCE_S,
    )
    assert result.returncode == 1
    assert result.stderr.startswith("Error: no permission to open")
    assert result.stderr.count("\n") == 1


def test_a_board_with_no_micropython(plug, blocfall, impatient):
    plug().wire = lambda data: b""
    assert "install MicroPython 1.24 or later" in blocfall("flash", fails=True)


@pytest.mark.parametrize(
    ("platform", "machine", "mpy", "chip", "arch"),
    [
        ("rp2", "Raspberry Pi Pico with RP2040", 0x1306, "rp2", "armv6m"),
        ("rp2", "Raspberry Pi Pico2 with RP2350", 0x1F06, "rp2", "armv7emsp"),
        ("rp2", "Raspberry Pi Pico2 with RP2350-RISCV", 0x12F06, "rp2", "rv32imc"),
        ("esp32", "Generic ESP32 module with ESP32", 0x2B06, "esp32", "xtensawin"),
        ("esp32", "TinyPICO with ESP32-PICO-D4", 0x2B06, "esp32", "xtensawin"),
        ("esp32", "TinyS3 with ESP32-S3-FN8", 0x2B06, "esp32s3", "xtensawin"),
        ("esp32", "ESP32C3 module with ESP32C3", 0x2F06, "esp32c3", "rv32imc"),
        ("rp2", "A Pico of the future", 0x3F06, "rp2", None),
    ],
)
def test_a_boards_answer_gives_its_chip_and_machine_code(platform, machine, mpy, chip, arch):
    board = identity.parse(json.dumps(["micropython", [1, 24, 0], platform, machine, mpy]))
    assert (board.chip, board.arch, board.mpy_format) == (chip, arch, "6.3")
