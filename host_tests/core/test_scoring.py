"""Points, lines and levels."""

import pytest

from blocfall.core import DOWN, LEFT, RIGHT, RULE_SETS, UP, Game, Rules, rule_set
from blocfall.core.events import ENTERED, FELL, LOCKED, PUSHED
from support.cases import do
from support.steering import clear_pairs, place, rest, settle, shaft, top, until, when

ARCADE = ["original", "standard", "classic", "trs80"]
ONE_A_LINE = ["pic", "matrix", "scratch"]
ONLY_O = "O" * 200


def points_for(name, lines, level):
    field = [*shaft(lines, rule_set(name).width), "#" * (rule_set(name).width - 1) + "."]
    game = Game(name, level=level, pieces="I", field=field)
    points = place(game, 0, "cw")
    assert game.lines == lines
    return points


@pytest.mark.parametrize("lines", range(5))
@pytest.mark.parametrize("level", [1, 4])
def test_points_for_lines(lines, level):
    for name in ARCADE:
        assert points_for(name, lines, level) == [0, 40, 100, 300, 1200][lines] * (level + 1)
    for name in ONE_A_LINE:
        assert points_for(name, lines, level) == lines
    assert points_for("modern", lines, level) == [0, 100, 300, 500, 800][lines] * level
    assert points_for("calc", lines, level) == 1 + 10 * lines


def test_rows_above_a_clear_move_down_and_cells_remember_their_piece():
    field = ["........#.", ".#########", ".#.#.#.#.#", ".#########", "##.......#"]
    game = Game(pieces="I", field=field)
    place(game, 0, "cw")
    assert game.rows() == ["." * 10] * 15 + ["I.......#.", "I#.#.#.#.#", "##.......#"]


@pytest.mark.parametrize("name", ARCADE)
def test_rows_moved_by_down_score_at_the_lock_whatever_the_level(name):
    game = Game(name, level=2, pieces="I")
    rows = game.ghost()[0][1] - game.piece()[1][0][1]
    until(game, PUSHED, DOWN)
    assert game.score == 0
    until(game, LOCKED, DOWN)
    assert game.score == rows


def test_only_the_last_unbroken_hold_of_down_scores():
    game = Game("standard", pieces="I")
    assert len(when(game, PUSHED, DOWN, 13)) == 5
    game.tick(0)
    until(game, LOCKED, DOWN)
    assert game.score == 17 - 5


def test_down_let_go_before_the_lock_scores_nothing():
    game = Game("standard", pieces="I")
    do(game, "floor fall")
    assert (game.placed, game.score) == (1, 0)


def test_rows_that_gravity_moves_while_down_is_held_score_nothing():
    game = Game("original", level=18, pieces="I")  # two rows fall before Down repeats
    until(game, LOCKED, DOWN)
    assert game.score == 17 - 2


@pytest.mark.parametrize("key", [LEFT, RIGHT, UP])
def test_other_keys_earn_no_drop_points(key):
    game = Game("original", level=20)
    until(game, LOCKED, key)
    assert game.score == 0


def test_modern_pays_one_a_row_for_down_and_two_for_a_hard_drop_whatever_the_level():
    game = Game("modern", level=2, pieces="I")
    until(game, FELL)
    assert game.score == 0
    game.tick(DOWN)
    assert game.score == 1
    game.tick(UP)
    assert game.score == 1 + 2 * 17


@pytest.mark.parametrize(
    ("name", "key", "points"),
    [*((name, DOWN, 0) for name in ONE_A_LINE), ("calc", DOWN, 1), ("calc", UP, 1)],
)
def test_the_small_machines_pay_nothing_for_drops(name, key, points):
    game = Game(name)
    until(game, LOCKED, key)
    assert game.score == points


@pytest.mark.parametrize("name", [name for name in RULE_SETS if name != "nes"])  # see test_nes.py
def test_the_range_of_levels(name):
    ranges = {"modern": (1, 20), "rapid": (1, 20), "trs80": (0, 10), "calc": (0, 16)}
    lowest, highest = ranges.get(name, (0, 20))
    assert Game(name).level == lowest
    game = Game(name, level=highest, pieces=ONLY_O)
    clear_pairs(game, 5)
    assert (game.lines, game.level) == (10, highest)
    for level in (lowest - 1, highest + 1):
        with pytest.raises(ValueError, match=f"level must be {lowest} to {highest}"):
            Game(name, level=level)


@pytest.mark.parametrize("name", ["original", "standard", "modern", "trs80", "pic"])
def test_the_level_rises_every_ten_lines_and_the_game_speeds_up(name):
    game = Game(name, level=3, pieces=ONLY_O)
    levels = []
    for _ in range(10):
        clear_pairs(game, 1)
        levels.append(game.level)
    assert levels == [3, 3, 3, 3, 4, 4, 4, 4, 4, 5]
    assert until(game, FELL) == until(Game(name, level=5), FELL)


def test_classic_stays_at_its_start_level_until_the_lines_catch_up():
    game = Game("classic", level=2, pieces=ONLY_O)
    clear_pairs(game, 14)
    assert game.level == 2
    clear_pairs(game, 1)
    assert (game.lines, game.level) == (30, 3)


def test_a_clear_is_scored_at_the_level_before_the_rise():
    game = Game("original", pieces=ONLY_O)
    clear_pairs(game, 5)
    assert (game.level, game.score) == (1, 5 * 100)
    clear_pairs(game, 1)
    assert game.score == 5 * 100 + 200


def test_calc_speeds_up_every_64_points():
    game = Game("calc", pieces=ONLY_O)
    clear_pairs(game, 4)
    assert (game.score, game.level) == (104, 1)
    assert until(game, FELL) == 2 * (17 - 1)
    clear_pairs(game, 1)
    assert (game.score, game.level) == (130, 2)


def test_trs80_changes_level_in_play():
    game = Game("trs80", level=9, pieces=ONLY_O)
    assert [game.change_level(1), game.change_level(1), game.level] == [True, False, 10]
    assert [game.change_level(-1) for _ in range(11)] == [True] * 10 + [False]
    game.change_level(1)
    assert until(game, FELL) == 45
    clear_pairs(game, 4)
    assert game.level == 1
    clear_pairs(game, 1)
    assert game.level == 2


def test_raising_the_level_in_mid_fall_does_not_jolt_the_piece():
    game = Game("trs80")
    start = top(game)
    when(game, FELL, 0, 49)
    for _ in range(10):
        game.change_level(1)
    game.tick(0)
    assert top(game) == start + 1


def test_a_level_lowered_after_it_was_earned_stays_lowered():
    game = Game("trs80", pieces=ONLY_O)
    clear_pairs(game, 5)
    assert game.change_level(-1)
    rest(game)
    settle(game)
    assert game.level == 0


@pytest.mark.parametrize("name", [name for name in RULE_SETS if name != "trs80"])
def test_no_other_rule_set_changes_level_in_play(name):
    game = Game(name, level=5)
    assert (game.change_level(1), game.change_level(-1), game.level) == (False, False, 5)


def test_score_and_lines_stop_at_their_caps_and_play_goes_on():
    quick = Rules("quick", width=8, up="drop", repeat=(1, 1), flash_stages=0)
    game = Game(quick, pieces="II" * 10_010)
    for _ in range(10_005):
        for keys in (LEFT, LEFT | UP, RIGHT, RIGHT | UP):
            game.tick(keys)
    assert (game.score, game.lines, game.placed) == (999_999, 9_999, 20_010)
    assert until(game, ENTERED) and not game.over
