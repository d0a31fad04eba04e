"""What the window and the page ask of a game that is paused under another screen."""

from support.handheld import Handheld, read_save
from support.little_flash import LittleFlash


def pause_and_open_the_settings(board):
    board.start_game("modern")
    board.taps("up", "new")
    board.pick("settings")
    assert board.scene == "settings"


def test_a_game_that_cannot_be_saved_stays_on_its_display():
    flash = LittleFlash()
    flash.fill()
    with Handheld(flash=flash) as board:
        pause_and_open_the_settings(board)
        remote = board.remote
        assert remote.change_display(lambda: 1 // 0) is remote


def test_a_game_that_gives_way_to_another_counts_in_the_totals(tmp_path):
    with Handheld(flash=tmp_path) as board:
        pause_and_open_the_settings(board)
        board.remote.start()
        board.settle()
    assert read_save(tmp_path, "totals")["games"] == 1
