"""A handheld that is put down, and the brightness setting."""

import pytest

from support.handheld import FRAME_MS, Handheld, read_save, write_save

BUILDS = {
    "lcd": ("pico", {"LCD_BACKLIGHT": 14}),
    "ssd1306": ("pico", {"DISPLAY": "ssd1306"}),
    "sh1106": ("esp32", {"DISPLAY": "sh1106"}),
    "colour": ("pico-lcd-1.3", {}),
}
each_build = pytest.mark.parametrize(("name", "wiring"), BUILDS.values(), ids=BUILDS)
MINUTE_MS = 60_000


def is_dark(board):
    picture = board.panel.picture()
    return "#" not in "".join(picture) if isinstance(picture, list) else not picture.getbbox()


def doze(board):
    """As after five minutes, in a second."""
    board.app.sleep_after = 60
    board.until(lambda: is_dark(board), 70)
    board.frames(5)
    del board.app.sleep_after


def pause(board):
    game = board.start_game()
    board.taps("new")
    board.frames(40)
    return game


def test_ten_minutes_on_the_pause_screen():
    with Handheld(LCD_BACKLIGHT=14) as board:
        game = pause(board)
        ticks, picture = game.ticks, board.panel.picture()
        board.run(4.9 * MINUTE_MS)
        assert board.panel.picture() == picture
        board.run(0.2 * MINUTE_MS)
        sent = board.panel.wire_bytes
        board.run(4.9 * MINUTE_MS)
        assert is_dark(board)
        assert (board.panel.brightness, board.panel.wire_bytes) == (0, sent)

        board.taps("new")
        board.settle()
        assert (board.scene, game.ticks, board.panel.brightness) == ("pause", ticks, 1)
        assert board.panel.picture() == picture
        board.taps("new")
        assert board.scene == "play"
        assert not board.panel.faults


@each_build
@pytest.mark.parametrize("key", ["cw", "up"])
def test_a_key_wakes_a_menu_and_does_nothing_else_however_long_it_is_held(name, wiring, key):
    with Handheld(name, **wiring) as board:
        board.boot()
        board.taps("cw")
        board.frames(40)
        picture = board.panel.picture()
        doze(board)
        board.press(key)
        board.frames(60)
        assert board.panel.picture() == picture
        board.release(key)
        board.frames(20)
        assert board.panel.picture() == picture
        board.taps("ccw")
        assert board.scene == "title"
        assert not board.panel.faults


@pytest.mark.parametrize("phase_ms", range(0, 40, 8))
def test_a_short_tap_wakes_it_and_its_bounce_does_nothing(phase_ms):
    with Handheld() as board:
        pause(board)
        doze(board)
        start = board.now_ms + phase_ms

        def tap(ms):
            ms -= start
            return bool(int(ms) % 2) if 0 <= ms < 10 or 20 <= ms < 30 else 10 <= ms < 20

        board.controls.buttons["new"] = tap
        board.frames(20)
        assert board.scene == "pause"
        assert not is_dark(board)


def test_the_demo_does_not_keep_it_awake():
    with Handheld() as board:
        board.boot()
        board.app.sleep_after = 25 * 60
        board.until(lambda: board.scene == "demo")
        board.frames(6 * 60)
        assert is_dark(board)


def test_it_never_sleeps_in_play():
    with Handheld() as board:
        game = board.start_game()
        board.app.sleep_after = 60
        ticks, start_ms = game.ticks, board.now_ms
        board.frames(300)
        assert game.ticks - ticks == 300
        assert board.now_ms - start_ms == pytest.approx(300 * FRAME_MS, abs=13)


def test_a_button_that_is_squashed_in_a_bag_does_not_keep_it_awake():
    with Handheld() as board:
        pause(board)
        doze(board)
        board.app.sleep_after = 60
        board.press("new")
        board.frames(20)
        assert not is_dark(board)
        board.frames(60)
        assert is_dark(board)
        assert board.scene == "pause"


def test_ctrl_c_gets_in_while_it_sleeps():
    with Handheld() as board:
        pause(board)
        doze(board)
        board.interrupt()
        assert board.ending == "interrupted"


@each_build
def test_each_step_of_brightness_shows_at_once_and_is_kept(name, wiring, tmp_path):
    with Handheld(name, flash=tmp_path, **wiring) as board:
        board.open("settings", "screen")
        board.go_to("brightness")
        seen = [board.panel.brightness]
        for _ in range(4):
            board.taps("left")
            seen.append(board.panel.brightness)
        assert seen == sorted(set(seen), reverse=True)
        board.taps("ccw")
        doze(board)
        board.taps("cw")
        board.frames(20)
        assert board.panel.brightness == seen[-1] > 0
    assert read_save(tmp_path, "settings")["brightness"] == 1
    with Handheld(name, flash=tmp_path, **wiring) as board:
        board.frames(1)
        assert board.panel.brightness == seen[-1]
        assert not board.panel.faults


def test_the_defaults_restore_the_brightness(tmp_path):
    write_save(tmp_path, "settings", brightness=1)
    with Handheld(flash=tmp_path, LCD_BACKLIGHT=14) as board:
        board.press("cw")
        board.press("ccw")
        board.boot()
        assert board.panel.brightness == 1.0


@pytest.mark.parametrize(
    ("name", "wiring"), [("pico", {}), ("pico-st7789", {"TFT_BACKLIGHT": None})]
)
def test_brightness_is_not_offered_where_it_would_do_nothing(name, wiring):
    with Handheld(name, **wiring) as board:
        board.open("settings", "screen")
        assert board.labels == ["ghost", "flashing", "rotation"]
