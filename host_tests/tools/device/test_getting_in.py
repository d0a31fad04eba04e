"""Boards that mpremote cannot get into by itself: a slow link, and a boot.py that never ends."""

import math

import pytest

from blocfall_tools.device import link, wake
from support.serial_devices import Device, Relay

BOOT = {"boot.py": b"import network\nwhile not network.WLAN().isconnected():\n    pass\n"}
pytestmark = pytest.mark.usefixtures("small_game")


@pytest.fixture(autouse=True)
def hasty(usb, monkeypatch):
    monkeypatch.setattr(link, "GREETING_WAIT_S", 0.3)


def test_fault_26_a_boot_py_that_loops_is_named_saved_and_removed(
    plug, blocfall, game, tmp_path, monkeypatch, user_folder
):
    monkeypatch.setattr(wake, "BOOT_S", 0.2)
    board = plug(BOOT)
    with Relay(tmp_path, board, boot_s=math.inf) as relay:
        output = blocfall("flash", "--port", relay.port, fails=True)
        assert "boot.py does not finish" in output
        assert "--yes" in output
        assert board.files() == BOOT

        blocfall("flash", "--port", relay.port, "--yes")
    assert board.files() == game
    assert [copy.read_bytes() for copy in user_folder.rglob("boot*")] == [BOOT["boot.py"]]


def test_a_boot_py_that_only_takes_a_while_stays(plug, blocfall, game, tmp_path):
    board = plug(BOOT)
    with Relay(tmp_path, board, boot_s=0.5) as relay:
        blocfall("flash", "--port", relay.port, "--yes")
    assert board.files() == game | BOOT


def test_a_boot_py_that_keeps_the_port_from_appearing_is_named(blocfall):
    assert "boot.py never finishes, hold BOOTSEL" in blocfall("flash", fails=True)


def test_a_board_that_talks_for_ever_but_ignores_ctrl_c_is_given_up_on(
    blocfall, tmp_path, list_port, impatient, monkeypatch
):
    monkeypatch.setattr(wake, "LONGEST_S", math.inf)
    with Device(tmp_path, chatter=b"Connecting to Wi-Fi...\r\n") as board:
        list_port(board.port)
        output = blocfall("flash", "--yes", fails=True)
    assert "boot.py or main.py ignores Ctrl-C" in output
    assert "hold BOOTSEL" in output


def test_it_waits_while_bytes_are_still_arriving(plug, blocfall, game, tmp_path, monkeypatch):
    monkeypatch.setattr(wake, "QUIET_S", 1.5)
    board = plug()
    board.wait_for(">>> ")
    with Relay(tmp_path, board, slow_bytes=100, byte_s=0.025) as relay:
        blocfall("flash", "--port", relay.port)
    assert board.files() == game


def test_a_board_that_is_slow_at_everything_gets_longer_to_answer(plug, monkeypatch):
    def hurry():
        monkeypatch.setattr(link, "SILENCE_S", 0.2)

    calls = ["import time; time.sleep(0.3)", "time.sleep(0.6); print('done')"]
    assert link.session(plug().port, calls, reset=False, on_answer=hurry)[1] == [[], ["done"]]
