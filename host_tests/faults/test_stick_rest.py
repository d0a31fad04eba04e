"""Sticks that rest off centre, fall short, or are wired wrongly."""

import itertools
import math
import random

import pytest

from blocfall.core import LEFT, RIGHT, UP
from blocfall_tools.device import doctor
from support.handheld import Handheld, column_of, write_save
from support.thumb_stick import (
    VOLTS_A_PERCENT,
    ThumbStick,
    assert_all_four_work,
    endless_game,
    moves,
)

# The C3's ADC clips, at about 2.8 V.
both_adcs = pytest.mark.parametrize("name", ["pico", "esp32c3"])
SECOND = 60


@both_adcs
@pytest.mark.parametrize("rest", list(itertools.product([30, 50, 70], repeat=2)), ids=str)
def test_a_noisy_off_centre_stick_moves_only_when_pushed(name, rest):
    with Handheld(name) as board:
        stick = ThumbStick(board, rest, noise=3)
        masks = endless_game(board)
        for _ in range(3):
            board.frames(2 * SECOND)
            assert not any(masks)
            assert_all_four_work(stick, masks)


@both_adcs
def test_ten_minutes_at_the_worst_rest_make_no_move(name):
    with Handheld(name) as board:
        stick = ThumbStick(board, (70, 30), noise=3)
        masks = endless_game(board)
        board.frames(600 * SECOND)
        assert masks == [0] * 600 * SECOND
        assert_all_four_work(stick, masks)


@pytest.mark.parametrize("name", ["pico", "esp32", "esp32s3", "esp32c3"])
@pytest.mark.parametrize("swing", [35, 50, 70])
def test_all_four_ways_work_with_a_short_or_clipped_reach(name, swing):
    with Handheld(name) as board:
        stick = ThumbStick(board, swing=swing, noise=3)
        masks = endless_game(board)
        assert_all_four_work(stick, masks)


@both_adcs
def test_left_and_right_take_the_same_push(name):
    with Handheld(name) as board:
        stick = ThumbStick(board)
        masks = endless_game(board)
        for way in (LEFT, RIGHT):
            stick.push(way, 0.35)
            assert moves(masks) == {}
            stick.push(way, 0.55)
            assert moves(masks) == {way: 1}


@both_adcs
def test_half_a_push_up_is_no_hard_drop(name):
    with Handheld(name) as board:
        stick = ThumbStick(board)
        game = board.start_game("modern")
        stick.push(UP, 0.48)
        assert game.placed == 0
        stick.push(UP)
        assert game.placed == 1


@pytest.mark.parametrize("name", ["esp32", "esp32s3", "esp32c3"])
def test_an_esp32_reads_half_the_supply_as_centred(name):
    with Handheld(name) as board:
        board.press("new")
        board.frames(1)
        board.release("new")
        board.frames(SECOND)
        assert board.serial[-1] == "SELF-TEST x=50 y=50 stick=ok buttons=none"


@pytest.mark.parametrize(
    ("name", "gain", "raw"),
    [
        *[("esp32c3", 0.974, 3500), ("esp32c3", 1, 3600), ("esp32c3", 1.025, 3700)],
        *[("esp32", 0.93, 2710), ("esp32", 1, 2940), ("esp32", 1.07, 3195), ("esp32s3", 1, 3300)],
    ],
)
def test_an_esp32s_stick_on_5_volts_is_named_on_the_screen_and_by_doctor(name, gain, raw):
    with Handheld(name) as board:
        board.circuit.adc_gain = gain
        board.controls.stick.update(x=2.5, y=2.5)
        board.boot()
        board.settle()
        assert board.device.controls.stick.x >> 4 == pytest.approx(raw, abs=5)
        assert board.shows("5V")
    with Handheld(name) as board:
        board.circuit.adc_gain = gain
        board.controls.stick.update(x=2.5, y=2.5)
        board.tap("new")
        board.frames(SECOND)
        findings, _ = doctor.judge(["SELF-TEST cs=0", *board.serial])
        [fault] = (finding.text for finding in findings if finding.fault)
        assert "fed 5 V" in fault
        assert "X reads 76% and Y 76%" in fault


def test_a_stick_that_was_set_up_on_5_volts_is_named_too(tmp_path):
    write_save(tmp_path, "stick", centre_x=71, centre_y=71, left=70, right=28, down=70, up=28)
    with Handheld("esp32", flash=tmp_path) as board:
        board.controls.stick.update(x=2.5, y=2.5)
        board.boot()
        board.settle()
        assert board.shows("5V")


@pytest.mark.parametrize("rest", [(30, 30), (30, 70), (70, 70)], ids=str)
@pytest.mark.parametrize("gain", [0.93, 1.07])
def test_a_classic_esp32_takes_no_off_centre_stick_for_a_bad_one(rest, gain):
    with Handheld("esp32") as board:
        board.circuit.adc_gain = gain
        stick = ThumbStick(board, rest, noise=3)
        assert_all_four_work(stick, endless_game(board))


@pytest.mark.parametrize("name", ["esp32", "esp32c3"])
def test_an_esp32_with_no_calibration_still_plays(name):
    with Handheld(name) as board:
        board.circuit.adc_calibrated = False
        stick = ThumbStick(board)
        assert_all_four_work(stick, endless_game(board))


def jitter(low, high):
    """A wire in the air."""
    chance = random.Random(2)
    return lambda ms: chance.uniform(low, high)


def hum(ms):
    """A wire in the air near 50 Hz mains."""
    return 40 + 30 * math.sin(ms * math.tau / 20)


def drift(ms):
    """A wire in the air that swells and sinks, and is nearly still at each turn."""
    return 45 + 25 * math.sin(ms * math.tau / 3000)


def wire(board, **percents):
    for axis, percent in percents.items():
        source = percent if callable(percent) else lambda ms, percent=percent: percent
        board.controls.stick[axis] = lambda ms, source=source: source(ms) * VOLTS_A_PERCENT


TROUBLES = {
    "held left": ({"x": 0}, "held"),
    "held up": ({"y": 100}, "held"),
    "held on a short reach": ({"y": 15}, "held"),
    "no supply": ({"x": 0, "y": 0}, "unplugged"),
    "fed 5 V": ({"x": 76, "y": 76}, "5V"),
    "one wire off": ({"y": jitter(44, 56)}, "wanders"),
    "both wires off": ({"x": jitter(0, 100), "y": jitter(0, 100)}, "wanders"),
    "mains hum": ({"x": hum, "y": hum}, "wanders"),
    "slow drift": ({"x": drift, "y": drift}, "wanders"),
}


@both_adcs
@pytest.mark.parametrize("trouble", TROUBLES)
def test_a_bad_stick_is_named_and_ignored_until_it_is_mended(name, trouble):
    percents, cause = TROUBLES[trouble]
    with Handheld(name) as board:
        stick = ThumbStick(board)
        wire(board, **percents)
        board.boot()
        board.settle()
        assert board.shows(cause)
        assert cause in board.serial[-1]

        masks = endless_game(board)
        board.frames(10 * SECOND)
        assert masks == [0] * 10 * SECOND

        stick.plug_in()
        board.frames(2 * SECOND)
        assert not any(masks)
        assert_all_four_work(stick, masks)


@both_adcs
@pytest.mark.parametrize("held_at", [27, 30, 38, 62, 70, 73])
def test_a_stick_held_part_way_at_power_on_plays_once_it_is_let_go(name, held_at):
    with Handheld(name) as board:
        stick = ThumbStick(board, (held_at, 50))
        board.boot()
        stick.rest = (50, 50)
        masks = endless_game(board)
        assert_all_four_work(stick, masks)
        board.frames(SECOND)
        assert not any(masks)


@both_adcs
def test_a_rest_that_was_taken_for_a_push_is_soon_learnt(name):
    with Handheld(name) as board:
        stick = ThumbStick(board, (30, 50))
        board.boot()
        stick.rest = (68, 50)
        board.frames(4 * SECOND)
        if board.scene == "stick":  # which a push on the title opens
            board.taps("ccw")
        masks = endless_game(board)
        board.frames(SECOND)
        assert not any(masks)
        assert_all_four_work(stick, masks)


@pytest.mark.parametrize("resting_frames", range(170, 230, 10))
def test_a_thumb_that_leans_on_the_stick_loses_no_push(resting_frames):
    with Handheld() as board:
        stick = ThumbStick(board)
        masks = endless_game(board)
        stick.hold(0.2)
        board.frames(resting_frames)
        assert_all_four_work(stick, masks)
        assert board.scene == "play"


def test_a_wire_that_falls_to_a_rail_in_play_pauses_the_game_and_is_named():
    with Handheld() as board:
        stick = ThumbStick(board)
        game = board.start_game()
        wire(board, x=0)
        board.until(lambda: board.scene == "pause", 21 * SECOND)
        board.settle()
        assert board.shows("unplugged")

        stick.plug_in()
        board.frames(2 * SECOND)
        assert not board.shows("unplugged")
        board.resume()
        stick.push(RIGHT)
        assert column_of(game) == 1
