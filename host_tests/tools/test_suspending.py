"""Leaving the window suspends the game; and the replays that are kept unasked."""

import json
import signal
from pathlib import Path

import pytest
from click.testing import CliRunner

from blocfall.core import UP
from blocfall.saves.settings import Settings
from blocfall.session.result import Result
from blocfall.session.setup import Setup, suspend
from blocfall_tools.cli import main
from blocfall_tools.config.saves import open_store
from blocfall_tools.play import window
from blocfall_tools.replay import replay_file
from blocfall_tools.replay.kept import Keeper
from blocfall_tools.replay.recording import Replay
from blocfall_tools.sim import handheld
from support.handheld import read_scores
from support.window import play, sit, start_game, tap, wait

__all__ = ["sit"]


def blocfall(*arguments):
    return CliRunner().invoke(main, arguments).output


def drop_one(sit, seen):
    tap("left", "space")
    yield from wait(5)
    seen.append(sit.app.screen.game.placed)


@pytest.fixture
def suspended(sit):
    """A game of modern, whose window was closed with one piece placed."""

    def player():
        yield from start_game()
        yield from drop_one(sit, [])

    sit(player())
    play("--rules", "modern")


@pytest.mark.parametrize("leave", [lambda: tap("q"), lambda: signal.raise_signal(signal.SIGINT)])
def test_the_next_start_returns_to_the_game_and_its_replay_is_whole(
    sit, suspended, user_folder, leave
):
    def player():
        seen.append(sit.app.screen.kind)
        tap("enter")
        yield from wait(100)
        yield from drop_one(sit, seen)
        leave()
        yield from wait(5)
        seen.append("still open")

    seen = []
    sit(player())
    assert play("--rules", "modern").output == ""
    assert seen == ["pause", 2]
    assert replay_file.load(user_folder / "replays/last.json").result().placed == 2


def test_asking_for_another_game_does_not_lose_the_suspended_one(sit, suspended):
    def player():
        seen.append(sit.app.screen.page().text)
        for place in ("enter", "n"):
            tap(place)
            yield from wait(20)
            seen.append((sit.app.screen.game.rules.name, sit.app.screen.game.placed))

    seen = []
    sit(player())
    play("--rules", "calc")
    assert "modern marathon is waiting" in seen[0]
    assert seen[1:] == [("modern", 1), ("calc", 0)]


def test_asking_for_another_game_does_not_lose_a_match_between_its_games(sit, user_folder):
    def player():
        yield from wait(5)
        seen.append(sit.app.screen.page().text)

    seen = []
    (user_folder / "saves").mkdir(parents=True, exist_ok=True)
    sample = Path(__file__).parents[1] / "data/suspended-v2.json"
    (user_folder / "saves/suspended.json").write_bytes(sample.read_bytes())
    sit(player())
    play("--mode", "sprint")
    assert "modern versus is waiting" in seen[0]


def test_a_display_that_cannot_show_the_suspended_game_says_so(sit, suspended, user_folder):
    def player():
        yield from wait(5)
        seen.append(sit.app.screen.page().text)

    seen = []
    sit(player())
    play("--board", "pico-led")
    assert "needs another display" in seen[0]
    assert (user_folder / "saves/suspended.json").exists()


def test_f2_brings_up_a_game_that_had_no_room_and_then_does_not_go_back(sit, suspended):
    def player():
        for _ in range(2):
            tap("f2")
            yield from wait(20)
            seen.append(sit.app.screen.kind)
        seen.append(sit.app.screen.page().text)

    seen = []
    sit(player())
    play("--board", "pico-led")
    assert seen == ["pause", "notice", "The other display has no room for this game"]


def test_a_game_that_another_window_has_finished_is_not_put_back(sit, suspended, user_folder):
    def player():
        (user_folder / "saves/suspended.json").unlink()
        yield

    sit(player())
    play()
    assert list(user_folder.glob("saves/suspended*")) == []


def test_a_game_that_another_window_suspends_meanwhile_is_kept_too(sit, user_folder):
    def player():
        yield from start_game()
        theirs = Setup("calc")
        suspend(open_store(), theirs, theirs.game())
        yield from drop_one(sit, [])

    def later():
        for _ in range(2):
            yield from wait(60)
            seen.append(sit.app.screen.game.rules.name)
            tap("up", "enter")  # quit

    seen = []
    for each, options in ((player, ("--rules", "modern")), (later, ())):
        sit(each())
        play(*options)
    assert seen == ["calc", "modern"]


def test_a_game_whose_start_is_lost_goes_on_with_no_replay(sit, suspended, user_folder):
    def player():
        yield
        seen.append(sit.app.screen.game.placed)

    seen = []
    replay_file.save(Replay("modern"), user_folder / "replays/suspended.json")
    sit(player())
    assert "has no replay" in play().output
    assert seen == [1]


def test_a_game_that_cannot_be_suspended_is_said_to_be_so(sit, user_folder):
    user_folder.write_text("a file, where the folder should be")
    sit(start_game())
    assert "Not saved" in play().output


def test_the_last_and_the_best_games_are_kept_listed_and_watched_by_name(monkeypatch):
    assert "no replays yet" in blocfall("replay")
    keeper, scores = Keeper(), []
    for seed in (1, 2, 3, 4):
        game = keeper(Setup("modern", seed=seed))
        while not game.over:
            game.tick(UP * (game.ticks % 2))
        Result(game).record(Settings(open_store()))
        scores.append(game.score)
    keeper.keep()
    assert scores[-1] < max(scores)
    listed = blocfall("replay").splitlines()
    assert listed[:4:2] == ["last", "best-modern-marathon"]
    assert f"score {scores[-1]}," in listed[1]
    monkeypatch.setattr(window, "has_display", lambda: False)
    assert f"score {max(scores)}," in blocfall("replay", "best-modern-marathon")


def test_an_undo_is_seen_in_a_replay():
    def last_picture(*steps):
        with handheld.switched_on("pico") as board:
            replay = Replay("modern", "practice", steps=steps)
            player = replay.start()[1]
            return list(handheld.watch(board, player.round(), "", lambda: player.finished))[-1]

    assert last_picture((1, UP), (20, 0), "undo", (20, 0)) == last_picture((20, 0))


def test_play_converts_saves_from_notepad_and_moves_old_scores(sit, user_folder):
    tables = {"modern/dig": [["ADA", 500, 5, 1, 600]]}
    (user_folder / "saves").mkdir(parents=True)
    for name, fields in (("settings", {"mode": "dig"}), ("scores", {"tables": tables})):
        text = json.dumps({"version": 1} | fields, indent=2).replace("\n", "\r\n")
        (user_folder / f"saves/{name}.json").write_bytes(text.encode("utf-16"))

    def player():
        yield from start_game()
        modes.append(sit.app.screen.game.mode)

    modes = []
    sit(player())
    play()
    assert (modes, read_scores(user_folder)) == (["dig"], tables)
