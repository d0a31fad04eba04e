"""The core and the whole firmware, under real MicroPython."""

import json
import subprocess
from functools import reduce
from operator import or_
from pathlib import Path

import pytest

from blocfall import keys
from blocfall.core import MODES, RULE_SETS, events, rule_set
from blocfall_tools import paths
from blocfall_tools.sim.unixport import FirmwareStopped, UnixBoard
from blocfall_tools.sim.unixport.board import BOARD_HEAP_BYTES
from blocfall_tools.sim.unixport.plans import Thumbs, plan
from blocfall_tools.sim.unixport.rig.clock import CALL_US
from blocfall_tools.sim.virtual import TICKS_WRAP_US, VirtualBoard
from blocfall_tools.sim.virtual.controls import KEYS
from support import cases

TESTS = Path(__file__).parents[2]
DIRECTORS = TESTS / "support" / "directors"

pytestmark = pytest.mark.usefixtures("micropython")


@pytest.mark.parametrize("name", ["original", "modern"])
def test_the_cases_give_the_same_results(micropython, name):
    file = TESTS / "data" / f"{name}.jsonl"
    code = (
        f"import cases, json; print(json.dumps(list(map(cases.play, cases.read({str(file)!r})))))"
    )
    path = f"{paths.PACKAGE.parent}:{TESTS / 'support'}"
    printed = subprocess.check_output([micropython, "-c", code], env={"MICROPYPATH": path})
    assert json.loads(printed) == [case["expect"] for case in cases.read(file)]


def test_the_console_cases_agree(micropython):
    file = str(TESTS / "data" / "nes.jsonl")
    code = f"import cases; print([cases.play_ticks(case) for case in cases.read({file!r})])"
    path = f"{paths.PACKAGE.parent}:{TESTS / 'support'}"
    command = [micropython, "-X", "heapsize=16M", "-c", code]
    printed = subprocess.check_output(command, env={"MICROPYPATH": path}, text=True)
    assert printed.strip() == str([None] * 59)


def play_a_whole_game(board):
    """Clears two lines, then piles pieces up. Gives the keys that it held in each frame."""
    held = []

    def hold(mask, frames=1):
        for name in KEYS:
            (board.press if mask & getattr(keys, name.upper()) else board.release)(name)
        board.frames(frames)
        held.extend([mask] * frames)

    hold(0, 40)
    hold(keys.NEW)
    while board.app.busy:
        hold(0)
    game = board.app.screen.game
    thumbs = Thumbs(game, tap_ticks=2)
    while game.lines < 2 and not game.over:
        hold(thumbs.keys())
    while not game.over:
        hold(keys.DOWN, 20)
        hold(0)
    hold(0, 90)
    return held


def test_a_whole_game_is_the_same_as_on_the_virtual_board():
    uptime_us = TICKS_WRAP_US - 5_000_000
    with VirtualBoard("pico", uptime_us=uptime_us) as virtual:

        def on_call(name):
            """The seed comes from the clock, and files take no time on the unix port."""
            virtual.clock.now_us -= CALL_US * name.startswith("flash.")

        virtual.circuit.on_call = on_call
        held = play_a_whole_game(virtual)
    real = UnixBoard(uptime_us=uptime_us)
    list(real.run(DIRECTORS / "keys.py", keys=held))

    assert real.serial == virtual.serial
    assert [line[:8] for line in real.serial] == ["NEW GAME", "GAME OVE"]
    assert "lines=0" not in real.serial[1]
    assert real.panel.picture() == virtual.panel.picture()
    assert real.panel.wire_bytes == virtual.panel.wire_bytes
    assert real.panel.faults == []


def eventful(name, mode):
    """A game that opens on a four-line clear, where the mode's own rubble is not in the way."""
    rules = rule_set(name)
    rows = 0 if mode in ("dig", "race") else 4 if rules.height < 15 else 8
    field = ["#" * (rules.width - 1) + "."] * rows
    ticks = 3000 if mode == "marathon" else 600
    return plan(ticks, tap_ticks=1, rules=name, mode=mode, seed=3, pieces="II", field=field)


@pytest.mark.parametrize("name", RULE_SETS)
def test_play_runs_with_the_heap_locked(name):
    plans = [eventful(name, mode) for mode in MODES]
    board = UnixBoard(lcd=False)
    marks = board.run(DIRECTORS / "locked.py", scripts=[each.script() for each in plans])
    for planned, mark in zip(plans, marks, strict=True):
        assert mark.facts["outcome"] == planned.outcome
        assert mark.facts["scene"] == "play"
        assert mark.facts["notes"] > 0
        assert mark.facts["wide"] == []

    rules = rule_set(name)
    wanted = events.CLEARED | events.SHIFTED | events.TURNED
    wanted |= events.HELD if rules.hold != "none" else 0
    wanted |= events.BONUS if rules.bonuses else 0
    wanted |= events.LEVELED if rules.levels[0] < rules.levels[1] else 0
    assert reduce(or_, (tick for each in plans for tick in each.events)) & wanted == wanted


def test_a_frame_that_allocates_is_caught():
    script = plan(20).script()
    script["keys"][10] = keys.NEW  # the pause screen is not play, and allocates
    with pytest.raises(FirmwareStopped, match="out of memory"):
        list(UnixBoard(lcd=False).run(DIRECTORS / "locked.py", scripts=[script]))


def test_an_integer_too_wide_for_a_board_is_caught():
    script = plan(20, settings={"level": 1 << 30}).script()
    (mark,) = UnixBoard(lcd=False).run(DIRECTORS / "locked.py", scripts=[script])
    assert mark.facts["wide"] == ["level"]


def test_a_hundred_changes_of_rule_set_leave_the_heap_steady():
    board = UnixBoard(heap_bytes=BOARD_HEAP_BYTES, lcd=False)
    rounds = [mark.facts for mark in board.run(DIRECTORS / "rounds.py", rounds=121)]
    assert len(rounds) == 121
    for name in RULE_SETS:
        # MicroPython keeps every name that it has met, so the first time round is left out.
        _, *live = [each["live"] for each in rounds if each["rules"] == name]
        assert len(live) >= 10
        assert live[-1] <= max(live[:3]), live
