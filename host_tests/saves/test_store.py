"""Versions, failed saves, and several programs on one folder."""

import errno
import json
import os
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from blocfall.core import RULE_SETS, Rules
from blocfall.saves import scores
from blocfall.saves.settings import Settings
from blocfall_tools.config import saves
from blocfall_tools.config.saves import open_store
from blocfall_tools.sim import handheld


def game(score, rules="standard"):
    rules = Rules(rules)
    return SimpleNamespace(rules=rules, mode="marathon", score=score, lines=5, level=1, ticks=9)


def table(rules="standard"):
    return [entry[:2] for entry in scores.load_table(open_store(), Rules(rules), "marathon")]


def raising(error):
    def fail(*_):
        raise error

    return fail


def test_an_older_version_loads():
    store = open_store()
    assert store.save("game", 2, {"a": 1})
    assert (store.load("game", 3), store.found) == ({"a": 1}, True)
    assert store.save("game", 3, {"a": 1})
    assert (store.load("game", 3), store.found) == ({"a": 1}, True)
    assert store.remove("game")
    assert store.remove("game")
    assert (store.load("game", 3), store.found, store.notices) == ({}, False, [])


def test_an_owner_can_set_its_file_aside(user_folder):
    store = open_store()
    store.save("game", 1, {"a": 1})
    store.set_aside("game", "has no well")
    assert store.notices == ["game.json has no well. Kept as game.json.unread1"]
    assert os.listdir(user_folder / "saves") == ["game.json.unread1"]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (errno.ENOSPC, "the disk is full"),
        (errno.EACCES, "the saves folder is read-only"),
        (errno.EROFS, "the saves folder is read-only"),
        (errno.EIO, "storage error 5"),
    ],
)
def test_a_failed_save_names_its_cause_and_keeps_the_old_file(code, cause, monkeypatch):
    store = open_store()
    store.save("game", 1, {"a": 1})
    with monkeypatch.context() as patch:
        patch.setattr(json, "dump", raising(OSError(code, "")))
        assert not store.save("game", 1, {"a": 2})
    assert store.problem == f"Not saved: {cause}"
    assert store.load("game", 1) == {"a": 1}
    assert store.save("game", 1, {"a": 2})
    assert not store.problem


def test_a_damaged_file_that_cannot_be_moved_is_never_overwritten(user_folder, monkeypatch):
    store = open_store()
    store.save("game", 1, {"a": 1})
    (user_folder / "saves/game.json").write_text("{,}")
    monkeypatch.setattr(os, "rename", raising(OSError(errno.EACCES, "")))
    assert store.load("game", 1) == {}
    assert not store.update("game", 1, lambda old, faults: {"a": 2})
    assert store.notices == ["game.json is bad JSON"]
    assert (user_folder / "saves/game.json").read_text() == "{,}"


@pytest.mark.parametrize("step", ["loads", "dump"])
def test_running_out_of_memory_is_raised_and_loses_nothing(step, user_folder, monkeypatch):
    scores.add(open_store(), game(1), "OLD")
    with monkeypatch.context() as patch:
        patch.setattr(json, step, raising(MemoryError))
        with pytest.raises(MemoryError):
            scores.add(open_store(), game(2), "NEW")
    assert not list(user_folder.glob("saves/*unread*"))
    assert table() == [["OLD", 1]]


def test_signing_keeps_another_games_score_and_finds_its_own():
    scores.add(open_store(), game(100), "AAA")
    scores.add(open_store(), game(200), "AAA")
    assert scores.rename(open_store(), game(100), 0, "AAA", "ADA") == 1
    assert table() == [["AAA", 200], ["ADA", 100]]


def test_signing_a_score_that_has_been_pushed_out_changes_nothing():
    scores.add(open_store(), game(100), "AAA")
    for _ in range(5):
        scores.add(open_store(), game(200), "BOB")
    assert scores.rename(open_store(), game(100), 0, "AAA", "ADA") is None
    assert table() == [["BOB", 200]] * 5


def test_two_games_keep_each_others_settings():
    open_store().save("settings", 1, {"mode": "dig"})
    first, second = Settings(open_store()), Settings(open_store())
    first.load()
    second.load()
    first.mode, second.initials = "ultra", "BOB"
    assert first.save()
    assert second.save()
    assert open_store().load("settings", Settings.VERSION) == {"mode": "ultra", "initials": "BOB"}


def test_games_that_end_at_the_same_instant_all_keep_their_scores():
    def play(number):
        for rules in RULE_SETS:
            scores.add(open_store(), game(number, rules), "AAA")

    with ThreadPoolExecutor(5) as pool:
        list(pool.map(play, range(1, 6)))
    assert all(len(table(rules)) == 5 for rules in RULE_SETS)


def test_the_window_takes_the_same_lock(user_folder, monkeypatch):
    locked, lock = [], saves.lock
    monkeypatch.setattr(saves, "lock", lambda folder: locked.append(folder) or lock(folder))
    with handheld.switched_on("pico", user_folder) as board:
        board.remote.device.settings.mode = "dig"
        board.remote.suspend()
    assert locked == [user_folder]
