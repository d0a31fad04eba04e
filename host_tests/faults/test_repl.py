"""The builder always gets back to the REPL: after Ctrl-C, a crash or a bad board file."""

import shutil
import subprocess
import sys
import traceback

import pytest

from blocfall_tools import paths
from blocfall_tools.config import boards
from blocfall_tools.sim.virtual import FirmwareCrash
from support.handheld import Handheld

PIEZO_LINE = f"line {boards.load('esp32').source.splitlines().index('PIEZO = 33') + 1}"


def session(board):
    """Power-on, a game with sound, a pause, and a win whose score is saved."""
    steps = [
        lambda: board.frames(1),
        lambda: board.deal("modern", mode="lucky", field=["#########."] * 4, pieces="I", seed=3),
        *(lambda key=key: board.taps(key) for key in ("new", "new", "new")),
        lambda: board.frames(65),  # the count
        lambda: board.taps("cw"),
        lambda: board.tap("right", frames=18),
        lambda: board.tap("up", frames=25),
    ]
    for step in steps:
        if not board.ending:
            step()


def interrupted_at(number):
    calls = iter(range(number, -sys.maxsize, -1))

    def on_call(name):
        if next(calls) == 0:
            raise KeyboardInterrupt

    return on_call


def distinct_calls():
    """The number of each hardware call that comes by a new path, in silence or during a note."""
    seen = []
    with Handheld() as board:

        def note(name):
            stack = traceback.walk_stack(sys._getframe(1))
            seen.append((bool(board.tone_hz), *((frame.f_code, line) for frame, line in stack)))

        board.circuit.on_call = note
        session(board)
        assert board.scene == "results"
        assert board.flash_writes
    firsts = {call: number for number, call in reversed(list(enumerate(seen)))}
    assert any(sounding for sounding, *_ in firsts)
    return sorted(firsts.values())


def test_ctrl_c_at_any_hardware_call_reaches_the_repl_in_silence():
    for number in distinct_calls():
        with Handheld() as board:
            board.circuit.on_call = interrupted_at(number)
            session(board)
            assert (board.ending, board.tone_hz) == ("interrupted", 0), number


def test_a_crash_is_silent_and_is_told_on_the_panel_and_on_serial():
    with Handheld() as board:
        game = board.start_game()
        board.until(lambda: board.tone_hz)
        game.tick = lambda keys: 1 // 0
        with pytest.raises(FirmwareCrash):
            board.frames(1)
        assert board.tone_hz == 0
        assert board.shows("crash serial")
        assert board.serial[-1].startswith("ZeroDivisionError")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("BUTTON_CW = 25", "BUTTON_CW = 36", ["BUTTON_CW", "no pull-up", "move it"]),
        ("STICK_X = 34", "STICK_X = 4", ["STICK_X", "ADC", "move it"]),
        ("PIEZO = 33", "PIEZO = 25", ["PIEZO", "BUTTON_CW", "move it"]),
        ("STICK_Y = 35", "STIK_Y = 35", ["STIK_Y", "did you mean STICK_Y"]),
        ("BUTTON_CW = 25", "", ["BUTTON_CW", "missing", "add"]),
        ("PIEZO = 33", "PIEZO = GP33", [PIEZO_LINE, "write PIEZO = 33"]),
        ("PIEZO = 33", "PIEZO 33", [PIEZO_LINE, "NAME = value"]),
    ],
)
def test_a_bad_board_file_in_a_plain_copy_gets_one_line(micropython, tmp_path, old, new, words):
    source = boards.load("esp32").source
    assert old in source
    shutil.copytree(paths.PACKAGE, tmp_path / "blocfall")
    shutil.copy(paths.MAIN, tmp_path)
    (tmp_path / "board.py").write_text(source.replace(old, new))
    # Nothing here can be called: no pin may be touched until the file has been checked.
    (tmp_path / "machine.py").write_text("ADC = I2C = PWM = SPI = Pin = soft_reset = None")
    run = subprocess.run(
        [micropython, "main.py"], cwd=tmp_path, capture_output=True, text=True, timeout=20
    )
    [line] = (run.stdout + run.stderr).splitlines()
    assert [word for word in ["board.py", *words] if word not in line] == []
