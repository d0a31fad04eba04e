"""What a game tells a front end for its results, and about room for a new piece."""

import pytest

from blocfall.core import HOLD, RULE_SETS, UP, Game, Rules, rule_set
from support.cases import do
from support.steering import place, shaft, top


@pytest.mark.parametrize("name", ["standard", "classic", "modern", "calc"])
@pytest.mark.parametrize("lines", [1, 3, 4])
def test_quads_and_the_latest_clear(name, lines):
    game = Game(name, pieces="IO", field=shaft(lines, rule_set(name).width))
    assert (game.cleared, game.quads) == (0, 0)
    place(game, 0, "cw")
    place(game, 4)
    assert (game.cleared, game.quads) == (lines, int(lines == 4))


def test_the_longest_drought_counts_pieces_as_they_enter():
    game = Game("modern", pieces="OTIOOTIO")
    droughts = []
    for _ in range(7):
        droughts.append(game.longest_drought)
        do(game, "drop")
    assert droughts == [1, 2, 2, 2, 2, 3, 3]


def test_a_piece_back_from_the_hold_is_not_dealt_again():
    game = Game("modern", pieces="TOLJ")
    for keys in (HOLD, UP, HOLD):
        game.tick(keys)
    assert (game.piece()[0], game.longest_drought) == ("T", 3)


def test_only_modern_and_rapid_need_headroom():
    needs = {name: Game(name).state.headroom for name in RULE_SETS}
    assert needs == {**dict.fromkeys(RULE_SETS, 0), "modern": 1, "rapid": 1}


@pytest.mark.parametrize("like", ["original", "classic", "modern", "calc"])
@pytest.mark.parametrize(("entry_fall", "entry_y"), [("none", -4), ("one", -3), ("one", 0)])
def test_the_headroom_is_just_enough_for_any_new_piece(like, entry_fall, entry_y):
    rules = Rules("own", like=like, entry_fall=entry_fall, entry_y=entry_y)
    highest = min(top(Game(rules, seed)) for seed in range(60))
    assert Game(rules).state.headroom == max(0, -highest)
