"""Two games must fit one board's heap, and one frame."""

from pathlib import Path

import pytest

from blocfall_tools.sim.unixport import UnixBoard
from support.handheld import Handheld
from support.linked import Linked

DIRECTOR = Path(__file__).parents[1] / "support" / "directors" / "versus.py"


def test_a_game_against_the_strongest_bot_allocates_nothing(micropython):
    (mark,) = UnixBoard(lcd=False).run(DIRECTOR)
    assert mark.facts["received"] > 0 and mark.facts["wide"] == []


@pytest.mark.parametrize("name", ["pico", "pico-lcd-1.3"])
def test_a_slow_tick_takes_its_time_from_the_wire(name):
    with Handheld(name, MODE="versus", RULES="modern") as board:
        board.boot()
        board.tap("new")
        board.until(lambda: board.scene == "play" and not board.app.busy and board.game.ticks)
        canvas, tick = board.device.display.canvas, board.game.tick
        board.game.tick = lambda keys: board.stall(11) or tick(keys)
        canvas.fill(0, 0, canvas.width, canvas.height)
        for _ in range(4):
            before = board.now_ms
            board.frames(1)
            assert board.now_ms - before < 18


def test_a_board_sleeps_while_it_waits_and_meets_the_other_on_waking():
    with Linked() as pair:
        pair.tap("new", 0)
        pair.boards[0].app.sleep_after = 60
        pair.run(100)
        assert not pair.boards[0].shows("waiting")
        pair.tap("new", 1)
        pair.run(60)
        pair.tap("left", 0)
        pair.until_playing()
