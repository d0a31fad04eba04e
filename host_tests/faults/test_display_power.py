"""Displays that are slow to start, need a reset, or lose their supply."""

import pytest

from blocfall_tools.sim.virtual.st7920 import ST7920
from support.handheld import FRAME_MS, Handheld

OLEDS = ["ssd1306", "sh1106"]


def is_exact(board):
    return board.panel.picture() == board.drawn()


@pytest.mark.parametrize("display", OLEDS)
def test_an_oled_that_first_answers_after_one_and_a_half_seconds_shows_the_title(display):
    with Handheld(DISPLAY=display) as board:
        board.panel.ready_us = 1_500_000
        board.frames(1)
        assert 1500 < board.now_ms < 1650
        assert board.shows("NEW: play")
        assert not board.panel.faults


@pytest.mark.parametrize("display", OLEDS)
@pytest.mark.parametrize("pin", [None, 6])
def test_an_oled_that_needs_a_reset_gets_one_from_its_setting(display, pin):
    with Handheld(DISPLAY=display, OLED_RESET=pin) as board:
        board.panel.needs_reset = True
        board.frames(1)
        assert board.shows("NEW: play") if pin else "OLED_RESET" in board.serial[-1]
        assert not board.panel.faults


@pytest.mark.parametrize(
    "wiring",
    [
        {},
        {"LCD_RESET": None},
        {"DISPLAY": "ssd1306"},
        {"DISPLAY": "sh1106"},
        {"DISPLAY": "ssd1306", "OLED_RESET": 6},
    ],
    ids=str,
)
@pytest.mark.parametrize("delay", [0, 3, 6])
def test_the_picture_is_back_within_five_seconds_of_a_200_ms_loss_of_supply(wiring, delay):
    with Handheld(**wiring) as board:
        board.panel.needs_reset = "OLED_RESET" in wiring
        board.start_game(level=14)  # so quick that cells reach an LCD before its modes do
        board.frames(delay)
        board.panel.lose_supply(board.clock.now_us, 200_000)
        assert not is_exact(board)
        board.frames(4 * 60 + 30)
        board.until(lambda: is_exact(board), 30)
        assert board.scene == "play"


def test_stray_text_anywhere_on_the_lcd_goes_within_five_seconds_of_play():
    with Handheld() as board:
        board.start_game()
        board.panel.controller.text_ram[:64] = b"?" * 64
        board.until(lambda: is_exact(board), 5 * 60)
        assert not board.panel.faults


@pytest.mark.parametrize("name", ["pico", "esp32c3"])
def test_an_lcd_gets_10_ms_after_a_reset_and_after_clear_and_no_frame_is_late(name):
    with Handheld(name, panel=ST7920(settle_us=10_000)) as board:
        board.boot()
        calls_ms = []  # a frame begins with its first call that is not to the clock
        board.circuit.on_call = lambda name: name[:5] == "time." or calls_ms.append(board.now_ms)
        for scene in ("play", "pause"):
            board.press("new")
            due_ms = float("inf")
            for frame in range(30):
                calls_ms.clear()
                writes = len(board.flash_writes)
                board.frames(1)
                assert calls_ms[0] < due_ms + 0.4  # a sleep may be 0.3 ms over
                saved = len(board.flash_writes) > writes  # pausing saves the game
                due_ms = float("inf") if saved else calls_ms[0] + FRAME_MS
                if frame == 1:
                    board.release("new")
            assert board.scene == scene
            assert is_exact(board)
        assert not board.panel.faults


@pytest.mark.parametrize(
    ("name", "miso"), [("pico", 16), ("esp32", 19), ("esp32s3", 13), ("esp32c3", 2)]
)
@pytest.mark.parametrize("setting", ["LCD_CS", "LCD_RESET", "BUTTON_NEW"])
def test_the_pin_that_spi_would_take_for_miso_can_do_another_job(name, miso, setting):
    with Handheld(name, **{setting: miso}) as board:
        board.start_game()
        board.frames(30)
        assert board.scene == "play"
        assert is_exact(board)
        assert not board.panel.faults


def test_an_esp32s_miso_pin_is_left_alone():
    with Handheld("esp32") as board:
        board.circuit.drive(19, 1)
        board.frames(1)
        assert board.circuit.outputs[19] == 1


def test_each_note_is_one_update_of_the_pwm():
    with Handheld("esp32") as board:
        board.start_game()
        calls, notes = [], set()
        board.circuit.on_call = calls.append
        for _ in range(120):
            board.frames(1)
            assert sum(call.startswith("PWM") for call in calls) <= 1
            calls.clear()
            notes.add(board.tone_hz)
        assert 0 in notes
        assert len(notes) > 2
