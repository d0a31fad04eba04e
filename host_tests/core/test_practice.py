"""Practice: no gravity, no end, and undo."""

import random

import pytest

from blocfall.core import DOWN, HOLD, MODES, RULE_SETS, UP, Game
from blocfall.core.bot import Bot
from blocfall.core.events import ENDED, ENTERED, FELL, LOCKED, WIPED
from support.cases import do
from support.random_games import Chance, mashing
from support.random_rules import any_definition
from support.steering import shaft, until, when
from support.twins import through_json


def practice(rules="modern", **more):
    return Game(rules, mode="practice", **more)


def position(game):
    return (
        (bytes(game.state.well.cells), game.piece(), game.ghost(), game.previews(), game.held()),
        (game.score, game.lines, game.level, game.placed, game.bonus, game.combo),
        (game.cleared, game.quads, game.longest_drought, game.state.flash),
    )


def tap_down(game, event):
    """Tap Down until the event, and return that tick's events."""
    for _ in range(20_000):
        if (
            happened := game.tick(
                DOWN if game.ticks % (4 if game.rules.engine == "nes" else 2) else 0
            )
        ) & event:
            return happened
    raise AssertionError(f"event {event} never came")


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_piece_stays_until_down_brings_it_to_the_floor_and_it_locks(name):
    game = practice(name, level=10)
    floor = game.ghost()
    game.tick(0)
    assert when(game, FELL | LOCKED, 0, 300) == []
    tap_down(game, LOCKED)
    assert all(game.rows()[y][x] != "." for x, y in floor)


@pytest.mark.parametrize("name", [name for name in RULE_SETS if name != "matrix"])
def test_holding_down_works_as_the_rule_set_says(name):
    assert until(practice(name), LOCKED, DOWN) < 140


def test_a_piece_from_the_hold_stays_too_and_a_hard_drop_works():
    game = practice(level=20)
    assert when(game, FELL, HOLD, 60) == []
    assert game.tick(UP) & LOCKED


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_top_out_empties_the_well_and_undo_brings_it_back(name):
    game = practice(name, pieces="O" * 20)
    before = happened = 0
    while not happened & WIPED:
        if game.piece():
            before = position(game)
        happened = tap_down(game, ENTERED | WIPED | ENDED)
        assert not game.over
    assert set("".join(game.rows())) == {"."}
    game.tick(0)
    assert not tap_down(game, LOCKED) & WIPED
    assert game.undo() and game.undo()
    assert position(game) == before


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_last_ten_pieces_can_be_taken_back_one_by_one(name):
    game = practice(name, seed=3, down_speed=0)
    bot, entries = Bot(game), [position(game)]
    while len(entries) < 36:
        if game.tick(bot.keys()) & ENTERED and game.placed == len(entries):
            entries.append(position(game))
    assert game.lines
    game, ticks = through_json(game), game.ticks
    for back in range(1, 11):
        assert game.undos == 11 - back
        assert game.undo()
        assert position(game) == entries[-1 - back]
    assert not game.undo()
    assert (position(game), game.ticks) == (entries[-11], ticks)


@pytest.mark.parametrize("name", ["original", "classic", "modern"])
def test_the_same_pieces_come_again_after_an_undo(name):
    game = practice(name, pieces="TI")

    def nine_pieces():
        return [tap_down(game, ENTERED) and position(game) for _ in range(9)]

    first = nine_pieces()
    while game.undo():
        game.tick(0)
    assert nine_pieces() == first


def test_undo_works_in_a_flash_and_gives_back_the_hold():
    game = practice(pieces="TI", field=shaft(4))
    start = position(game)
    do(game, "hold cw" + " left" * 5)
    game.tick(UP)
    assert game.state.flash
    assert game.undo()
    assert (position(game), game.state.well.full_rows) == (start, 0)
    game.tick(0)
    do(game, "drop hold")
    assert game.undo()
    do(game, "hold")
    assert game.held()[0] == "T"


def test_undo_finds_its_way_back_through_any_play_under_any_rules():
    undone = 0
    for seed in range(40):
        chance = Chance(seed)
        game = practice(any_definition(random.Random(seed)), seed=seed, down_speed=0)
        wells = []  # as each piece found it when it locked
        for keys in mashing(chance, 600):
            well = bytes(game.state.well.cells)
            happened = game.tick(keys & ~HOLD)
            wells += [well] if happened & LOCKED else []
            if not chance.below(25) and game.undo():
                undone += 1
                assert (bytes(game.state.well.cells), game.placed) == (wells.pop(), len(wells))
        assert not game.over
    assert undone > 100


@pytest.mark.parametrize("mode", [mode for mode in MODES if mode != "practice"])
def test_no_other_mode_can_undo(mode):
    game = Game("modern", mode=mode)
    game.tick(UP)
    assert (game.undo(), game.undos, game.placed) == (False, 0, 1)
