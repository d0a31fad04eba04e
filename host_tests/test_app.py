"""The loop."""

import pytest

from blocfall_tools.config import boards
from blocfall_tools.sim.virtual import FirmwareCrash
from support.handheld import Handheld


@pytest.mark.parametrize("name", boards.names())
def test_every_board_plays_at_60_hz_with_no_fault(name):
    with Handheld(name) as board:
        game = board.start_game()
        start, ticks = board.now_ms, game.ticks
        for _ in range(10):
            board.taps("left", "cw", "right")
        assert game.ticks - ticks == 240
        assert board.now_ms - start == pytest.approx(4000, abs=13)
        assert not board.panel.faults


def test_a_crash_is_shown_printed_and_silent():
    with Handheld() as board:
        game = board.start_game()
        board.until(lambda: board.tone_hz)
        game.tick = lambda keys: [][0]
        with pytest.raises(FirmwareCrash):
            board.frames(2)
        assert board.shows("a crash IndexError: serial")
        assert any(line.startswith("Traceback") for line in board.serial)
        assert board.tone_hz == 0
        assert not board.panel.faults


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize("message", ["", "W" * 500, "w " * 300, "größe\n€"], ids=len)
def test_any_message_fits_the_crash_screen(rotation, message):
    with Handheld(ROTATION=rotation) as board:
        board.boot()

        def fail(call):
            board.circuit.on_call = lambda call: None
            raise OSError(message)

        board.circuit.on_call = fail
        with pytest.raises(FirmwareCrash):
            board.frames(1)
        assert board.shows("a crash OSError: details")
