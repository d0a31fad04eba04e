import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from blocfall.core import rule_set
from blocfall.drivers.storage import Store
from blocfall.saves.scores import Scores
from support.handheld import read_save, write_save

SAMPLE = Path(__file__).parents[1] / "data" / "scores-v1.json"
GOOD = ["ADA", 500, 5, 1, 600]


@pytest.fixture
def scores(tmp_path):
    """Opens the file afresh, as a power cycle would."""
    return lambda: Scores(Store(str(tmp_path / "saves")))


def game(score, mode="marathon", rules="standard", ticks=600, won=False):
    return SimpleNamespace(
        rules=rule_set(rules), mode=mode, score=score, lines=5, level=1, ticks=ticks, won=won
    )


def names(scores, mode="marathon", rules="standard"):
    return [entry[0] for entry in scores().table(rules, mode)]


def test_a_version_1_file_opens_whole(tmp_path, scores):
    (tmp_path / "saves").mkdir()
    shutil.copy(SAMPLE, tmp_path / "saves" / "scores.json")
    tables = json.loads(SAMPLE.read_text())["tables"]
    assert {key: scores().table(*key.split("/")) for key in tables} == tables


def test_the_best_five_are_kept_in_order(scores):
    for score in (3, 7, 1, 5, 2, 6, 4):
        assert scores().add(game(score), f"00{score}")
    assert names(scores) == ["007", "006", "005", "004", "003"]
    assert [scores().place(game(score)) for score in (8, 4, 3)] == [0, 4, None]


def test_a_tie_goes_to_the_older_game(scores):
    for initials in ("OLD", "NEW"):
        scores().add(game(500), initials)
        scores().add(game(500, "sprint", won=True), initials)
    assert names(scores) == names(scores, "sprint") == ["OLD", "NEW"]


def test_a_sprint_is_ranked_by_time_and_must_be_finished(scores):
    scores().add(game(9000, "sprint", ticks=7000, won=True), "BIG")
    scores().add(game(100, "sprint", ticks=6999, won=True), "ZIP")
    scores().add(game(9999, "sprint", ticks=50), "OUT")
    assert names(scores, "sprint") == ["ZIP", "BIG"]


def test_no_points_earn_no_place(tmp_path, scores):
    assert scores().add(game(0), "NIL")
    assert not (tmp_path / "saves").exists()


def test_each_rule_set_and_mode_has_its_own_table(tmp_path, scores):
    write_save(tmp_path, "scores", tables={"future/marathon": [GOOD]})
    scores().add(game(500, "ultra"), "ADA")
    scores().add(game(500, rules="calc"), "ADA")
    assert read_save(tmp_path, "scores")["tables"] == {
        key: [GOOD] for key in ("future/marathon", "standard/ultra", "calc/marathon")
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
def test_a_bad_entry_is_left_out_alone(tmp_path, scores, bad):
    write_save(tmp_path, "scores", tables={"standard/marathon": [bad, GOOD]})
    assert scores().table("standard", "marathon") == [GOOD]


def test_tables_that_make_no_sense_are_kept_aside(tmp_path, scores):
    write_save(tmp_path, "scores", tables=[GOOD])
    before = (tmp_path / "saves" / "scores.json").read_text()
    assert scores().add(game(500), "NEW")
    assert names(scores) == ["NEW"]
    assert (tmp_path / "saves" / "scores.json.unread1").read_text() == before
