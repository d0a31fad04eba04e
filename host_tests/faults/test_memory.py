"""Running out of memory: at start-up, later, and while an optional part is being loaded."""

from pathlib import Path

import pytest

from blocfall_tools.sim.unixport import FirmwareStopped, UnixBoard
from blocfall_tools.sim.virtual import FirmwareCrash
from support.errands import earn_a_score
from support.handheld import Handheld, find, read_save, write_save

DIRECTORS = Path(__file__).parents[1] / "support" / "directors"
TABLES = {"modern/marathon": [["ADA", 500, 5, 1, 600]]}


def says(board, words):
    """Whether a unix board's panel, held upright, has these words in plain or inverted type."""
    with Handheld(panel=board.panel) as reader:
        return reader.shows(words)


@pytest.mark.parametrize("heap_bytes", [85_000, 110_000, 130_000])
def test_a_heap_too_small_to_start_on_gets_a_plain_message(micropython, heap_bytes):
    board = UnixBoard(heap_bytes=heap_bytes)
    with pytest.raises(FirmwareStopped):
        list(board.run(DIRECTORS / "keys.py", keys=[0] * 60))
    assert says(board, "out of memory your saves are safe")


def test_sources_that_are_too_big_say_to_use_the_compiled_build(micropython):
    board = UnixBoard(heap_bytes=170_000, compiled=False)
    with pytest.raises(FirmwareStopped):
        list(board.run(DIRECTORS / "keys.py", keys=[0] * 60))
    assert says(board, "out of memory use the compiled")


def test_a_heap_that_fills_to_the_last_block_still_has_room_for_the_message(micropython):
    board = UnixBoard(heap_bytes=300_000)
    with pytest.raises(FirmwareStopped):
        list(board.run(DIRECTORS / "glutton.py"))
    assert says(board, "out of memory your saves are safe")
    assert board.panel.faults == []


def fail_at(board, failing_call):
    def on_call(call):
        if call == failing_call:
            board.circuit.on_call = lambda call: None
            raise MemoryError

    board.circuit.on_call = on_call


def test_scores_that_do_not_fit_are_not_taken_for_none_and_a_choice_is_kept(tmp_path):
    write_save(tmp_path, "scores", tables=TABLES)
    with Handheld(flash=tmp_path) as board:
        board.boot()
        fail_at(board, "flash.open")
        with pytest.raises(FirmwareCrash):
            earn_a_score(board)
        assert board.shows("out of memory")
    assert read_save(tmp_path, "scores")["tables"] == TABLES

    with Handheld(flash=tmp_path) as board:
        board.boot()
        board.taps("cw", "right")
        fail_at(board, "SPI.write")
        with pytest.raises(FirmwareCrash):
            board.taps("down")
    assert read_save(tmp_path, "settings")["rules"] == "original"


def never_fits(board, module, beside=None):
    """Loading `module` runs out of memory: always, or only once `beside` has been loaded."""

    def on_import(name, loaded):
        if name == module and (beside is None or beside in loaded):
            raise MemoryError

    board.sandbox.on_import = on_import


def test_a_part_that_does_not_fit_beside_another_is_opened_by_a_soft_restart(tmp_path):
    with Handheld(flash=tmp_path) as board:
        never_fits(board, "blocfall.screens.self_test", beside="blocfall.core.bot")
        board.boot()
        board.until(lambda: board.scene == "Watch")
        board.taps("cw", "cw", "up", "cw")
        board.settle()
        assert (board.soft_resets, board.scene) == (1, "SelfTest")
    assert not list(tmp_path.glob("saves/*"))


def test_a_part_that_can_never_fit_is_said_so_and_the_rest_plays():
    with Handheld() as board:
        never_fits(board, "blocfall.screens.self_test")
        board.boot()
        board.taps("cw", "up", "cw")
        board.settle()
        assert board.shows("too little memory")
        board.taps("cw", "new")
        assert board.scene == "Play"


def test_a_demo_that_can_never_fit_is_tried_once_and_quietly_left_out():
    with Handheld() as board:
        never_fits(board, "blocfall.core.bot")
        board.frames(3 * 20 * 60 + 200)
        assert (board.soft_resets, board.scene) == (1, "Title")
        assert find(board.lettering("PLAY"), board.screen())
