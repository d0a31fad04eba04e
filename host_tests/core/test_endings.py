"""Topping out, and the five modes."""

import pytest

from blocfall.core import DOWN, HOLD, LEFT, MODES, RULE_SETS, UP, Game, Rules, rule_set
from blocfall.core.events import CLEARED, ENDED, FLASHED
from support.cases import do
from support.steering import cells_of, clear_pairs, place, settle, until, when

HIDDEN_CELL = ["original", "standard", "trs80", "pic", "matrix", "scratch"]
ONLY_O = "O" * 110
TWO_MINUTES = 2 * 60 * 60


def tower(name, free_rows):
    """Two columns in the middle, which leave this many visible rows over them."""
    rules = rule_set(name)
    return ["##".center(rules.width, ".")] * (rules.height - free_rows)


@pytest.mark.parametrize("name", HIDDEN_CELL)
@pytest.mark.parametrize(("free_rows", "over"), [(1, True), (2, False)])
def test_a_locked_cell_in_a_hidden_row_ends_the_game(name, free_rows, over):
    game = Game(name, pieces="OO", field=tower(name, free_rows))
    settle(game)
    assert (game.placed, game.over, game.won) == (1, over, False)


def test_a_clear_can_bring_a_hidden_cell_down_in_time():
    game = Game("original", pieces="OO", field=["####..####", *tower("original", 1)])
    settle(game)
    assert not game.over
    assert game.rows()[0] == "....OO...."


def test_classic_enters_over_locked_cells_and_ends_at_the_second_stall():
    game = Game("classic", pieces="OO", field=tower("classic", 3))
    settle(game)
    assert set(game.piece()[1]) <= cells_of(game.rows())
    settle(game)
    assert (game.placed, game.over) == (2, True)


def test_the_two_stalls_of_classic_need_not_be_in_a_row():
    game = Game("classic", pieces="III", field=["###....###", *tower("classic", 2)])
    settle(game)
    place(game, 0)
    assert (game.lines, game.over) == (1, False)
    settle(game)
    assert game.over


def test_a_classic_piece_that_moved_sideways_has_not_stalled():
    game = Game("classic", pieces="OOOO", field=[".#########"] * 15)
    for x in (0, 8, 2):
        place(game, x)
    assert not game.over


def test_the_top_two_rows_of_classic_clear():
    game = Game("classic", pieces="I", field=["####.#####"] * 3 + tower("classic", 3))
    do(game, "cw")
    settle(game)
    assert game.lines == 3


@pytest.mark.parametrize(("height", "over"), [(20, True), (19, False)])
def test_modern_ends_when_a_piece_locks_wholly_in_hidden_rows(height, over):
    game = Game("modern", pieces="OO", field=["######...."] * height)
    place(game, 0)
    assert game.over == over


def test_modern_ends_when_a_piece_enters_over_locked_cells():
    game = Game("modern", pieces="OO", field=tower("modern", 1))
    settle(game)
    assert (game.placed, game.over, game.rows()[0]) == (1, True, "....OO....")


def test_modern_ends_when_hold_brings_a_piece_in_over_locked_cells():
    game = Game("modern", pieces="OOI", field=["..##......"] * 19)
    place(game, 2)
    assert game.tick(HOLD | UP) & ENDED
    assert game.placed == 1


@pytest.mark.parametrize(("free_rows", "over"), [(1, True), (2, False)])
def test_calc_ends_when_a_piece_locks_without_having_fallen(free_rows, over):
    game = Game("calc", pieces="II", field=["#..........."] * (22 - free_rows))
    place(game, 0)
    assert game.over == over


def test_calc_goes_on_with_a_cell_in_a_hidden_row():
    game = Game("calc", pieces="II", field=["#..........."] * 19)
    place(game, 0, "cw")
    assert [row[0] for row in game.rows()[:4]] == ["I", "I", "I", "#"]
    assert not game.over


@pytest.mark.parametrize("name", RULE_SETS)
def test_nothing_changes_once_the_game_is_over(name):
    game = Game(name, level=10)
    while not game.over:
        settle(game)
    before = (game.rows(), game.score, game.ticks, game.placed, game.level)
    assert [game.tick(keys) for keys in (LEFT, DOWN, UP, HOLD, 0)] == [0] * 5
    assert not game.change_level(-1)
    assert (game.rows(), game.score, game.ticks, game.placed, game.level) == before
    assert (game.piece(), game.ghost()) == (None, [])


@pytest.mark.parametrize("mode", [mode for mode in MODES if mode != "practice"])
def test_topping_out_loses_in_every_mode_but_practice(mode):
    game = Game(mode=mode, pieces="O" * 10)
    while not game.over:
        settle(game)
    assert (game.over, game.won) == (True, False)


def test_marathon_has_no_goal():
    game = Game(pieces=ONLY_O)
    clear_pairs(game, 21)
    assert (game.mode, game.goal, game.time_limit, game.over) == ("marathon", 0, 0, False)


@pytest.mark.parametrize(("mode", "goal", "level"), [("sprint", 40, 7), ("dig", 25, 3)])
def test_a_game_is_won_at_its_goal_and_dig_keeps_its_level(mode, goal, level):
    game = Game(mode=mode, level=3, pieces=ONLY_O, start_rows=0)
    clear_pairs(game, (goal - 1) // 2)
    assert (game.goal, game.over) == (goal, False)
    clear_pairs(game, 1)
    assert (game.over, game.won, game.level) == (True, True, level)


def test_the_level_keys_do_not_work_in_dig():
    assert not Game("trs80", mode="dig").change_level(1)


@pytest.mark.parametrize("name", RULE_SETS)
def test_dig_starts_on_half_filled_rows(name):
    for start_rows in range(5 if name == "matrix" else 11):
        game = Game(name, seed=start_rows, mode="dig", start_rows=start_rows)
        filled = [row.count("#") for row in reversed(game.rows())]
        assert filled[:start_rows] == [game.rules.width // 2] * start_rows
        assert not any(filled[start_rows:])


def test_the_rubble_is_random():
    rows = [row for seed in range(5) for row in Game(seed=seed, mode="dig").rows() if "#" in row]
    assert len(rows) == 5 * 5
    assert len(set(rows)) > 20


@pytest.mark.parametrize(
    ("name", "start_rows", "most"),
    [("standard", 11, 10), ("standard", -1, 10), ("standard", "3", 10), ("matrix", 5, 4)],
)
def test_dig_is_refused_with_the_reason(name, start_rows, most):
    with pytest.raises(ValueError, match=f"{name} is .* high.* 0 to {most}"):
        Game(name, mode="dig", start_rows=start_rows)


@pytest.mark.parametrize("mode", [mode for mode in MODES if mode != "dig"])
def test_only_dig_takes_starting_rows(mode):
    with pytest.raises(ValueError, match="start_rows is for the mode dig"):
        Game(mode=mode, start_rows=3)


def test_ultra_ends_after_two_minutes():
    game = Game("original", mode="ultra")
    assert when(game, ENDED, 0, TWO_MINUTES + 10) == [TWO_MINUTES]
    assert (game.time_limit, game.ticks, game.won) == (TWO_MINUTES, TWO_MINUTES, True)


def test_rows_still_flashing_when_ultra_ends_are_scored():
    weightless = Rules("weightless", gravity=(10_000,), up="drop")
    game = Game(weightless, mode="ultra", pieces="I", field=["###....###"])
    when(game, ENDED, 0, TWO_MINUTES - 2)
    until(game, FLASHED, UP)
    assert game.tick(0) == CLEARED | ENDED
    assert (game.lines, game.score) == (1, 40)


def test_lucky_draws_a_goal_of_one_to_seven_lines():
    games = {
        game.goal: game for game in (Game(seed=n, mode="lucky", pieces=ONLY_O) for n in range(40))
    }
    assert sorted(games) == [1, 2, 3, 4, 5, 6, 7]
    for goal, game in games.items():
        clear_pairs(game, (goal - 1) // 2)
        assert not game.over
        clear_pairs(game, 1)
        assert game.won
