"""An LCD that is slow, cold, warm, or on noisy wires."""

import random

import pytest

from blocfall_tools.sim.virtual.st7920 import ST7920
from support.handheld import FRAME_MS, Handheld, well_of

SECOND = 60
with_and_without_reset = pytest.mark.parametrize("name", ["pico", "esp32c3"])


def play_a_little(board):
    game = board.start_game("modern", field=["###....###"], pieces="ITL")
    board.taps("up", "left", "cw", "new", "new")
    board.frames(SECOND)
    board.taps("right", "ccw", "up")
    board.settle()
    return game


def is_exact(board):
    return board.panel.picture() == board.drawn()


@pytest.fixture(scope="module")
def title():
    with Handheld() as board:
        board.boot()
        return board.drawn()


@pytest.mark.parametrize("name", ["pico", "esp32", "esp32s3", "esp32c3"])
def test_the_default_clock_never_outruns_the_lcd(name):
    with Handheld(name) as board:
        game = play_a_little(board)
        board.until(lambda: not board.app.screen.view.busy)  # The emptied well is called out.
        board.settle()
        assert board.panel.faults == []
        assert is_exact(board)
        assert board.well() == well_of(game)


def test_a_gapless_megahertz_does_outrun_it():
    with Handheld("esp32", LCD_HZ=1_000_000) as board:
        play_a_little(board)
        assert any("dropped" in fault for fault in board.panel.faults)
        assert not is_exact(board)


@pytest.mark.parametrize("name", ["pico", "esp32", "esp32s3", "esp32c3"])
@pytest.mark.parametrize("wiring", [{}, {"LCD_RESET": None}], ids=["as drawn", "no reset wire"])
@pytest.mark.parametrize("warm", [False, True], ids=["cold", "warm"])
def test_the_first_picture_is_exact(name, wiring, warm, title):
    with Handheld(name, panel=ST7920(seed=len(name), warm=warm), **wiring) as board:
        board.frames(1)
        assert board.panel.first_picture == title
        assert board.panel.faults == []
        assert board.shows("NEW: play")


def suffer_noise(board, seed):
    """A second of play in which one wire byte in ten has a bit flipped."""
    chance = random.Random(seed)
    board.circuit.noise = lambda data: bytes(
        byte ^ (chance.random() < 0.1) << chance.randrange(8) for byte in data
    )
    shuffle(board, SECOND)
    board.circuit.noise = lambda data: data


def shuffle(board, frames):
    """Keep the wire busy, with a move or a turn every four frames, and then let it catch up."""
    keys = ("left", "cw", "right", "cw")
    for step in range(frames // 4 - 1):
        board.tap(keys[step % 4])
    board.frames(4)


def graphics(board):
    """The LCD's graphics RAM, with no text over it and no modes."""
    ram = board.panel.controller.graphics_ram
    halves = (ram[32 * y + x :][:16] for x in (0, 16) for y in range(32))
    return b"".join(halves)


@with_and_without_reset
@pytest.mark.parametrize("seed", range(4))
def test_graphics_heal_within_five_seconds_of_play(name, seed):
    with Handheld(name) as board:
        board.start_game()
        pixels = board.app.device.display.pixels
        suffer_noise(board, seed)
        assert graphics(board) != pixels
        shuffle(board, 5 * SECOND)
        assert graphics(board) == pixels


def say(board, start, *codes):
    """Bytes that reach the LCD though the firmware never sent them."""
    wire = [start, *(half for code in codes for half in (code & 0xF0, code << 4 & 0xF0))]
    board.stall(2)
    board.panel.set_cs(board.clock.now_us, 1)
    board.panel.receive(board.clock.now_us, bytes(wire), 50)
    board.panel.set_cs(board.clock.now_us, 0)
    board.stall(2)


def stray_text(board):
    say(board, 0xF8, 0x32, 0x80)
    say(board, 0xFA, *b"??")
    say(board, 0xF8, 0x36)


STRAYS = {
    "text": stray_text,
    "scroll": lambda board: say(board, 0xF8, 0x03, 0x47),
    "display off": lambda board: say(board, 0xF8, 0x32, 0x08, 0x36),
    "graphics off": lambda board: say(board, 0xF8, 0x34),
    "standby": lambda board: say(board, 0xF8, 0x01),
    "four-bit basic set": lambda board: say(board, 0xF8, 0x32, 0x20, 0x08),
}


@with_and_without_reset
@pytest.mark.parametrize("stray", STRAYS)
def test_stray_text_and_modes_go_at_a_new_game_and_at_a_pause(name, stray):
    with Handheld(name) as board:
        board.boot()
        for scene in ("play", "pause"):
            STRAYS[stray](board)
            assert not is_exact(board)
            board.tap("new")
            board.settle()
            assert board.scene == scene
            assert is_exact(board)


def test_a_stray_reverse_goes_at_a_pause_if_reset_is_wired():
    with Handheld("pico") as board:
        board.start_game()
        say(board, 0xF8, 0x04)
        assert not is_exact(board)
        board.tap("new")
        board.settle()
        assert is_exact(board)


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_left_of_noise_after_five_seconds_and_a_pause(seed):
    with Handheld("pico") as board:
        board.start_game()
        suffer_noise(board, seed)
        shuffle(board, 5 * SECOND)
        board.tap("new")
        board.settle()
        assert is_exact(board)


class LongWires(ST7920):
    """Above 50 kHz, the last bit of each nibble never makes it."""

    def receive(self, time_us, data, step_us=0):
        too_quick = step_us < 8 * 1_000_000 / 50_000
        super().receive(time_us, bytes(b & 0xEF for b in data) if too_quick else data, step_us)


def test_long_wires_garble_the_default_clock():
    with Handheld("esp32", panel=LongWires()) as board:
        board.boot()
        assert not is_exact(board)


@pytest.mark.parametrize("name", ["pico", "esp32"])
def test_a_slow_clock_gives_an_exact_picture_and_the_same_speed(name):
    with Handheld(name, panel=LongWires(), LCD_HZ=50_000) as board:
        game = board.start_game("modern", field=["###....###"] + ["#.#.#.#.#."] * 8, pieces="I")
        start_ms, start_ticks = board.now_ms, game.ticks
        board.tap("up")
        shuffle(board, 3 * SECOND)
        assert game.lines == 1
        assert board.now_ms - start_ms == pytest.approx(
            (game.ticks - start_ticks) * FRAME_MS, abs=1
        )
        board.until(lambda: is_exact(board), SECOND)
        assert board.well() == well_of(game)
        assert board.panel.faults == []
