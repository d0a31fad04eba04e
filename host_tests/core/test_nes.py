"""The console game, to the frame. data/README.md says where the cases' answers come from."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from blocfall.core import CW, DOWN, LEFT, RIGHT, UP, Game, Rules, events, rule_set
from support import cases
from support.random_rules import FIELD_NAMES, FREE_UNDER_NES
from support.steering import left, until, when
from support.twins import through_json

CASES = cases.read(Path(__file__).parents[1] / "data" / "nes.jsonl")


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    assert cases.play_ticks(case) is None


def test_the_cases_agree_though_the_game_is_restored_at_every_check():
    assert [cases.play_ticks(case, through_json) for case in CASES] == [None] * 59


def test_a_piece_repeats_one_time_in_32_and_one_other_is_favoured():
    dealer = Game("nes", seed=5)._dealer
    dealt = ["LJIOZST"[dealer.take(0) >> 2] for _ in range(100_000)]
    pairs, totals = Counter(pairwise(dealt)), Counter(dealt)
    favoured = dict(zip("TJLZOSI", "ZTTJOSS", strict=True))
    for before in favoured:
        for after in favoured:
            odds = (1 if before == after else 5) + (favoured[before] == after)
            assert 32 * pairs[before, after] / totals[before] == pytest.approx(odds, abs=0.35)


@pytest.mark.parametrize(
    ("start", "lines"),
    [(0, 10), (9, 100), (10, 100), (15, 100), (16, 110), (19, 140), (24, 190), (29, 200)],
)
def test_the_first_rise_comes_at_these_lines_and_is_scored_at_the_new_level(start, lines):
    for before, level in ((lines - 2, start), (lines - 1, start + 1), (lines + 9, start + 2)):
        game = Game("nes", level=start, pieces="I", field=["###....###"])
        game.lines = before
        until(game, events.CLEARED)
        assert (game.level, game.score) == (level, 40 * (level + 1))


def test_a_game_starts_at_29_at_most_and_rises_to_99():
    with pytest.raises(ValueError, match="level must be 0 to 29"):
        Game("nes", level=30)
    game = Game("nes", level=29, pieces="I", field=["###....###"])
    game.lines = 5000
    until(game, events.CLEARED)
    assert through_json(game).level == 99


def test_a_top_out_is_not_a_lock():
    game = Game("nes", pieces="O", field=["#########."] * 20)
    assert until(game, events.ENDED | events.LOCKED) == 97
    assert (game.over, game.placed, set("".join(game.rows()))) == (True, 0, {"#", "."})


def test_a_cell_that_locks_above_the_well_is_lost_and_undo_agrees():
    game = Game("nes", pieces="III", field=["#........."] * 18, mode="practice", hard_drop=True)
    cases.do(game, "cw left left left left left drop")
    cases.await_piece(game)
    cells = bytes(game.state.well.cells)
    assert (cells.count(b"I"), game.state.well.top) == (2, 0)
    cases.do(game, "drop")
    assert game.undo() and bytes(game.state.well.cells) == cells


def test_the_players_handling_applies():
    assert when(Game("nes", repeat=(4, 2)), events.SHIFTED, LEFT, 7, first=0) == [0, 4, 6]
    assert when(Game("nes", forgiving=True), events.SHIFTED, LEFT, 13, first=0) == [0, 6, 12]
    assert Game("nes", hard_drop=True).tick(UP) & events.LOCKED
    game = Game("nes", pieces="OT", forgiving=True)
    until(game, events.LOCKED, DOWN)
    game.tick(CW | RIGHT)
    until(game, events.ENTERED)
    assert (game.state.falling.turn, left(game)) == (1, 5)


def test_a_rule_set_like_it_may_change_only_what_its_engine_heeds():
    wide = Game(Rules("wide", like="nes", width=12, dealing="bag"), pieces="T")
    assert (left(wide), until(wide, events.FELL)) == (5, 97)
    nes, others = rule_set("nes"), [rule_set(name) for name in ("modern", "classic", "trs80")]
    for field in set(FIELD_NAMES) - {"engine", *FREE_UNDER_NES.split()}:
        values = [getattr(other, field) for other in others]
        value = next(value for value in values if value != getattr(nes, field))
        with pytest.raises(ValueError, match=f"{field} must stay as it is in nes.*about, dealing"):
            Rules("mine", like="nes", **{field: value})
