import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from blocfall.core import CCW, HOLD, RULE_SETS, UP, Game, Rules, events
from blocfall.core.bot import Bot
from blocfall_tools import paths
from lab import botscore
from support import bot_games


def play(game, lines, strength=None):
    """Every key that the bot pressed on its way to so many lines."""
    bot = Bot(game, strength)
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


@pytest.mark.parametrize("strength", [0, 6, "3", 2.0, True])
def test_a_bad_strength_is_refused(strength):
    with pytest.raises(ValueError, match="strength must be from 1 to 5"):
        Bot(Game(), strength)


def clears(game, strength, pieces):
    """The lines and the bonus bits of each clear in so many pieces."""
    bot, found = Bot(game, strength), []
    while not game.over and (game.placed < pieces or game.state.flash):
        if game.tick(bot.keys()) & events.CLEARED:
            found.append((game.cleared, game.bonus))
    return found


@pytest.mark.parametrize("rules", ["standard", "modern"])
def test_each_strength_beats_the_one_below_and_is_quicker_and_attacks_more(rules):
    result = CliRunner().invoke(botscore.main, [rules, "--versus", "--seeds=12"])
    rows = [line.split(" | ") for line in result.output.splitlines()[2:]]
    assert [row[1] for row in rows] == list("12345")
    pieces, attack = ([float(row[column]) for row in rows] for column in (3, 4))
    assert pieces == sorted(set(pieces))
    assert attack == sorted(set(attack))
    assert attack[0] > 1
    assert all(int(row[2].split("/")[0]) >= 8 for row in rows[1:]), [row[2] for row in rows]


def test_the_weakest_is_slow_and_tops_out_by_itself():
    game = Game(mode="versus")
    clears(game, 1, 160)
    assert game.over
    assert game.lines
    assert game.ticks > 3 * 60 * game.placed


@pytest.mark.parametrize("level", [13, 20])
def test_the_strongest_cannot_be_waited_out_at_a_high_level(level):
    three_minutes = 3 * 3600
    assert botscore.ticks_alone("modern", level, 1, three_minutes) == three_minutes


@pytest.mark.parametrize("rules", [name for name in RULE_SETS if name != "matrix"])
def test_the_strongest_builds_for_quads(rules):
    game = Game(rules, mode="versus")
    clears(game, 5, 120)
    assert not game.over
    assert game.quads >= (4 if rules == "modern" else 1)


def test_the_strongest_builds_its_own_t_spin_doubles():
    found = clears(Game("modern", mode="versus"), 5, 150)
    assert sum(lines == 2 and bool(bonus & events.SPIN) for lines, bonus in found) >= 3


@pytest.mark.parametrize("way", [1, -1])
def test_the_strongest_spins_under_an_eave_on_either_side(way):
    field = [row[::way] for row in ("####......", "###...####", "####.#####", "####.#####")]
    [(lines, bonus)] = clears(Game("modern", pieces="TO", field=field), 5, 1)
    assert (lines, bonus) == (2, events.SPIN)


def test_the_strongest_holds_to_bring_an_i_for_a_quad():
    games = [Game("modern", pieces="OI", field=["#########."] * 5) for _ in range(2)]
    assert clears(games[0], 3, 1) == []
    assert clears(games[1], 5, 1) == [(4, events.QUAD)]
    assert games[1].held()[0] == "O"


@pytest.mark.parametrize("rules", ["standard", "modern"])
def test_the_strongest_digs_out_from_under_garbage(rules):
    game = Game(rules, mode="versus")
    for rows in (2, 1, 2, 1, 2):
        game.receive(rows)
    bot = Bot(game, 5)
    while game.incoming or "#" in "".join(game.rows()):
        game.tick(bot.keys())
        assert not game.over
        assert game.placed < 100
    assert game.lines >= 8


@pytest.mark.parametrize("unseen", ["IIII", "SZSZ"])
def test_a_bot_knows_nothing_of_the_pieces_beyond_its_previews(unseen):
    seen = ("TSZLJOI" * 3)[:18]
    game = Game("modern", 1, pieces=seen + unseen, mode="versus")
    twin = Game("modern", 2, pieces=seen + "OLOL", mode="versus")
    bot, other = Bot(game, 5), Bot(twin, 5)
    while game.previews() == twin.previews():
        keys = bot.keys()
        assert other.keys() == keys
        assert game.tick(keys) == twin.tick(keys)
    assert game.placed >= 14


def through_json(data):
    return json.loads(json.dumps(data))


@pytest.mark.parametrize("strength", [None, 1, 2, 3, 4, 5])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_bot_restored_at_any_tick_goes_on_as_it_would_have(rules, strength):
    chance = random.Random(f"{rules} {strength}")
    mode = chance.choice(["versus", "versus", "survival"])
    level = chance.randint(*Rules(rules, like=rules).levels)
    game, twin = (Game(rules, 7, max(level // 2, 1), mode=mode) for _ in range(2))
    bot, relay = Bot(game, strength), Bot(twin, strength)
    while not game.over and (game.ticks < 800 or game.placed < 2):
        if mode == "versus" and chance.random() < 0.004:
            game.receive(2)
            twin.receive(2)
        if chance.random() < 0.01:
            twin = Game.restore(through_json(twin.snapshot()))
            relay = Bot.restore(twin, through_json(relay.snapshot()))
        elif chance.random() < 0.1:
            relay = Bot.restore(twin, through_json(relay.snapshot()))
        keys = bot.keys()
        assert relay.keys() == keys
        assert game.tick(keys) == twin.tick(keys)
    assert relay.strength == strength


def test_a_bot_restored_on_every_tick_of_a_hold_and_a_spin_goes_on_as_it_would_have():
    field = ["####......", "###...####", "####.#####", "####.#####"]
    game = Game("modern", pieces="ST", field=field, mode="versus")
    bot, relay = Bot(game, 5), Bot(game, 5)
    while not game.lines:
        relay = Bot.restore(game, through_json(relay.snapshot()))
        keys = bot.keys()
        assert relay.keys() == keys
        game.tick(keys)
    assert (game.bonus, game.held()[0], game.placed) == (events.SPIN, "S", 1)


@pytest.mark.parametrize("version", [1, 2])
def test_a_snapshot_of_each_version_opens(version):
    data = json.loads((Path(__file__).parents[1] / "data" / f"bot-v{version}.json").read_text())
    game = Game.restore(data["game"])
    bot = Bot.restore(game, data["bot"])
    for _ in range(1500):
        game.tick(bot.keys())
    assert (bot.strength, game.over) == (5, False)
    assert game.placed > 30


def test_a_damaged_snapshot_is_refused():
    game = Game("modern", mode="versus")
    bot = Bot(game, 5)
    for _ in range(100):
        game.tick(bot.keys())
    good = bot.snapshot()
    damaged = [None, [], "bot", {}, good | {"strength": 4}, good | {"strength": 5.0}]
    for key in good:
        damaged.append({name: value for name, value in good.items() if name != key})
        damaged += [good | {key: junk} for junk in (None, "1", -1, 0.5, [], {}, True)]
    for place, number in enumerate(good["numbers"]):
        for junk in (number + 1, None, float(number), 1 << 40):
            numbers = list(good["numbers"])
            numbers[place] = junk
            damaged.append(good | {"numbers": numbers})
    for data in damaged:
        with pytest.raises(ValueError, match=r"damaged|strength"):
            Bot.restore(game, data)
    with pytest.raises(ValueError, match="later Blocfall"):
        Bot.restore(game, good | {"version": 3})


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
    assert [json.loads(line) for line in printed.splitlines()] == bot_games.play_all()


def test_the_score_table_tells_games_that_lasted_from_those_that_did_not():
    result = CliRunner().invoke(botscore.main, ["standard", "matrix", "--seeds=2", "--lines=150"])
    standard, matrix = result.output.splitlines()[2:]
    assert standard == "| standard | 2/2 | 150 | 150 | 2/2 | 150 | 150 |"
    assert matrix.startswith("| matrix | 0/2 |")
