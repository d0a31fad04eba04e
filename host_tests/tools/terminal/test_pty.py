"""The terminal game as its user meets it."""

import json
import re
import signal
from pathlib import Path

import pytest

from blocfall.core import CCW, CW, HOLD, LEFT, RIGHT
from blocfall_tools.replay import replay_file

pytest.importorskip("termios", reason="needs a pty")
from support.pty_terminal import PtyTerminal

SAMPLE = Path(__file__).parents[2] / "data" / "replay-v1.json"
LEFT_ARROW = "\x1b[D"


def play(*options, **how):
    return PtyTerminal("play", "--terminal", *map(str, options), **how)


def presses(path):
    """Each key mask of a saved game but the empty ones, with its length in ticks."""
    return [step for step in replay_file.load(path).steps if step[1]]


def colours(terminal):
    cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    return {colour for cell in cells for colour in (cell.fg, cell.bg)} - {"default"}


def test_one_press_is_one_move_and_the_game_is_saved_as_a_replay(tmp_path):
    with play("--rules", "modern", "--save-replay", tmp_path / "game") as terminal:
        terminal.expect("Space +drop")
        assert len(colours(terminal)) >= 4
        terminal.send(LEFT_ARROW * 2 + "X ")
        terminal.expect("Pieces +1")
        terminal.send("q")
        assert terminal.finish() == 0
        assert "modern marathon, unfinished" in terminal.text
    assert presses(tmp_path / "game")[:3] == [(1, LEFT), (1, LEFT), (1, CW)]


def test_a_high_score_is_signed_and_kept_where_the_window_game_keeps_them(user_folder):
    with play("--rules", "calc") as terminal:
        terminal.expect("Q +quit")
        terminal.send(" " * 16)
        terminal.expect("GAME OVER|Pieces +16")
        terminal.send(" " * 16)
        terminal.expect("1 AAA")
        terminal.send("iqx\x7fz\r")
        terminal.expect("1 QZ-")
        terminal.send("n")
        terminal.expect("Pieces +0")
    saves = user_folder / "saves"
    assert (
        json.loads((saves / "scores-calc.json").read_text())["tables"]["calc/marathon"][0][0]
        == "QZ-"
    )
    assert json.loads((saves / "settings.json").read_text())["initials"] == "QZ-"


def test_real_releases_are_used_where_the_terminal_reports_them(tmp_path):
    with play("--rules", "modern", "--save-replay", tmp_path / "game", kitty=True) as terminal:
        terminal.expect("Q +quit")
        terminal.send("\x1b[1;1:1C")  # Right goes down, and nothing more is said
        terminal.expect(r"\[\]│")
        terminal.send("\x1b[1;1:2C\x1b[1;1:3C\x1b[32u\x1b[32;1:3u")
        terminal.expect("Pieces +1")
        terminal.send("\x1b[O")  # another window takes the focus
        terminal.expect("PAUSED")
        terminal.send("\x1b[99;5u")  # Ctrl-C
        assert terminal.finish() == 0
        assert re.findall(rb"\x1b\[=(\d+)", terminal.output) == [b"15", b"0"]
    (ticks, keys), (_, next_keys) = presses(tmp_path / "game")
    assert keys == RIGHT
    assert ticks > 10
    assert not next_keys & RIGHT


def test_row_27_a_terminal_that_tells_a_keys_place_is_believed(tmp_path):
    with play("--rules", "modern", "--save-replay", tmp_path / "game", kitty=True) as terminal:
        terminal.expect("Q +quit")
        terminal.send("\x1b[59::122u\x1b[59::122;1:3u")  # Dvorak has ; in the place of Z
        terminal.send("\x1b[57441;2u\x1b[57441;1:3u\x1b[32u")  # Shift, then Space
        terminal.expect("Pieces +1")
        terminal.send("\x1b[39::113u")
        assert terminal.finish() == 0
    assert presses(tmp_path / "game")[:2] == [(1, CCW), (1, HOLD)]


def test_no_color_and_no_unicode_still_give_a_game():
    with play(NO_COLOR="1", PYTHONIOENCODING="ascii") as terminal:
        terminal.expect(r"\+-{20}\+  Q +quit")
        assert "[][]" in terminal.text
        assert colours(terminal) == set()


def test_only_what_changed_is_redrawn():
    with play() as terminal:
        terminal.expect("Q +quit")
        whole = len(terminal.output)
        terminal.expect("Time +0:0[1-9]")
        assert terminal.output.count(b"Score") == 1
        assert len(terminal.output) - whole < whole / 2


def test_it_follows_a_resize_and_pauses_while_the_window_is_too_small():
    with play("--rules", "calc") as terminal:
        terminal.expect("Q +quit")
        terminal.resize(80, 23)
        terminal.expect("too small: it is 80x23")
        terminal.resize(120, 40)
        terminal.expect("PAUSED")
        terminal.expect("Q +quit")
        assert terminal.screen.display[8].index("BLOCFALL") == 27


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGINT, 0), (signal.SIGTERM, 143), (signal.SIGQUIT, 131)]
)
def test_a_signal_restores_the_terminal(number, status):
    with play() as terminal:
        terminal.expect("Q +quit")
        terminal.process.send_signal(number)
        assert terminal.finish() == status


def test_a_dropped_connection_suspends_the_game_and_its_replay_stays_whole(tmp_path):
    with play("--rules", "modern", "--save-replay", tmp_path / "game") as terminal:
        terminal.expect("Q +quit")
        terminal.send(" ")
        terminal.expect("Pieces +1")
        terminal.hang_up()
        assert terminal.process.wait(timeout=30) != 0
    assert replay_file.load(tmp_path / "game").result().placed == 1
    with play("--save-replay", tmp_path / "game") as terminal:
        terminal.expect("PAUSED(?s:.*)Pieces +1")
        terminal.send("p")
        terminal.expect("Time +0:0[1-9]")
        terminal.send(" ")
        terminal.expect("Pieces +2")
        terminal.send("q")
        assert terminal.finish() == 0
        assert "The game is suspended" in terminal.text
    assert replay_file.load(tmp_path / "game").result().placed == 2


def test_a_replay_is_shown():
    with PtyTerminal("replay", str(SAMPLE), "--terminal") as terminal:
        terminal.expect("trs80 sprint")
        terminal.expect("Level +3")
        terminal.send("q")
        assert terminal.finish() == 0
