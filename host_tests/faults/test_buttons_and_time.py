"""Short taps, contacts that bounce, stalls, and the wrap of the tick counters."""

import itertools

import pytest

from blocfall.core import CCW, CW, HOLD
from blocfall_tools.sim.virtual import TICKS_WRAP_US
from support.handheld import FRAME_MS, Handheld, column_of, presses
from support.thumb_stick import endless_game

PHASES_MS = [step * FRAME_MS / 12 for step in range(12)]

FLASH_WRITE_MS = 45


def clean(ms):
    return 0 <= ms < 20


def bouncing(chatter_ms):
    """A 30 ms tap. For 10 ms after each edge the contact changes every `chatter_ms`."""

    def contact(ms):
        if 0 <= ms < 10 or 30 <= ms < 40:
            return (ms % 30 // chatter_ms % 2 == 0) == (ms < 10)
        return 10 <= ms < 30

    return contact


TAPS = {"clean": clean, "buzzing": bouncing(0.02), "rattling": bouncing(2.1), "slow": bouncing(5)}
every_tap = pytest.mark.parametrize("tap", TAPS.values(), ids=TAPS)


def touch(board, button, tap, after_ms):
    start_ms = board.now_ms + after_ms
    board.controls.buttons[button] = lambda ms: tap(ms - start_ms)


@every_tap
def test_a_tap_at_any_phase_is_one_turn_or_hold(tap):
    with Handheld() as board:
        masks = endless_game(board)
        buttons = [("cw", CW), ("ccw", CCW), ("hold", HOLD)]
        for (button, key), phase_ms in itertools.product(buttons, PHASES_MS):
            touch(board, button, tap, phase_ms)
            board.frames(6)
            assert presses(masks, key) == 1, (button, phase_ms)
            masks.clear()


@every_tap
def test_a_tap_of_new_at_any_phase_pauses_or_resumes_once(tap):
    with Handheld() as board:
        board.start_game()
        for phase_ms, scene in itertools.product(PHASES_MS, ("pause", "play")):
            touch(board, "new", tap, phase_ms)
            board.frames(6)
            board.until(lambda: not board.app.busy)
            assert board.scene == scene, phase_ms


@every_tap
def test_a_tap_is_not_lost_while_a_whole_screen_is_sent(tap):
    """The tap is timed from the press that asks for the screen, so it falls as that comes."""
    for after_ms in range(45, 260, 19):
        with Handheld() as board:
            board.deal(pieces="T")
            touch(board, "new", clean, 0)
            touch(board, "cw", tap, after_ms)
            board.run(700)
            assert board.game.state.falling.turn == 1, after_ms


@every_tap
def test_a_tap_is_not_lost_while_a_paused_game_is_saved(tap):
    for after_ms in range(45, 260, 19):
        with Handheld() as board:
            board.start_game()
            touch(board, "new", clean, 0)
            touch(board, "cw", tap, after_ms)
            board.run(700)
            assert board.flash_writes
            assert board.scene == "play", after_ms


def test_the_keys_are_read_every_frame_through_each_change_of_screen():
    with Handheld() as board:
        board.boot()
        reads_ms = []
        board.circuit.on_call = lambda name: (
            name == "ADC.read_u16" and reads_ms.append(board.now_ms)
        )
        board.taps("cw", "down", "ccw", "new", "new", "new", "new", "up", "cw")
        assert board.scene == "title"
        writes_ms = [write.time_us / 1000 for write in board.flash_writes]
        for ms, later in itertools.pairwise(reads_ms):
            writes = sum(ms < write < later for write in writes_ms)
            assert writes <= 3  # One save makes its folder, writes a draft, and renames that.
            assert later - ms < 20 + writes * FLASH_WRITE_MS


@every_tap
@pytest.mark.parametrize("closed_to", ["GND", "3V3"])
def test_a_tap_counts_while_the_rest_of_the_firmware_loads(tap, closed_to):
    with Handheld(BUTTONS_CLOSE_TO=closed_to) as board:
        board.frames(2)
        assert board.shows("NEW: play")
        touch(board, "new", tap, 100)
        board.stall(400)  # as compiling a module from its source does
        board.frames(60)
        assert board.scene == "play"


def stall_in_the_next(board, call, ms):
    def stall(name):
        if name == call:
            board.circuit.on_call = lambda name: None
            board.stall(ms)

    board.circuit.on_call = stall


@pytest.mark.parametrize("call", ["ADC.read_u16", "SPI.write", "time.sleep"])
def test_a_stall_brings_no_burst_of_moves(call):
    with Handheld() as board:
        game = board.start_game("modern", pieces="O")
        board.press("left")
        board.frames(1)
        stall_in_the_next(board, call, 300)
        start_ticks = game.ticks
        board.run(300 + 6 * FRAME_MS)
        assert 6 <= game.ticks - start_ticks <= 8
        assert column_of(game) == 3


def test_a_tap_that_bounces_as_a_stall_ends_is_one_turn():
    with Handheld() as board:
        masks = endless_game(board)
        for early_us in range(0, 520, 20):
            board.stall(300)
            touch(board, "cw", TAPS["buzzing"], -early_us / 1000)
            board.frames(8)
            assert presses(masks, CW) == 1, early_us
            masks.clear()


def four_seconds_of_play(uptime_us):
    """When each move was made, and the picture at the end."""
    with Handheld(uptime_us=uptime_us) as board:
        board.boot()
        board.device.settings.tune = "A"  # Otherwise the clock would choose it.
        board.start_game("modern")
        times_ms = []
        for key in ("left", "cw", "up", "right", "up") * 6:
            board.taps(key)
            times_ms.append(board.now_ms)
        return times_ms, board.screen()


@pytest.mark.parametrize("wrap_at_us", [20_000, 2_000_000, 2_005_000, 2_011_000])
def test_play_across_the_tick_wrap_is_as_at_any_other_time(wrap_at_us):
    assert four_seconds_of_play(TICKS_WRAP_US - wrap_at_us) == four_seconds_of_play(0)


def test_a_stall_across_the_tick_wrap_does_not_freeze():
    with Handheld(uptime_us=TICKS_WRAP_US - 2_000_000) as board:
        game = board.start_game()
        board.run(1900 - board.now_ms)
        board.stall(300)
        start_ticks = game.ticks
        board.run(1000)
        assert 59 <= game.ticks - start_ticks <= 62
