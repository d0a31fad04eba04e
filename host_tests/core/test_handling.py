"""The player's own handling: an ARR of 0, the speed of Down, and buffered keys."""

import pytest

from blocfall.core import CCW, CW, DOWN, HOLD, LEFT, RIGHT, RULE_SETS, UP, Game, Rules
from blocfall.core.events import ENDED, ENTERED, HELD, LOCKED, PUSHED, SHIFTED, TURNED
from support.steering import left, top, until, when


@pytest.mark.parametrize("name", [name for name in RULE_SETS if name != "matrix"])
def test_an_arr_of_0_steps_once_and_then_goes_to_the_wall(name):
    game = Game(name, pieces="O", repeat=(6, 0))
    assert when(game, SHIFTED, LEFT, 10, first=0) == [0, 6]
    assert left(game) == 0


def test_an_arr_of_0_stops_at_the_stack_and_stays_charged_for_the_next_piece():
    game = Game("modern", pieces="OO", repeat=(2, 0), field=[".........#"] * 20)
    when(game, SHIFTED, RIGHT, 3)
    assert left(game) == 7
    game.tick(RIGHT | UP)
    game.tick(RIGHT)
    assert (game.placed, left(game)) == (1, 7)


@pytest.mark.parametrize("name", RULE_SETS)
def test_down_speed_sets_the_ticks_a_row(name):
    assert when(Game(name, down_speed=4), PUSHED, DOWN, 12, first=0) == [0, 4, 8]


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_down_speed_of_0_goes_to_the_floor_and_does_not_lock_at_once(name):
    game = Game(name, down_speed=0)
    floor = game.ghost()
    assert not game.tick(DOWN) & LOCKED
    assert game.piece()[1] == floor


def test_the_floor_keeps_its_lock_delay_and_each_row_its_point():
    game = Game("modern", pieces="O", down_speed=0)
    assert until(game, LOCKED, DOWN) == 31
    assert game.score == 19


@pytest.mark.parametrize("speed", [1, 5, 1000])
def test_down_speed_never_slows_gravity(speed):
    free, pushed = Game("modern", level=16), Game("modern", level=16, down_speed=speed)
    for _ in range(4):
        free.tick(0)
        pushed.tick(DOWN)
        assert top(pushed) >= top(free)


def clearing(rules="modern", field=("###....###",), **more):
    game = Game(rules, pieces="ITL", field=list(field), **more)
    until(game, LOCKED, DOWN)
    return game


def at_entry(game, keys):
    while not (happened := game.tick(keys)) & (ENTERED | ENDED):
        pass
    return happened & (HELD | TURNED), game.piece()[0], game.state.falling.turn


@pytest.mark.parametrize(
    ("rules", "keys", "outcome"),
    [
        ("modern", CW, (TURNED, "T", 1)),
        ("modern", HOLD, (HELD, "L", 0)),
        ("modern", HOLD | CCW, (HELD | TURNED, "L", 3)),
        ("modern", UP, (0, "T", 0)),
        ("standard", HOLD | CCW, (TURNED, "T", 3)),
        ("scratch", UP, (TURNED, "T", 1)),
    ],
)
def test_a_buffered_key_acts_once_as_the_next_piece_enters(rules, keys, outcome):
    game = clearing(rules, buffered=True)
    assert at_entry(game, keys) == outcome
    assert not when(game, HELD | TURNED | LOCKED, keys, 5)
    assert at_entry(clearing(rules), keys) == (0, "T", 0)


def test_a_key_that_was_let_go_is_not_buffered():
    game = clearing(buffered=True)
    game.tick(CW | HOLD)
    assert at_entry(game, 0) == (0, "T", 0)


def test_a_key_that_turned_the_last_piece_is_not_buffered():
    game = Game(Rules("slow", like="modern", entry_delay=5), pieces="TT", buffered=True)
    game.tick(CW | UP)
    assert at_entry(game, CW) == (0, "T", 0)


def test_a_buffered_key_serves_one_piece_only():
    game = clearing(buffered=True)
    at_entry(game, CW)
    assert at_entry(game, CW | UP) == (0, "L", 0)
