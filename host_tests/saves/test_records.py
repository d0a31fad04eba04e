"""The settings and the stick's calibration."""

import json
import shutil
from pathlib import Path

import pytest

from blocfall.saves.settings import Calibration, Settings
from blocfall.saves.store import Store
from blocfall.session.setup import chosen
from support.handheld import read_save, write_save

DATA = Path(__file__).parents[1] / "data"


def sample(record, version=None):
    version = version or record.VERSION
    fields = json.loads((DATA / f"{record.FILE}-v{version}.json").read_text())
    assert fields.pop("version") == version
    if fields.pop("repeat", None) == "fast":
        fields |= {"das": 8, "arr": 2}
    return fields


def loaded(record, flash, **defaults):
    opened = record(Store(str(flash / "saves")), **defaults)
    opened.load()
    return opened


def values(record, flash, names, **defaults):
    opened = loaded(record, flash, **defaults)
    return {name: getattr(opened, name) for name in names}


@pytest.mark.parametrize(
    ("record", "version"), [(Settings, 1), (Settings, 2), (Settings, 3), (Calibration, 1)]
)
def test_a_file_of_each_version_opens_whole(tmp_path, record, version):
    fields = sample(record, version)
    defaults = values(record, tmp_path, fields)
    assert all(defaults[name] != value for name, value in fields.items())
    (tmp_path / "saves").mkdir()
    shutil.copy(DATA / f"{record.FILE}-v{version}.json", tmp_path / "saves" / f"{record.FILE}.json")
    assert values(record, tmp_path, fields) == fields


@pytest.mark.parametrize(
    ("record", "name", "bad_values"),
    [
        (Settings, "rules", ["../none", "", 1]),
        (Settings, "mode", ["digs", 0]),
        (Settings, "level", [-1, 100, "7", 7.5, True]),
        (Settings, "start_rows", [-1, 11, None]),
        (Settings, "initials", ["AB", "ABCD", "a c", "ÅÄÖ", 123, ["A", "B", "C"]]),
        (Settings, "sound", [0, "off", None]),
        (Settings, "volume", [0, 6, "3", 3.0, True]),
        (Settings, "ghost", [False, "maybe"]),
        (Settings, "das", [0, 31, "8", 8.0]),
        (Settings, "arr", [-1, 11, False]),
        (Settings, "rotation", [45, 360, False, "90", 180.0]),
        (Calibration, "swap", [1, "yes"]),
        (Calibration, "centre_x", [14, 86, 32768]),
        (Calibration, "left", [11, 101, -40]),
    ],
)
def test_a_bad_value_falls_back_alone(tmp_path, record, name, bad_values):
    fields = sample(record)
    default = values(record, tmp_path, [name])
    for bad in [*bad_values, [], {}]:
        write_save(tmp_path, record.FILE, **fields | {name: bad})
        assert values(record, tmp_path, fields) == fields | default, bad


def test_a_name_that_is_no_setting_is_ignored(tmp_path):
    write_save(tmp_path, "settings", save=False, music=False)
    settings = loaded(Settings, tmp_path)
    assert settings.music is False
    assert settings.save()


def test_what_the_player_never_chose_follows_the_board_file(tmp_path):
    settings = loaded(Settings, tmp_path, rules="calc", rotation=0)
    settings.rotation = 90
    settings.save()
    assert read_save(tmp_path, "settings") == {"version": 3, "rotation": 90}
    later = values(Settings, tmp_path, ["rules", "rotation"], rules="pic", rotation=180)
    assert later == {"rules": "pic", "rotation": 90}


def test_a_level_from_another_rule_set_is_brought_within_this_one(tmp_path):
    write_save(tmp_path, "settings", rules="trs80", level=20)
    assert chosen(loaded(Settings, tmp_path), 1).game().level == 10
