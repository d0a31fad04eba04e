"""The cable's pins in a board file, and the UART that is made of them."""

import pytest

from blocfall.boardfile.check import BoardError, check
from blocfall_tools.config import boards
from blocfall_tools.sim.virtual import VirtualBoard
from blocfall_tools.sim.virtual.cable import Cable


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"LINK_TX": 2}, "LINK_TX = 2 cannot be a UART's TX; move it to a free pin: 0, 4, 8,"),
        ({"LINK_RX": 5}, "LINK_RX = 5 is not on the UART of LINK_TX; move it to a free pin: 1, 13"),
        ({"LINK_RX": None}, "LINK_RX = None is needed for the cable; give it a pin"),
        ({"LINK_TX": None, "LINK_RX": None, "OPPONENT": "cable"}, "LINK_TX = None is needed"),
        ({"OPPONENT": "cabel"}, "did you mean 'cable'"),
    ],
)
def test_a_cable_that_cannot_work_is_refused(changes, message):
    with pytest.raises(BoardError, match=message):
        check(boards.load("pico").values | changes, "board.py")


@pytest.mark.parametrize(
    ("name", "changes"),
    [("pico", {"LINK_TX": 8, "LINK_RX": 9}), ("esp32-st7789", {}), ("esp32s3", {})],
)
def test_a_pico_reaches_any_other_board(name, changes):
    with VirtualBoard("pico") as one, VirtualBoard(name, **changes) as other:
        Cable(one.circuit.plug, other.circuit.plug)
        ports = [each.module("blocfall.hardware").link_port(each.settings) for each in (one, other)]
        ports[0].write(bytearray(b"hello"), 4)
        other.stall(1)
        got = bytearray(8)
        assert got[: ports[1].readinto(got, ports[1].any())] == b"hell"
