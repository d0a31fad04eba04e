"""A compiled build carries the result of the board file's check, and the board trusts only that."""

from pathlib import Path

import pytest

from blocfall_tools.config import boards
from blocfall_tools.packaging import image
from blocfall_tools.sim.unixport import FirmwareStopped, UnixBoard, board

LOADED = Path(__file__).parents[1] / "support" / "directors" / "loaded.py"
RESULT = f"{image.LIBRARY}/{image.CHECKED_BOARD}"
ONE_OF_EACH_DISPLAY = {boards.load(name).settings.DISPLAY: name for name in boards.names()}

pytestmark = pytest.mark.usefixtures("micropython")


def start(monkeypatch, path, edit):
    built = board._compiled
    monkeypatch.setattr(
        board, "_compiled", lambda *given: built(*given) | {path: edit(built(*given)[path])}
    )
    (mark,) = UnixBoard(lcd=False).run(LOADED)
    return mark.facts


@pytest.mark.parametrize("name", ONE_OF_EACH_DISPLAY.values())
def test_a_board_plays_without_loading_the_check(name):
    (mark,) = UnixBoard(name, lcd=False).run(LOADED)
    assert not [name for name in mark.facts["modules"] if "boardfile" in name]


def test_a_board_file_that_is_edited_on_the_board_is_obeyed(monkeypatch):
    facts = start(monkeypatch, "board.py", lambda text: text + b"BUTTON_LABELS = 'A B C D'\n")
    assert facts["labels"] == ["A", "B", "C", "D"]
    assert not [name for name in facts["modules"] if "boardfile" in name]


def test_a_bad_edit_is_still_refused(monkeypatch):
    with pytest.raises(FirmwareStopped, match="BUTTON_CW = 99 is not allowed"):
        start(monkeypatch, "board.py", lambda text: text + b"BUTTON_CW = 99\n")


@pytest.mark.parametrize("length", [0, 100, -1])
def test_a_result_that_is_cut_short_is_not_used(monkeypatch, length):
    assert start(monkeypatch, RESULT, lambda text: text[:length])["was_checked"]


def test_a_whole_result_is_used(monkeypatch):
    assert not start(monkeypatch, RESULT, lambda text: text)["was_checked"]


def test_the_sources_play_in_a_pico_ws_heap():
    (mark,) = UnixBoard(lcd=False, compiled=False, heap_bytes=board.PICO_W_BYTES).run(LOADED)
    assert "blocfall.programs.home" in mark.facts["modules"]
