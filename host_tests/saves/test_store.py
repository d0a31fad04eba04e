"""Versions, failed saves, and several programs on one folder."""

import errno
import io
import json
import os
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from blocfall.core import Rules
from blocfall.drivers import storage
from blocfall.saves.scores import Scores, key
from blocfall.saves.settings import Settings
from blocfall_tools.config import saves
from blocfall_tools.config.saves import open_store
from support.errands import earn_a_score
from support.handheld import Handheld


def game(score, rules="standard"):
    rules = Rules(rules)
    return SimpleNamespace(rules=rules, mode="marathon", score=score, lines=5, level=1, ticks=9)


def table(rules="standard"):
    return [entry[:2] for entry in Scores(open_store()).table(key(Rules(rules)), "marathon")]


def raising(error):
    def fail(*_):
        raise error

    return fail


def test_an_older_version_loads_and_says_which_it_is():
    store = open_store()
    assert store.save("game", 2, {"a": 1})
    assert (store.load("game", 3), store.version) == ({"a": 1}, 2)
    assert store.save("game", 3, {"a": 1})
    assert (store.load("game", 3), store.version) == ({"a": 1}, 3)
    assert store.remove("game")
    assert store.remove("game")
    assert (store.load("game", 3), store.version, store.notices) == ({}, 0, [])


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
    monkeypatch.setattr(storage.os, "rename", raising(OSError(errno.EACCES, "")))
    assert store.load("game", 1) == {}
    assert not store.save("game", 1, {"a": 2})
    assert store.notices == ["game.json line 1: a comma too many"]
    assert (user_folder / "saves/game.json").read_text() == "{,}"


@pytest.mark.parametrize("step", ["load", "dump"])
def test_running_out_of_memory_is_raised_and_loses_nothing(step, user_folder, monkeypatch):
    scores = Scores(open_store())
    scores.add(game(1), "OLD")
    with monkeypatch.context() as patch:
        patch.setattr(json, step, raising(MemoryError))
        with pytest.raises(MemoryError):
            scores.add(game(2), "NEW")
    assert os.listdir(user_folder / "saves") == ["scores.json"]
    assert table() == [["OLD", 1]]
    assert scores.table("standard", "marathon")[-1][0] == "OLD"


def test_signing_keeps_another_games_score_and_finds_its_own():
    first, second = Scores(open_store()), Scores(open_store())
    first.add(game(100), "AAA")
    second.add(game(200), "AAA")
    assert first.rename(game(100), 0, "ADA")
    assert table() == [["AAA", 200], ["ADA", 100]]
    assert first.latest == 1


def test_signing_a_score_that_has_been_pushed_out_changes_nothing():
    first = Scores(open_store())
    first.add(game(100), "AAA")
    for _ in range(5):
        Scores(open_store()).add(game(200), "BOB")
    assert first.rename(game(100), 0, "ADA")
    assert table() == [["BOB", 200]] * 5


def test_two_games_keep_each_others_settings():
    Settings(open_store()).store.save("settings", 1, {"mode": "dig"})
    first, second = Settings(open_store()), Settings(open_store())
    first.mode, second.initials = "ultra", "BOB"
    assert first.save()
    assert second.save()
    assert open_store().load("settings", Settings.VERSION) == {"mode": "ultra", "initials": "BOB"}


def test_games_that_end_at_the_same_instant_all_keep_their_scores():
    names = [f"set{number}" for number in range(24)]
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lambda name: Scores(open_store()).add(game(1, name), "AAA"), names))
    assert all(map(table, names))


def test_the_window_takes_the_same_lock(user_folder, monkeypatch):
    locked, lock = [], saves.lock
    monkeypatch.setattr(saves, "lock", lambda folder: locked.append(folder) or lock(folder))
    with Handheld(flash=user_folder) as board:
        earn_a_score(board)
    assert user_folder / "saves" in locked


@pytest.mark.parametrize("length", [255, 256, 257, 512, 3000])
def test_a_long_string_as_json_wrote_it_needs_no_second_reading(length, monkeypatch):
    monkeypatch.setattr("blocfall.drivers._edited_json.parse", raising(AssertionError()))
    fields = {"state": ('{"a": "\\é\n' * length)[:length], "crc": 1}
    assert storage.read(io.BytesIO(json.dumps(fields).encode())) == fields


@pytest.mark.parametrize("at", [0, 255, 256, 699])
def test_a_long_string_that_was_edited_anywhere_is_read_again(at, monkeypatch):
    monkeypatch.setattr("blocfall.drivers._edited_json.parse", lambda file: "again")
    text = '{"state": "' + "x" * at + "\\u0078" + "x" * (699 - at) + '"}'
    assert storage.read(io.BytesIO(text.encode())) == "again"
