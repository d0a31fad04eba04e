"""Rule sets that a user defines as data."""

import pytest

from blocfall.core import CW, HOLD, LEFT, UP, Game, Rules, rule_set
from blocfall.core.events import ENTERED, FELL, HELD, LOCKED, SHIFTED, TURNED
from support.cases import do
from support.steering import bottom, clear_pairs, rest, until, when

POCKET = Rules(
    "pocket",
    about="A small well with a hold and a hard drop",
    width=8,
    height=12,
    kicks="walls",
    dealing="bag",
    previews=2,
    entry_fall="whole",
    hold="swap",
    up="drop",
    repeat=(12, 4),
    down_repeat=(2, 2),
    gravity=(40, 30, 20, 12, 6),
    lock_delay=25,
    levels=(1, 5),
    line_points=(10, 30, 60, 100),
    down_points="none",
    flash_stages=2,
    ghost=True,
)


def test_a_tenth_rule_set_moves_as_its_fields_say():
    game = Game(POCKET, pieces="OI")
    assert (len(game.rows()[0]), len(game.rows()), len(game.previews())) == (8, 12, 2)
    assert (bottom(game), until(game, FELL)) == (1, 40)
    assert when(game, SHIFTED, LEFT, 20, first=0) == [0, 12, 16]
    assert game.tick(HOLD) & HELD
    do(game, "cw left left left left")
    assert game.tick(CW) == TURNED
    rest(game)
    assert until(game, LOCKED) == 25
    assert game.rows()[-1] == "IIII...."
    assert game.tick(UP) & LOCKED


def test_a_tenth_rule_set_is_played_to_a_win():
    game = Game(POCKET, mode="sprint", pieces="O" * 80)
    clear_pairs(game, 20)
    assert (game.won, game.lines, game.level) == (True, 40, 5)
    assert game.score == 5 * 30 * (1 + 2 + 3 + 4)


def test_fields_left_out_come_from_the_rule_set_it_is_like():
    narrow = Rules("narrow", like="modern", width=8)
    assert (narrow.name, narrow.width, narrow.height, narrow.hold) == ("narrow", 8, 20, "swap")
    assert rule_set("modern").width == 10
    assert Rules("plain").random_turn == rule_set("original").random_turn


def test_a_list_is_copied():
    gravity = [10]
    rules = Rules("listed", gravity=gravity)
    gravity[0] = 0
    assert until(Game(rules), FELL) == 10


def test_with_no_flash_a_clear_takes_only_its_delay():
    game = Game(Rules("brisk", flash_stages=0, clear_delay=5), pieces="I", field=["###....###"])
    until(game, LOCKED)
    assert (game.lines, until(game, ENTERED)) == (1, 5)


def test_with_no_lock_delay_a_shift_at_rest_does_not_lock():
    game = Game(Rules("sticky", like="modern", lock_delay=0), pieces="O")
    rest(game)
    assert game.tick(LEFT) == SHIFTED
    assert until(game, LOCKED) == 59


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ("about", [None, 5]),
        ("engine", ["snes", 1]),
        ("width", [7, 13, "10", 10.0]),
        ("height", [7, 23]),
        ("shapes", ["round", None]),
        ("kicks", ["srs", True, ["none"]]),
        ("dealing", ["fair"]),
        ("previews", [-1, 6, True]),
        ("entry_y", [-5, 1]),
        ("entry_fall", [1]),
        ("hold", [True]),
        ("up", ["lift"]),
        ("one_way", [1, "yes", None]),
        ("repeat", [10, (10,), (10, 0), (1, 2, 3), "12"]),
        ("down_repeat", [(0, 3)]),
        ("gravity", [30, (), (30, 0), (1.5,), None]),
        ("gravity_unit", [0]),
        ("lock_delay", [-1, 1001, None]),
        ("top_out", ["never"]),
        ("levels", [20, (5, 1), (-1, 5), (0, 100)]),
        ("leveling", ["time"]),
        ("line_points", [(1, 2, 3), (1, 2, 3, -4)]),
        ("down_points", [1]),
        ("ending", ["fade"]),
    ],
)
def test_a_bad_value_is_refused_by_its_field(field, values):
    for value in values:
        with pytest.raises(ValueError, match=f"rule set mine: {field} must be "):
            Rules("mine", **{field: value})


@pytest.mark.parametrize(
    ("name", "fields", "message"),
    [
        ("mine", {"widht": 8}, "no field widht: its fields are .*width"),
        ("mine", {"__init__": 8}, "no field __init__"),
        ("mine", {"like": "modren"}, "like must be one of standard"),
        ("mine", {"bonuses": True}, "bonuses .* shapes='boxed'"),
        ("mine", {"like": "modern", "shapes": "pivoted"}, "bonuses .* shapes='boxed'"),
        ("", {}, "name must be"),
        (None, {}, "name must be"),
    ],
)
def test_other_bad_definitions(name, fields, message):
    with pytest.raises(ValueError, match=message):
        Rules(name, **fields)


def test_the_check_offers_every_strategy_that_the_core_has():
    from blocfall.core import _dealer, _piece, _rule_check, _shapes

    tables = _shapes.FAMILIES, _piece.KICKS, _dealer.DEALING
    offered = [_rule_check._CHOICES[field] for field in ("shapes", "kicks", "dealing")]
    assert list(map(set, offered)) == list(map(set, tables))
