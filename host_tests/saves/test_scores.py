import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from blocfall.core import rule_set
from blocfall.saves import scores
from blocfall.saves.store import Store
from support.handheld import read_scores, write_save

SAMPLE = Path(__file__).parents[1] / "data" / "scores-v2.json"
GOOD = ["ADA", 500, 5, 1, 600]


@pytest.fixture
def store(tmp_path):
    return Store(str(tmp_path / "saves"))


def game(score, mode="marathon", rules="standard", ticks=600, won=False):
    return SimpleNamespace(
        rules=rule_set(rules),
        mode=mode,
        score=score,
        lines=5,
        level=1,
        ticks=ticks,
        won=won,
        placed=9,
    )


def names(store, mode="marathon", rules="standard"):
    return [entry[0] for entry in scores.load_table(store, rule_set(rules), mode)]


def test_a_version_2_file_opens_whole(tmp_path, store):
    (tmp_path / "saves").mkdir()
    shutil.copy(SAMPLE, tmp_path / "saves" / "scores-modern.json")
    tables = json.loads(SAMPLE.read_text())["tables"]
    modern = rule_set("modern")
    assert {key: scores.load_table(store, modern, key.split("/")[1]) for key in tables} == tables


def test_the_best_five_are_kept_in_order(store):
    for score in (3, 7, 1, 5, 2, 6, 4):
        scores.add(store, game(score), f"00{score}")
    assert names(store) == ["007", "006", "005", "004", "003"]
    assert [scores.add(store, game(score), "AAA") for score in (3, 4, 8)] == [None, 4, 0]


def test_a_tie_goes_to_the_older_game(store):
    for initials in ("OLD", "NEW"):
        scores.add(store, game(500), initials)
        scores.add(store, game(500, "sprint", won=True), initials)
    assert names(store) == names(store, "sprint") == ["OLD", "NEW"]


def test_a_sprint_is_ranked_by_time_and_must_be_finished(store):
    scores.add(store, game(9000, "sprint", ticks=7000, won=True), "BIG")
    scores.add(store, game(100, "sprint", ticks=6999, won=True), "ZIP")
    scores.add(store, game(9999, "sprint", ticks=50), "OUT")
    assert names(store, "sprint") == ["ZIP", "BIG"]


def test_no_points_earn_no_place(tmp_path, store):
    assert scores.add(store, game(0), "NIL") is None
    assert not (tmp_path / "saves").exists()


def test_each_rule_set_and_mode_has_its_own_table(tmp_path, store):
    write_save(tmp_path, "scores-standard", tables={"standard/future": [GOOD]})
    scores.add(store, game(500, "ultra"), "ADA")
    scores.add(store, game(500, rules="calc"), "ADA")
    assert read_scores(tmp_path) == {
        key: [GOOD] for key in ("standard/future", "standard/ultra", "calc/marathon")
    }


@pytest.mark.parametrize(
    "bad",
    [
        None,
        GOOD[:4],
        ["a?a", *GOOD[1:]],
        ["ADA", 1_000_000, 5, 1, 600],
        ["ADA", "500", 5, 1, 600],
        ["ADA", 500, -1, 1, 600],
        ["ADA", 500, 5, 1, 1 << 30],
    ],
)
def test_a_bad_entry_is_left_out_alone(tmp_path, store, bad):
    write_save(tmp_path, "scores-standard", tables={"standard/marathon": [bad, GOOD]})
    assert scores.load_table(store, rule_set("standard"), "marathon") == [GOOD]


def test_tables_that_make_no_sense_are_kept_aside(tmp_path, store):
    write_save(tmp_path, "scores-standard", tables=[GOOD])
    before = (tmp_path / "saves" / "scores-standard.json").read_text()
    assert scores.add(store, game(500), "NEW") == 0
    assert names(store) == ["NEW"]
    assert (tmp_path / "saves" / "scores-standard.json.unread1").read_text() == before
