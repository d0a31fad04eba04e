import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from blocfall.core import CCW, HOLD, RULE_SETS, UP, Game, Rules
from blocfall.core.bot import Bot
from blocfall_tools import botscore, paths
from support import bot_games


def play(game, lines):
    """Every key that the bot pressed on its way to so many lines."""
    bot = Bot(game)
    pressed = 0
    while not game.over and game.lines < lines:
        keys = bot.keys()
        pressed |= keys
        game.tick(keys)
    return pressed


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_clears_lines_under_every_rule_set(rules):
    # Four ill-matched pieces can fill matrix's well, so there it has a few tries.
    games = [Game(rules, seed=seed) for seed in range(1, 6 if rules == "matrix" else 2)]
    for game in games:
        play(game, 10 if rules == "matrix" else 60)
    assert sum(not game.over for game in games) > len(games) // 2


@pytest.mark.parametrize(
    "fields",
    [
        {"like": "modern", "width": 8, "up": "none", "hold": "none"},
        {"like": "modern", "width": 12, "one_way": True, "random_turn": True},
        {"like": "calc", "kicks": "walls", "up": "turn", "repeat": (1, 1), "down_repeat": None},
        {"like": "classic", "width": 9, "hold": "discard", "entry_delay": 30},
    ],
    ids=str,
)
def test_it_plays_rule_sets_defined_as_data(fields):
    game = Game(Rules("custom", **fields))
    play(game, 30)
    assert not game.over


@pytest.mark.parametrize("rules", ["standard", "original", "modern", "trs80", "calc"])
def test_it_keeps_up_at_the_highest_level(rules):
    game = Game(rules, level=Rules(rules, like=rules).levels[1])
    play(game, 15)
    assert not game.over


def test_it_digs_through_rubble():
    game = Game(mode="dig", start_rows=8)
    play(game, 25)
    assert game.won


def test_it_stands_an_i_in_a_shaft_at_the_wall():
    game = Game(pieces="I", field=["#########."] * 4)
    play(game, 1)
    assert (game.lines, game.placed) == (4, 1)


def test_it_uses_the_keys_that_the_rule_set_offers():
    extras = CCW | HOLD | UP
    assert play(Game("modern"), 20) & extras == extras
    assert play(Game("pic"), 20) & extras == 0


def test_its_keys_alone_make_the_game():
    game, twin = Game("modern", level=18), Game("modern", level=18)
    bot = Bot(game)
    for _ in range(2000):
        keys = bot.keys()
        assert game.tick(keys) == twin.tick(keys)
    assert game.lines
    assert (game.rows(), game.piece(), game.score) == (twin.rows(), twin.piece(), twin.score)


def test_it_loads_only_when_wanted():
    check = (
        "import sys, blocfall.core; print([n for n in sys.modules if 'core' in n and 'bot' in n])"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "[]"


def test_micropython_plays_the_same_games_with_its_heap_locked(micropython):
    printed = subprocess.check_output(
        [micropython, bot_games.__file__],
        env=os.environ | {"MICROPYPATH": str(paths.PACKAGE.parent)},
        timeout=120,
    )
    assert json.loads(printed) == bot_games.play_all()


def test_the_score_table_tells_games_that_lasted_from_those_that_did_not():
    result = CliRunner().invoke(botscore.main, ["standard", "matrix", "--seeds=2", "--lines=150"])
    standard, matrix = result.output.splitlines()[2:]
    assert standard == "| standard | 2/2 | 150 | 150 | 2/2 | 150 | 150 |"
    assert matrix.startswith("| matrix | 1/2 |")
