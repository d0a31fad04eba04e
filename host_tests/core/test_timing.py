"""Gravity, locking, and the waits between pieces, to the tick."""

import pytest

from blocfall.core import CW, DOWN, HOLD, LEFT, RIGHT, RULE_SETS, UP, Game, rule_set
from blocfall.core.events import CLEARED, ENTERED, FELL, FLASHED, LOCKED, SHIFTED, TURNED
from support.cases import do
from support.steering import bottom, left, rest, shaft, top, until, when

CLASSIC = [53, 49, 45, 41, 37, 33, 28, 22, 17, 11, 10, 9, 8, 7, 6, 6, 5, 5, 4, 4, 3]
ORIGINAL = [5 * max(1, 20 - level) for level in range(21)]
TICKS_A_ROW = {
    "original": ORIGINAL,
    "standard": CLASSIC,
    "classic": CLASSIC,
    "trs80": [5 * max(1, 10 - level) for level in range(11)],
    "pic": ORIGINAL,
    "matrix": [30] * 21,
    "calc": [2 * max(1, 17 - level) for level in range(17)],
    "scratch": [30] * 21,
}
NO_LOCK_DELAY = [name for name in TICKS_A_ROW if name != "standard"]


def modern_ticks_a_row(level):
    return 60 * (0.8 - 0.007 * (level - 1)) ** (level - 1)


def rested(name, **arguments):
    game = Game(name, **arguments)
    rest(game)
    return game


def wiggle(game, shifts):
    """Shift to and fro, five ticks apart. The last shift is on the last tick played."""
    for shift in range(shifts):
        assert when(game, LOCKED, 0, 4) == []
        assert game.tick(RIGHT if shift % 2 else LEFT) == SHIFTED


@pytest.mark.parametrize("name", TICKS_A_ROW)
def test_gravity_at_every_level(name):
    for level, ticks in enumerate(TICKS_A_ROW[name]):
        game = Game(name, level=level)
        start = top(game)
        assert when(game, FELL, 0, 3 * ticks) == [ticks, 2 * ticks, 3 * ticks]
        assert top(game) == start + 3


def test_the_modern_gravity_table_equals_its_formula():
    rules = rule_set("modern")
    formula = [round(modern_ticks_a_row(level) * rules.gravity_unit) for level in range(1, 21)]
    assert list(rules.gravity) == formula


@pytest.mark.parametrize("level", range(1, 21))
def test_modern_falls_as_its_formula_says(level):
    game = Game("modern", level=level, pieces="O")
    ticks = 0
    while bottom(game) < 19:
        game.tick(0)
        ticks += 1
        rows = ticks / modern_ticks_a_row(level)
        assert min(int(rows * 0.995), 19) <= bottom(game) <= rows * 1.005


@pytest.mark.parametrize("name", TICKS_A_ROW)
def test_gravity_counts_from_each_entry(name):
    game = Game(name)
    until(game, ENTERED, DOWN)
    assert until(game, FELL) == TICKS_A_ROW[name][0]


@pytest.mark.parametrize(("name", "ticks"), [("modern", 60), ("trs80", 50)])
def test_gravity_counts_from_an_entry_by_hold(name, ticks):
    game = Game(name)
    when(game, FELL, 0, 20)
    game.tick(HOLD)
    assert until(game, FELL) == ticks


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_step_by_down_restarts_gravity(name):
    game = Game(name)
    when(game, FELL, 0, 20)
    until(game, FELL, DOWN)
    assert until(game, FELL) == (48 if name == "nes" else until(Game(name), FELL))


@pytest.mark.parametrize("name", NO_LOCK_DELAY)
def test_a_piece_locks_on_the_first_step_that_fails(name):
    assert until(rested(name), LOCKED) == TICKS_A_ROW[name][0]


@pytest.mark.parametrize("name", TICKS_A_ROW)
def test_a_failed_step_by_down_locks_at_once(name):
    game = rested(name)
    game.tick(0)
    assert game.tick(DOWN) & LOCKED


@pytest.mark.parametrize(
    ("name", "level", "ticks"),
    [("standard", 0, 20), ("standard", 20, 20), ("modern", 1, 30), ("modern", 20, 30)],
)
def test_lock_delay(name, level, ticks):
    assert until(rested(name, level=level), LOCKED) == ticks


def test_down_does_not_shorten_the_modern_lock_delay():
    game = rested("modern")
    game.tick(0)
    assert until(game, LOCKED, DOWN) == 29


def test_shifts_and_turns_do_not_restart_the_standard_lock_delay():
    game = rested("standard", pieces="T")
    wiggle(game, 2)
    assert game.tick(CW) == TURNED
    assert until(game, LOCKED) == 20 - 11


def test_a_new_lowest_row_restarts_the_standard_lock_delay():
    game = rested("standard", pieces="O", field=[".....#...."])
    when(game, LOCKED, 0, 15)
    game.tick(LEFT)
    until(game, FELL)
    assert until(game, LOCKED) == 20


@pytest.mark.parametrize(("key", "event"), [(LEFT, SHIFTED), (CW, TURNED)])
def test_a_move_at_rest_restarts_the_modern_lock_delay(key, event):
    game = rested("modern", pieces="T")
    when(game, LOCKED, 0, 28)
    assert game.tick(key) == event
    assert until(game, LOCKED) == 30


def test_a_blocked_move_does_not_restart_it():
    game = rested("modern", pieces="O", field=["...#......"])
    assert game.tick(LEFT) == 0
    assert until(game, LOCKED) == 29


@pytest.mark.parametrize(("shifts", "ticks_left"), [(15, 30), (16, 25), (17, 20)])
def test_it_restarts_fifteen_times_at_most(shifts, ticks_left):
    game = rested("modern", pieces="O")
    wiggle(game, shifts)
    assert until(game, LOCKED) == ticks_left


def test_a_move_in_the_air_uses_up_no_restart():
    game = rested("modern", pieces="O", field=[".....#...."])
    do(game, "left right right")  # the second is made in the air, before it can fall
    wiggle(game, 13)
    assert until(game, LOCKED) == 30


def test_a_new_lowest_row_gives_all_fifteen_back():
    game = rested("modern", pieces="O", field=["...###...."])
    wiggle(game, 14)
    game.tick(0)
    do(game, "right right right")
    assert left(game) == 7
    rest(game)
    wiggle(game, 16)
    assert until(game, LOCKED) == 25


@pytest.mark.parametrize("name", ["modern", "calc"])
def test_a_hard_drop_locks_at_once_where_the_ghost_was(name):
    game = Game(name, pieces="T")
    ghost = game.ghost()
    assert game.tick(UP) & LOCKED
    assert [game.rows()[y][x] for x, y in ghost] == ["T"] * 4
    assert max(y for _, y in ghost) == game.rules.height - 1


@pytest.mark.parametrize("name", RULE_SETS)
def test_only_classic_and_nes_have_an_entry_delay(name):
    game = Game(name)
    until(game, LOCKED, DOWN)
    if delay := {"classic": 2, "nes": 10}.get(name):
        assert game.piece() is None
        assert until(game, ENTERED) == delay
    assert game.piece() is not None


@pytest.mark.parametrize(
    ("name", "stages", "ticks_to_entry"),
    [
        *((name, 7, 84) for name in ["original", "pic", "matrix", "calc", "scratch"]),
        ("standard", 3, 36),
        ("classic", 7, 93),
        ("trs80", 5, 60),
        ("modern", 2, 24),
    ],
)
def test_full_rows_flash_in_stages_of_twelve_ticks(name, stages, ticks_to_entry):
    width = rule_set(name).width
    side = "#" * (width // 2 - 2)
    game = Game(name, pieces="I", field=[side + "...." + side])
    until(game, FLASHED)
    assert game.placed == 1
    assert (game.piece(), game.lines, game.rows()[-1]) == (None, 0, side + "IIII" + side)

    log = [game.tick(0) for _ in range(ticks_to_entry)]

    def ticks_with(event):
        return [tick for tick, happened in enumerate(log, 1) if happened & event]

    assert ticks_with(FLASHED) == [12 * stage for stage in range(1, stages)]
    assert ticks_with(CLEARED) == [12 * stages]
    assert ticks_with(ENTERED) == [ticks_to_entry]
    assert (game.lines, game.rows()[-1]) == (1, "." * width)


def test_presses_during_the_flash_are_not_kept_for_the_next_piece():
    game = Game("modern", pieces="IT", field=shaft(1))
    do(game, "cw" + " left" * 5 + " drop")
    until(game, ENTERED, CW | UP | HOLD)
    assert game.tick(CW | UP | HOLD) == 0
