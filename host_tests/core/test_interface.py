"""`Game` as a caller sees it: its arguments, its answers and its events."""

import pytest

from blocfall import core
from blocfall.core import CCW, CW, DOWN, HOLD, LEFT, MODES, RIGHT, RULE_SETS, UP, Game, rule_set
from blocfall.core import events as e
from support.cases import do
from support.steering import clear_pairs, place, rest, shaft, until

WELLS = {
    "standard": (10, 18),
    "original": (10, 18),
    "classic": (10, 18),
    "modern": (10, 20),
    "trs80": (10, 18),
    "pic": (8, 15),
    "matrix": (8, 8),
    "calc": (12, 22),
    "scratch": (10, 17),
    "nes": (10, 20),
    "rapid": (10, 20),
}


def test_the_names():
    assert sorted(RULE_SETS) == sorted(WELLS)
    assert MODES[:5] == ("marathon", "dig", "sprint", "ultra", "lucky")
    assert MODES[5:] == ("race", "survival", "practice", "versus")
    assert [rule_set(name).name for name in RULE_SETS] == list(RULE_SETS)


def test_the_keys_keep_the_bits_that_replays_store():
    assert [LEFT, RIGHT, DOWN, UP, CW, CCW, HOLD] == [1, 2, 4, 8, 16, 32, 64]


def test_every_argument_is_optional():
    game, spelt_out = Game(), Game("standard", 1, None, None, None, "marathon")
    assert (game.rules.name, game.mode) == ("standard", "marathon")
    assert (game.score, game.lines, game.level, game.placed, game.ticks) == (0, 0, 0, 0, 0)
    assert (game.over, game.won) == (False, False)
    assert (game.piece(), game.previews()) == (spelt_out.piece(), spelt_out.previews())
    assert (game.tick(), game.ticks) == (0, 1)


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_new_game_has_an_empty_well_and_a_live_piece(name):
    width, height = WELLS[name]
    game = Game(name)
    assert game.rows() == ["." * width] * height
    assert len(game.piece()[1]) == 4


def test_what_each_rule_set_asks_of_the_screen():
    sets = [rule_set(name) for name in RULE_SETS]
    assert [rules.name for rules in sets if rules.ghost] == ["modern", "rapid"]
    assert [rules.name for rules in sets if rules.grid] == ["calc"]
    endings = {rules.name: rules.ending for rules in sets if rules.ending != "plain"}
    assert endings == {"pic": "scroll", "matrix": "fill"}
    assert len({rules.about for rules in sets} - {""}) == len(sets)


def test_the_field_sits_on_the_floor_and_under_any_rubble():
    field = ["#.........", "TT.LLL.###"]
    assert Game(field=field).rows() == ["." * 10] * 16 + field
    rows = Game(field=field, mode="dig", start_rows=1).rows()
    assert (rows[-3].count("#"), rows[-2:]) == (5, field)


@pytest.mark.parametrize(
    ("arguments", "allowed"),
    [
        ({"rules": "modren"}, "standard, original, classic, modern"),
        ({"rules": None}, "choose from standard"),
        ({"rules": ["modern"]}, "choose from standard"),
        ({"mode": "zen"}, "marathon, dig, sprint, ultra, lucky"),
        ({"mode": None}, "choose from marathon"),
        *(({"seed": seed}, "seed must be a whole number") for seed in ("1", 1.5, None)),
        *(({"level": level}, "level must be 0 to 20") for level in (21, "3", 3.0, True)),
        *(({"pieces": pieces}, "LJIOZST") for pieces in ("TX", "t", ["T"], 7)),
        ({"field": "####.#####"}, "list of at most 18 rows"),
        ({"field": ["#........."] * 19}, "list of at most 18 rows"),
        ({"field": ["#........."] * 14, "mode": "dig"}, "list of at most 13 rows"),
        *(({"field": [row]}, "must be 10 of") for row in ("#.#", "x.........", None)),
        ({"field": ["#" * 10]}, "not full"),
        *(({"repeat": r}, "from 1 to 1000") for r in (5, (), (5,), (0, 1), (5, 1.0), (1, 2, 3))),
        ({"repeat": (5, -1)}, "the second may be 0"),
        *(({"down_speed": speed}, "0 to 1000 ticks") for speed in (-1, 1001, 1.0, True, "2")),
        *(({"buffered": flag}, "True or False") for flag in (None, 1, "yes")),
    ],
    ids=str,
)
def test_a_bad_argument_is_told_what_is_allowed(arguments, allowed):
    with pytest.raises(ValueError, match=allowed):
        Game(**arguments)


def test_an_unknown_rule_set_is_told_the_names():
    with pytest.raises(ValueError, match=", ".join(RULE_SETS)):
        rule_set("Standard")


def test_games_share_nothing():
    untouched = Game("modern")
    before = (untouched.rows(), untouched.piece(), untouched.previews(), untouched.held())
    do(Game("modern"), "hold cw drop left drop")
    assert (untouched.rows(), untouched.piece(), untouched.previews(), untouched.held()) == before


@pytest.mark.parametrize(
    "bits",
    [
        "SHIFTED TURNED FELL PUSHED DROPPED HELD LOCKED "
        "FLASHED CLEARED LEVELED BONUS ENTERED ENDED SENT RISEN WIPED",
        "QUAD SPIN MINI_SPIN BACK_TO_BACK COMBO EMPTY_WELL",
    ],
    ids=["events", "bonuses"],
)
def test_each_has_a_bit_of_its_own(bits):
    values = [getattr(core.events, name) for name in bits.split()]
    assert {value.bit_count() for value in values} == {1}
    assert len(set(values)) == len(values)


@pytest.mark.parametrize(
    ("keys", "happened"),
    [
        (0, 0),
        (LEFT, e.SHIFTED),
        (CCW, e.TURNED),
        (RIGHT | CW, e.SHIFTED | e.TURNED),
        (DOWN, e.FELL | e.PUSHED),
        (UP, e.FELL | e.DROPPED | e.LOCKED | e.ENTERED),
        (HOLD, e.HELD | e.ENTERED),
    ],
)
def test_the_events_of_a_move(keys, happened):
    assert Game("modern", pieces="T").tick(keys) == happened


def test_gravity_falls_without_a_push():
    assert Game("modern", level=20).tick(0) == e.FELL


def test_a_hard_drop_from_rest_does_not_fall():
    game = Game("modern")
    rest(game)
    assert game.tick(UP) == e.DROPPED | e.LOCKED | e.ENTERED


def test_the_events_of_a_clear():
    game = Game("modern", pieces="I", field=shaft(4))
    do(game, "cw" + " left" * 5 + " floor")
    happened = [bits for bits in (game.tick(0) for _ in range(60)) if bits]
    assert happened == [e.LOCKED | e.FLASHED, e.FLASHED, e.CLEARED | e.BONUS | e.ENTERED]
    assert game.bonus == e.QUAD | e.EMPTY_WELL
    assert not game.tick(UP) & e.BONUS
    assert game.bonus == 0


def test_the_event_of_a_new_level():
    game = Game(pieces="O" * 25)
    clear_pairs(game, 4)
    for x in (0, 2, 6, 8):
        place(game, x)
    until(game, e.LOCKED)
    happened = [bits for bits in (game.tick(0) for _ in range(36)) if bits]
    assert happened == [e.FLASHED, e.FLASHED, e.CLEARED | e.LEVELED | e.ENTERED]


def test_the_events_of_a_top_out():
    game = Game(pieces="O", field=["....##...."] * 17)
    assert game.tick(DOWN) == e.LOCKED | e.ENDED
