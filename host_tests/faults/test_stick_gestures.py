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
    for case in itertools.product((0, 180), (180, -180), (0.5, 0.7, 1), (60, 150, 300, 500)):
        stick.make(roll(*case), case[-1] + 250)
        assert moves(masks) == {LEFT: 1, RIGHT: 1}, case


def test_a_roll_that_stops_at_down_is_meant(rig):
    _, stick, masks = rig
    stick.make(roll(180, 90, 1, 150), 600)
    assert moves(masks) == {LEFT: 1, DOWN: 1}


def flick(start, end, bulge):
    """Out one way, then over to another in 80 ms. Halfway it is `bulge` of the way from the
    centre to the straight line between them."""

    def gesture(now):
        part = min(max((now - 100) / 80, 0), 1)
        straight = start + (end - start) * part
        return straight * (1 - (1 - bulge) * (1 - abs(2 * part - 1)))

    return gesture


def test_a_quick_flick_from_the_side_acts(rig):
    _, stick, masks = rig
    # Where a wire meets its rail early, the straight line reads as the rim does.
    bulges = (0, 0.3, 0.6) if stick.swing + max(stick.rest) > 100 else (0, 0.3, 0.6, 1)
    for case in itertools.product((LEFT, RIGHT), (UP, DOWN), bulges, PHASES):
        side, way, bulge, phase = case
        stick.make(flick(towards(ANGLES[side]), towards(ANGLES[way]), bulge), 300, phase)
        assert moves(masks) == {side: 1, way: 1}, case


def test_a_roll_round_the_rim_that_hesitates_at_the_top_drops_nothing(rig):
    _, stick, masks = rig

    def gesture(now):
        return roll(180, -90, 1, 80)(now) if now < 300 else roll(90, -90, 1, 80)(now - 200)

    for phase in PHASES:
        stick.make(gesture, 500, phase)
        assert moves(masks) == {LEFT: 1, RIGHT: 1}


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


@pytest.mark.parametrize("gap", range(5))
def test_a_hard_drop_straight_after_a_click_is_not_lost(gap):
    with Handheld() as board:
        game = board.start_game("modern")
        board.press("hold")
        board.frames(5)
        board.release("hold")
        board.frames(gap)
        board.tap("up", frames=2)
        assert (bool(game.held()), game.placed) == (True, 1)


def test_a_push_that_begins_in_a_click_and_outlasts_it_acts_once():
    with Handheld() as board:
        masks = endless_game(board)
        for key in ("hold", "up"):
            board.press(key)
            board.frames(2)
        board.release("hold")
        board.frames(10)
        assert moves(masks) == {UP: 1}


@pytest.mark.parametrize(("key", "way"), [("left", LEFT), ("up", UP)])
def test_a_click_does_not_interrupt_a_held_direction(key, way):
    with Handheld() as board:
        masks = endless_game(board)
        board.press(key)
        board.frames(5)
        board.tap("hold", frames=5)
        assert presses(masks, HOLD) == 1
        assert [mask & way for mask in masks] == [way] * 15


def test_the_click_can_be_new_and_its_tilt_is_still_ignored():
    with Handheld(BUTTON_NEW=22, STICK_SWITCH=22) as board:
        masks = endless_game(board)
        board.press("up")
        board.press("new")
        board.frames(5)
        board.release("up")
        board.release("new")
        board.settle()
        assert (board.scene, board.page.chosen, any(masks)) == ("pause", 0, False)
        assert not board.device.controls.present & HOLD
