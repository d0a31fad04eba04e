"""What the keys do, to the tick."""

import pytest

from blocfall.core import CCW, CW, DOWN, HOLD, LEFT, RIGHT, RULE_SETS, UP, Game
from blocfall.core.events import DROPPED, ENTERED, HELD, LOCKED, PUSHED, SHIFTED, TURNED
from support.cases import do
from support.steering import bottom, left, rest, shaft, top, until, when

LIKE_ORIGINAL = ["original", "trs80", "pic", "calc"]


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        *((name, [0, 25, 30]) for name in [*LIKE_ORIGINAL, "scratch"]),
        ("standard", [0, 14, 19]),
        ("classic", [0, 23, 32]),
        ("modern", [0, 10, 12]),
    ],
)
@pytest.mark.parametrize(("key", "way"), [(LEFT, -1), (RIGHT, 1)])
def test_sideways_repeat(name, steps, key, way):
    game = Game(name, pieces="O")
    start = left(game)
    assert when(game, SHIFTED, key, steps[-1] + 1, first=0) == steps
    assert left(game) == start + 3 * way


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        *((name, [0, 25, 30, 35]) for name in LIKE_ORIGINAL),
        *((name, [0, 3, 6, 9]) for name in ["standard", "classic", "scratch", "modern"]),
    ],
)
def test_down_repeat(name, steps):
    assert when(Game(name), PUSHED, DOWN, steps[-1] + 1, first=0) == steps


def test_modern_down_is_a_row_and_then_twenty_times_gravity():
    game = Game("modern", level=8)  # 8.084 ticks a row
    start = top(game)
    game.tick(DOWN)
    assert top(game) == start + 1
    when(game, PUSHED, DOWN, 5)
    assert top(game) == start + 1 + int(5 * 20 / 8.084)


@pytest.mark.parametrize(("key", "event"), [(LEFT, SHIFTED), (RIGHT, SHIFTED), (DOWN, PUSHED)])
def test_matrix_moves_one_cell_a_push(key, event):
    game = Game("matrix", pieces="O", repeat=(5, 1))
    assert when(game, event, key, 80) == [1]
    game.tick(0)
    assert game.tick(key) & event


def test_the_player_may_choose_the_sideways_repeat():
    assert when(Game(pieces="O", repeat=(6, 2)), SHIFTED, LEFT, 11, first=0) == [0, 6, 8, 10]
    assert when(Game(repeat=(6, 2)), PUSHED, DOWN, 7, first=0) == [0, 3, 6]


def test_a_new_direction_starts_afresh():
    game = Game(pieces="O")
    when(game, SHIFTED, LEFT, 17)
    assert when(game, SHIFTED, RIGHT, 20, first=0) == [0, 14, 19]


@pytest.mark.parametrize(("earlier", "later", "way"), [(LEFT, RIGHT, 1), (RIGHT, LEFT, -1)])
def test_the_later_press_wins_and_the_other_then_starts_afresh(earlier, later, way):
    game = Game(pieces="O")
    when(game, SHIFTED, earlier, 5)
    start = left(game)
    assert when(game, SHIFTED, earlier | later, 20, first=0) == [0, 14, 19]
    assert left(game) == start + 3 * way
    assert when(game, SHIFTED, earlier, 20, first=0) == [0, 14, 19]
    assert left(game) == start


def test_left_and_right_pressed_together_move_neither_way():
    game = Game(pieces="O")
    assert when(game, SHIFTED, LEFT | RIGHT, 40) == []
    assert when(game, SHIFTED, RIGHT, 15, first=0) == [0, 14]


@pytest.mark.parametrize(
    ("name", "key", "event"),
    [
        ("standard", CW, TURNED),
        ("standard", CCW, TURNED),
        ("scratch", UP, TURNED),
        ("modern", UP, DROPPED),
        ("calc", UP, DROPPED),
        ("trs80", HOLD, HELD),
    ],
)
def test_turns_hold_and_hard_drop_act_on_the_press_only(name, key, event):
    assert when(Game(name, pieces="TT"), event, key, 100) == [1]


@pytest.mark.parametrize("name", RULE_SETS)
def test_up_and_hold_do_nothing_unless_named(name):
    assert bool(Game(name, pieces="T").tick(UP)) == (name in ("modern", "rapid", "calc", "scratch"))
    assert bool(Game(name, pieces="T").tick(HOLD)) == (name in ("modern", "rapid", "trs80"))


def test_clockwise_wins_when_both_turns_are_pressed_at_once():
    both, clockwise = Game(pieces="T"), Game(pieces="T")
    both.tick(CW | CCW)
    clockwise.tick(CW)
    assert both.piece() == clockwise.piece()


def test_a_tick_holds_then_turns_then_shifts_then_falls():
    at_once, in_order = Game("modern", pieces="OT"), Game("modern", pieces="OT")
    at_once.tick(HOLD | CW | LEFT | UP)
    do(in_order, "hold cw left drop")
    assert at_once.rows() == in_order.rows()
    assert at_once.rows()[-3:] == ["...T......", "...TT.....", "...T......"]


def test_the_turn_comes_before_the_shift():
    game = Game(pieces="I")
    do(game, "cw" + " left" * 5)
    assert game.tick(CW | RIGHT) == SHIFTED  # the wall is still in the turn's way
    game = Game(pieces="I")
    do(game, "left left left")
    assert game.tick(CW | LEFT) == TURNED | SHIFTED  # upright, it has room to move


def test_the_shift_comes_before_the_fall():
    game = Game("original", pieces="O", field=[".....#...."])
    rest(game)
    game.tick(0)
    assert not game.tick(LEFT | DOWN) & LOCKED
    assert bottom(game) == 17


@pytest.mark.parametrize("name", RULE_SETS)
def test_down_must_be_pressed_afresh_for_each_piece(name):
    game = Game(name)
    until(game, ENTERED, DOWN)
    assert when(game, PUSHED, DOWN, 60) == []
    game.tick(0)
    assert until(game, PUSHED, DOWN) == (3 if name == "nes" else 1)


def test_down_pressed_between_pieces_does_not_carry_over():
    game = Game("classic")
    until(game, LOCKED)
    assert when(game, PUSHED, DOWN, 30) == []


@pytest.mark.parametrize("key", [LEFT, RIGHT])
def test_only_classic_ignores_down_while_left_or_right_is_held(key):
    game = Game("classic")
    assert when(game, PUSHED, DOWN | key, 20) == []
    assert game.tick(DOWN) & PUSHED
    assert when(Game("standard"), PUSHED, DOWN | key, 7) == [1, 4, 7]


@pytest.mark.parametrize(("name", "ticks"), [("classic", 1), ("original", 23)])
def test_only_classic_retries_a_blocked_shift_every_tick(name, ticks):
    game = Game(name, pieces="I")
    do(game, "left left left")
    assert when(game, SHIFTED, LEFT, 3) == []
    assert until(game, SHIFTED, LEFT | CW) == ticks  # the turn makes room


def test_the_repeat_runs_on_between_pieces():
    game = Game("original", pieces="IO", field=shaft(1))
    do(game, "cw" + " left" * 5)
    rest(game)
    when(game, LOCKED, 0, 99)
    assert game.tick(RIGHT) & LOCKED
    assert when(game, SHIFTED, RIGHT, 95) == [85, 90, 95]


def test_classic_freezes_the_repeat_between_pieces():
    game = Game("classic", pieces="OO")
    rest(game)
    when(game, LOCKED, 0, 52)
    assert game.tick(RIGHT) == SHIFTED | LOCKED
    assert until(game, ENTERED, RIGHT) == 2
    assert when(game, SHIFTED, RIGHT, 32) == [23, 32]
