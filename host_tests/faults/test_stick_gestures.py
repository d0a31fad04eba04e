"""A thumb is not a four-way switch. None of its slips may drop a piece or move it back."""

import itertools
import math

import pytest

from blocfall.core import DOWN, HOLD, LEFT, RIGHT, UP
from support.handheld import Handheld, presses
from support.thumb_stick import ANGLES, ThumbStick, endless_game, moves, towards

PHASES = (0.1, 0.45, 0.8)
STICKS = {
    "true": ("pico", (50, 50), 50),
    "short": ("pico", (50, 50), 35),
    "steep": ("pico", (50, 50), 70),
    "off centre": ("pico", (62, 40), 50),
    "clipped": ("esp32c3", (50, 50), 50),
    "clipped and steep": ("esp32c3", (50, 50), 70),
    "clipped and off centre": ("esp32c3", (60, 56), 50),
}


@pytest.fixture(params=STICKS)
def rig(request):
    name, rest, swing = STICKS[request.param]
    with Handheld(name) as board:
        stick = ThumbStick(board, rest, swing, noise=1.5)
        yield board, stick, endless_game(board)


def roll(start, turn, depth, ms):
    """Out to one side, then over to the other on an arc that is `depth` of the way to the gate."""

    def gesture(now):
        tilt = towards(start + turn * min(max((now - 100) / ms, 0), 1))
        return complex(tilt.real, tilt.imag * depth)

    return gesture


def test_a_roll_from_side_to_side_drops_nothing(rig):
    _, stick, masks = rig
    for case in itertools.product((0, 180), (180, -180), (0.5, 1), (60, 150, 300, 500)):
        stick.make(roll(*case), case[-1] + 250)
        assert moves(masks) == {LEFT: 1, RIGHT: 1}, case


def test_a_roll_that_stops_at_down_is_meant(rig):
    _, stick, masks = rig
    stick.make(roll(180, 90, 1, 150), 600)
    assert moves(masks) == {LEFT: 1, DOWN: 1}


def sag(angle, by, out_ms, sag_ms):
    return lambda ms: towards(angle + by * min(ms / sag_ms, 1)) * min(ms / out_ms, 1)


def test_a_sideways_push_that_sags_stays_one_sideways_push(rig):
    _, stick, masks = rig
    timings = [(1, 1), (40, 1), (200, 1), (40, 300)]
    for way, by, timing in itertools.product((LEFT, RIGHT), (30, -30), timings):
        stick.make(sag(ANGLES[way], by, *timing), 400, phase=0.5)
        assert moves(masks) == {way: 1}, (by, timing)


def snap(angle, hz, overshoot):
    """Held out for 100 ms, then let go: each swing is `overshoot` of the one before."""

    def gesture(now):
        swings = max(now - 100, 0) * hz / 500
        return towards(angle) * overshoot**swings * math.cos(math.pi * swings)

    return gesture


def test_a_stick_that_snaps_back_past_centre_makes_no_opposite_move(rig):
    _, stick, masks = rig
    for way, hz, phase in itertools.product(ANGLES, (12, 25, 45), PHASES):
        stick.make(snap(ANGLES[way], hz, 0.5), 250, phase)
        assert moves(masks) == {way: 1}, (hz, phase)


def test_a_quick_change_of_mind_is_not_taken_for_a_snap(rig):
    _, stick, masks = rig
    stick.make(lambda ms: -1 if ms < 100 else 1, 220)
    assert moves(masks) == {LEFT: 1, RIGHT: 1}


def test_a_push_that_hovers_on_the_edge_is_one_push():
    with Handheld() as board:
        stick = ThumbStick(board, noise=3)
        masks = endless_game(board)
        for way in (LEFT, UP):
            stick.make(lambda ms, way=way: towards(ANGLES[way]) * ms / 2000, 2000)
            assert moves(masks) == {way: 1}


@pytest.mark.parametrize("angle", range(0, 360, 45))
def test_a_click_holds_the_piece_and_its_tilt_is_ignored(angle):
    def tilt(ms):
        """It leans as the thumb bears down, slips when the switch gives, and recovers after."""
        return towards(angle) * (ms / 40 * 0.35 if ms < 40 else min(1, (240 - ms) / 80))

    with Handheld() as board:
        stick = ThumbStick(board)
        masks = endless_game(board)
        for phase in PHASES:
            start = board.now_ms + phase * 1000 / 60
            board.controls.buttons["hold"] = lambda ms, start=start: 39 < ms - start < 160
            stick.make(tilt, 240, phase)
            assert presses(masks, HOLD) == 1
            assert moves(masks) == {}
