"""What holds in any game, whatever is pressed."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blocfall.core import DOWN, HIDDEN, MODES, RULE_SETS, STRIDE, Game, Rules, events, rule_set
from support.random_rules import FIELD_NAMES, any_definition
from support.steering import cells_of

TICKS = 1000
ENTRY_ROWS = 5  # no piece enters lower
seeds = st.integers(-(2**40), 2**40)


def mashing(seed):
    """Any keys at all, each set held for a while; Down most often, to get on with the game."""
    chance = random.Random(seed)
    keys = []
    while len(keys) < TICKS:
        held = chance.getrandbits(7) & chance.getrandbits(7) | chance.choice((0, DOWN))
        keys += [held] * chance.choice((1, 1, 1, 2, 5, 30))
    return keys


def new_game(rules, mode, seed):
    """At some level, over rows with a gap in the middle that mashing may well fill."""
    low, high = rules.levels
    field = ["....".center(rules.width, "#")] * 3 if mode not in ("dig", "race") else []
    return Game(rules, seed, low + seed % (high - low + 1), field=field, mode=mode)


def story(game, keys):
    happened = [game.tick(held) for held in keys]
    return happened, game.rows(), game.piece(), game.previews(), game.score, game.lines, game.won


def play_and_check(game, keys):
    rules = game.rules
    may_overlap = rules.top_out == "second_stall" or rules.engine == "nes"
    locked = cells_of(game.rows())
    at_start = len(locked)
    may_have_overlapped = False
    score = 0
    for held in keys:
        happened = game.tick(held)
        assert score <= game.score
        assert rules.levels[0] <= game.level <= rules.levels[1]
        score = game.score
        if happened & (events.RISEN | events.WIPED):  # test_garbage and test_practice count these
            locked = cells_of(game.rows())
            hidden = sum(map(bool, game.state.well.cells[: HIDDEN * STRIDE]))
            at_start = len(locked) + hidden - 4 * game.placed + rules.width * game.lines
        if happened & (events.LOCKED | events.CLEARED):
            may_have_overlapped |= may_overlap and any(y < ENTRY_ROWS for _, y in locked)
            locked = cells_of(game.rows())
            expected = at_start + 4 * game.placed - rules.width * game.lines
            assert len(locked) <= expected
            may_be_hidden = any(y == 0 for _, y in locked)
            assert len(locked) == expected or may_be_hidden or may_have_overlapped
        if game.over:
            assert happened & events.ENDED
            return
        if happened and game.piece():
            cells = set(game.piece()[1])
            assert len(cells) == 4
            assert all(0 <= x < rules.width and y < rules.height for x, y in cells)
            if not (may_overlap and happened & (events.ENTERED | events.RISEN)):
                assert not cells & locked


@pytest.mark.parametrize("name", RULE_SETS)
@settings(max_examples=4)
@given(seed=seeds)
def test_cells_are_conserved_and_a_piece_never_overlaps(name, seed):
    for number, mode in enumerate(MODES):
        play_and_check(new_game(rule_set(name), mode, seed), mashing(seed + number))


@pytest.mark.parametrize("name", RULE_SETS)
@settings(max_examples=2)
@given(seed=seeds)
def test_the_same_seed_and_keys_give_the_same_game_under_any_name(name, seed):
    """The copy has another rule set's name and ancestry, so only its fields can matter."""
    rules = rule_set(name)
    other = RULE_SETS[RULE_SETS.index(name) - 1]
    copy = Rules(other, like=other, **{field: getattr(rules, field) for field in FIELD_NAMES})
    keys = mashing(seed)
    for mode in MODES:
        first = story(new_game(rules, mode, seed), keys)
        assert story(new_game(rules, mode, seed), keys) == first
        assert story(new_game(copy, mode, seed), keys) == first


@settings(max_examples=100)
@given(seed=seeds, mode=st.sampled_from(MODES))
def test_any_valid_definition_can_be_played(seed, mode):
    play_and_check(new_game(any_definition(random.Random(seed)), mode, seed), mashing(seed))
