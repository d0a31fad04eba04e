"""What the window and the page ask of a game that is paused under another screen."""

from support.handheld import Handheld, read_save


def pause_and_open_the_settings(board):
    board.start_game("modern")
    board.taps("up", "new")
    board.pick("settings")
    assert board.scene == "settings"


def test_a_game_stays_on_its_display_if_the_other_has_no_room_for_it():
    with Handheld() as board, Handheld("pico-led") as leds:
        leds.boot()
        pause_and_open_the_settings(board)
        assert not board.remote.change_display(leds.device.display, leds.device.face)
        board.taps("ccw")
        board.settle()
        assert board.shows("paused")


def test_a_game_that_gives_way_to_another_counts_in_the_totals(tmp_path):
    with Handheld(flash=tmp_path) as board:
        pause_and_open_the_settings(board)
        board.remote.start()
        board.settle()
    assert read_save(tmp_path, "totals")["games"] == 1
