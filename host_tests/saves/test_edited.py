"""Saves that a person has edited: what a board makes of them, and what a computer converts."""

import json
import subprocess

import pytest

from blocfall.saves.settings import Settings
from blocfall.saves.store import Store
from blocfall_tools import paths
from blocfall_tools.config.saves import convert
from lab.soak.saves import full_tables, old_file
from support.handheld import Handheld, read_save, write_save

FAULTS = {
    b'{"version": 1, "mode": dig}': "is bad JSON",
    b"{'version': 1}": "is bad JSON",
    b'{"version": 1 // mine\n}': "is bad JSON",
    b'{"a": ' + b"[" * 5000: "is bad JSON",
    b"\xff" * 64: "is bad JSON",
    b"": "is bad JSON",
    b"[1]": "is not a JSON object",
    b" " * 20_000: "is too big",
    b'{"version": true}': "has no version as a whole number",
    b'{"version": 99}': "needs a newer Blocfall",
}
ONLY_MICROPYTHON_TAKES = [
    b'{1: 1, "version": 1}',
    b'{[1]: 1, "version": 1}',
    b'{"version": 1, "a"}',
]
LOAD_ALL = """
import sys
sys.path.insert(0, sys.argv[1])
from blocfall.saves.settings import Settings
from blocfall.saves.store import Store
for folder in sys.argv[2:]:
    settings = Settings(Store(folder, log=len))
    settings.load()
    print(settings.music)
"""
DIG = '{"version": 2, "mode": "dig", "music": false}'


def settings_in(folder, content=None):
    folder.mkdir(parents=True, exist_ok=True)
    if content is not None:
        (folder / "settings.json").write_bytes(content)
    settings = Settings(Store(str(folder)))
    settings.load()
    return settings


@pytest.mark.parametrize(("content", "why"), FAULTS.items(), ids=range(len(FAULTS)))
def test_a_fault_is_named_once_and_the_file_is_kept(tmp_path, content, why):
    (notice,) = settings_in(tmp_path, content).store.notices
    assert notice.startswith(f"settings.json {why}. Kept as settings.json.unread1")
    assert (tmp_path / "settings.json.unread1").read_bytes() == content
    assert not settings_in(tmp_path).store.notices


def test_real_micropython_starts_with_the_defaults_after_each_of_them(tmp_path, micropython):
    folders = []
    for number, content in enumerate([*FAULTS, *ONLY_MICROPYTHON_TAKES]):
        folders.append(tmp_path / str(number))
        folders[-1].mkdir()
        (folders[-1] / "settings.json").write_bytes(content)
    command = [micropython, "-c", LOAD_ALL, paths.PACKAGE.parent, *folders]
    assert subprocess.check_output(command, text=True).split() == ["True"] * len(folders)


def test_settings_may_be_in_either_case(tmp_path):
    settings = settings_in(
        tmp_path, b'{"version": 1, "Mode": "Dig", "initials": "ada", "tune": "b"}'
    )
    assert (settings.mode, settings.initials, settings.tune) == ("dig", "ADA", "B")
    assert not settings.store.notices


def test_a_bad_value_is_named_on_the_serial_console_at_one_power_on_only(tmp_path):
    write_save(tmp_path, "settings", rotation=45, music=False)
    before = (tmp_path / "saves/settings.json").read_bytes()
    notice = "settings.json has a bad value for rotation. Kept as settings.json.unread1"
    for times in (1, 0):
        with Handheld(flash=tmp_path) as board:
            board.boot()
            assert board.serial.count(notice) == times
    assert read_save(tmp_path, "settings") == {"version": 3, "music": False}
    assert (tmp_path / "saves/settings.json.unread1").read_bytes() == before


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_board_sets_aside_a_file_from_notepad_and_says_what_converts_it(tmp_path, rotation):
    (tmp_path / "saves").mkdir()
    (tmp_path / "saves/settings.json").write_bytes(DIG.encode("utf-8-sig"))
    with Handheld(flash=tmp_path, ROTATION=rotation) as board:
        board.boot()
        board.settle()
        assert board.shows("settings.json is bad JSON. blocfall flash may convert it")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_computer_converts_it_before_or_after_that(encoding):
    content = DIG.encode(encoding)
    assert convert({"saves/settings.json": content}) == ({"saves/settings.json": DIG.encode()}, [])
    since = b'{"version": 2, "mode": "ultra", "sound": false}'
    changed, merged = convert({"settings.json.unread1": content, "settings.json": since})
    assert merged == ["settings.json.unread1"]
    assert json.loads(changed["settings.json"]) == json.loads(DIG) | json.loads(since)


def test_counts_are_added_and_repeated_lists_are_joined():
    aside = '{"version": 1, "bot 1": [1, 2, 3, 4]}'.encode("utf-16")
    changed, _ = convert(
        {
            "wins.json": b'{"version": 1, "bot 1": [1, 0, 2, 0], "cable": [0, 0, 0, 1]}',
            "wins.json.unread2": aside,
            "drills.json": b'{"version": 1, "solved": ["a/b"], "solved": ["a/c", "a/b"]}',
        }
    )
    assert {name: json.loads(content) for name, content in changed.items()} == {
        "wins.json": {"version": 1, "bot 1": [2, 2, 5, 4], "cable": [0, 0, 0, 1]},
        "drills.json": {"version": 1, "solved": ["a/b", "a/c"]},
    }


def test_a_short_list_of_counts_does_not_spoil_the_present_one():
    present = b'{"version": 1, "bot 1": [1, 0, 2, 0]}'
    aside = '{"version": 1, "bot 1": [5, 5]}'.encode("utf-16")
    changed, _ = convert({"wins.json": present, "wins.json.unread1": aside})
    assert changed == {"wins.json": present}


def test_scores_that_the_first_release_found_too_big_come_back():
    tables = full_tables(400)
    changed, _ = convert({"scores.json.unread1": old_file(tables)})
    assert json.loads(changed["scores.json"])["tables"] == tables


def test_plain_and_broken_files_are_left_alone():
    files = {"a.json": DIG.encode(), "b.json.unread1": DIG.encode(), "c.json": b"{,", "d": b"\xff"}
    assert convert(files) == ({}, [])
