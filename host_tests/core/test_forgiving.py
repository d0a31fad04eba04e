"""`forgiving` and `hard_drop`, from the core to the handheld and its replays."""

import json
from pathlib import Path

import pytest

from blocfall.core import CCW, CW, DOWN, HOLD, LEFT, RIGHT, UP, Game, Rules, rule_set
from blocfall.core.bot import Bot
from blocfall.core.events import DROPPED, ENTERED, FELL, HELD, LOCKED, PUSHED, SHIFTED, TURNED
from blocfall.saves.settings import Settings
from blocfall.saves.store import Store
from blocfall_tools.replay import replay_file
from support.random_games import Chance, mashing
from support.steering import left, rest, until, when
from support.window import keys_seen, play, press, sit, start_game, tap, wait

__all__ = ["keys_seen", "sit"]

DATA = Path(__file__).parents[1] / "data"
ACTS = TURNED | SHIFTED | HELD | DROPPED


def clearing(rules="modern", forgiving=True, **more):
    """A game whose first piece has just filled a row, and the ticks until the next enters."""
    game = Game(rules, pieces="ITL", field=["###....###"], forgiving=forgiving, **more)
    until(game, LOCKED, DOWN)
    return game, until(Game.restore(game.snapshot()), ENTERED)


def entry_after(keys, *arguments, **more):
    """The game, and what was done to the piece that entered on the last of these ticks."""
    game, ticks = clearing(*arguments, **more)
    for held in [0] * (ticks - len(keys)) + keys:
        events = game.tick(held)
        game = Game.restore(json.loads(json.dumps(game.snapshot())))
    assert events & ENTERED
    return game, events & ACTS


@pytest.mark.parametrize("rules", ["modern", "standard", "classic"])
@pytest.mark.parametrize(("key", "event"), [(CW, TURNED), (CCW, TURNED), (LEFT, SHIFTED)])
def test_a_tap_in_the_last_12_ticks_acts_as_the_piece_enters(rules, key, event):
    assert [entry_after([key] + [0] * n, rules)[1] for n in (0, 11, 12)] == [event, event, 0]
    assert not entry_after([key, 0], rules, forgiving=False)[1]


def test_a_tapped_hold_comes_first_and_a_hard_drop_is_not_kept():
    game, events = entry_after([RIGHT, 0, CW, 0, HOLD, UP, 0])
    assert (events, game.held()[0], game.state.falling.turn) == (ACTS - DROPPED, "T", 1)
    assert game.state.falling.x == 4


def test_the_later_of_two_taps_acts():
    piece = entry_after([CW, CW | LEFT, CW | CCW, CW | RIGHT], buffered=True)[0].state.falling
    assert (piece.turn, piece.x) == (3, 4)


@pytest.mark.parametrize("rules", ["standard", "classic"])
def test_a_shift_that_is_still_held_steps_only_once(rules):
    game, events = entry_after([LEFT] * 3, rules)
    assert (events, when(game, SHIFTED, LEFT, 8)) == (SHIFTED, [])


@pytest.mark.parametrize("rules", ["modern", "calc", "classic"])
def test_a_hard_drop_just_after_a_piece_locked_by_itself_is_ignored(rules):
    def drops(ticks, forgiving=True):
        game = Game(rules, forgiving=forgiving, hard_drop=True)
        until(game, LOCKED)
        when(game, 0, 0, ticks - 1)
        return bool(Game.restore(game.snapshot()).tick(UP) & DROPPED)

    assert [drops(3), drops(6), drops(7), drops(3, False)] == [False, False, True, True]


@pytest.mark.parametrize("key", [UP, DOWN])
def test_a_hard_drop_may_follow_a_lock_that_the_player_made(key):
    game = Game(forgiving=True, hard_drop=True)
    until(game, LOCKED, key)
    game.tick(0)
    assert game.tick(UP) & DROPPED


@pytest.mark.parametrize("forgiving", [False, True])
def test_down_goes_on_through_a_hold_and_from_between_pieces(forgiving):
    game = Game("modern", forgiving=forgiving)
    game.tick(DOWN)
    assert bool(game.tick(DOWN | HOLD) & PUSHED) == forgiving
    game, _ = entry_after([DOWN] * 20, forgiving=forgiving)
    assert bool(game.tick(DOWN) & PUSHED) == forgiving


def test_down_that_was_held_for_the_piece_before_does_not_act():
    game, ticks = clearing()
    assert not when(game, PUSHED, DOWN, ticks + 9) + when(game, PUSHED, DOWN | HOLD, 9)


def test_a_direction_is_charged_on_the_first_tick_and_when_asked():
    game = Game(forgiving=True)
    assert when(game, SHIFTED, LEFT, 8) == [1, 6]
    assert when(game, SHIFTED, RIGHT, 8) == [1]
    assert (game.charge(), game.charge(), Game().charge()) == (True, False, False)
    assert when(game, SHIFTED, RIGHT, 8) == [1, 6]


def test_a_turn_that_lifts_a_resting_piece_gets_a_whole_row_s_time():
    def falls_after(waited, forgiving):
        game = Game(level=9, pieces="T", forgiving=forgiving)  # A row takes 11 ticks.
        game.tick(CW)
        rest(game)
        when(game, 0, 0, waited)
        assert game.tick(CW) & TURNED
        return until(game, FELL | LOCKED)

    assert {falls_after(waited, True) for waited in range(9)} == {11}
    assert falls_after(8, False) == 2


def test_undo_forgets_a_waiting_tap_and_keeps_the_handling():
    game, ticks = clearing("standard", mode="practice", hard_drop=True)
    when(game, 0, 0, ticks - 3)
    game.tick(LEFT | DOWN)
    game.undo()
    assert not game.tick(DOWN) & PUSHED
    assert game.tick(UP) & DROPPED
    until(game, ENTERED)
    assert left(game) == 3


def test_hard_drop_earns_nothing_and_leaves_up_any_job_that_it_has():
    def up(rules, hard_drop=True):
        game = Game(rules, pieces="T", hard_drop=hard_drop)
        return game.state.up_drops, game.tick(UP) & ACTS, game.score

    assert up("standard") == up(Rules("own", drop_points=5)) == (True, DROPPED, 0)
    assert up("standard", False) == (False, 0, 0)
    assert (up("scratch"), up("modern")) == ((False, TURNED, 0), (True, DROPPED, 38))


@pytest.mark.parametrize("name", ["forgiving", "hard_drop"])
def test_each_must_be_true_or_false(name):
    with pytest.raises(ValueError, match=f"^{name} must be True or False, not 1"):
        Game(**{name: 1})


@pytest.mark.parametrize("rules", ["standard", "modern"])
def test_the_bot_plays_such_a_game(rules):
    game = Game(rules, level=9, forgiving=True, hard_drop=True)
    bot = Bot(game)
    for _ in range(3000):
        game.tick(bot.keys())
    assert game.lines > 9 and not game.over


def test_the_settings_turn_them_on(tmp_path):
    def given(rules):
        arguments = settings.game_arguments(rule_set(rules), "marathon")
        return arguments["forgiving"], arguments["hard_drop"]

    settings = Settings(Store(str(tmp_path)))
    assert [given(rules) for rules in ("standard", "modern", "classic")] == [(1, 1), (1, 0), (0, 0)]
    settings.hard_drop, settings.buffered = False, "on"
    assert given("standard") == given("classic") == (True, False)


def test_space_drops_under_standard(keys_seen):
    def moves():
        tap("space")
        yield

    assert keys_seen(moves(), "standard") == [UP]


def test_a_direction_held_through_the_count_is_charged_and_replays_alike(sit, tmp_path):
    def player():
        yield from start_game()
        game = sit.app.screen.game
        for _ in range(2):
            tap("p")
            yield from wait(30)
        press("left")
        ticks = game.ticks
        while game.ticks < ticks + 11:
            yield
        games.append(game)

    games = []
    sit(player())
    play("--rules", "standard", "--save-replay", tmp_path / "r.json")
    assert games[0].state.falling.x == 0
    assert replay_file.load(tmp_path / "r.json").result().snapshot() == games[0].snapshot()


def test_the_samples_go_on_as_they_did():
    game = Game.restore(json.loads((DATA / "snapshot-v2.json").read_text()))
    assert when(game, TURNED, 0, 5) == [3]
    for keys in mashing(Chance(1), 100):
        game.tick(keys)
    assert (game.score, game.placed, game.rows()[-1]) == (69, 5, "....T.....")
    game = replay_file.load(DATA / "replay-v3.json").result()
    assert (game.score, game.rows()[-2:]) == (0, ["JJJ...LLL.", "..J...L..."])
