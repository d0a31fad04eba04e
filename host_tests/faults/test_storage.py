"""Power cuts, damaged files and a full flash."""

import itertools
import json

import pytest

from blocfall.core import MODES
from support.errands import choose_the_next_rules, earn_a_score, set_up_the_stick
from support.handheld import Handheld, read_save
from support.little_flash import LittleFlash

SAVES = {
    "scores-modern": earn_a_score,
    "settings": choose_the_next_rules,
    "stick": set_up_the_stick,
}
FULL_TABLE = [["OLD", 900 - place, 1, 1, 60] for place in range(5)]
OLD = {
    # Too long for littlefs to keep inside its folder's own block, as it does the other two.
    "scores-modern": {"tables": {f"modern/{mode}": FULL_TABLE for mode in MODES[1:]}},
    "settings": {"music": False},
    "stick": {"centre_x": 49},
}
VERSIONS = {"scores-modern": 2, "settings": 3, "stick": 1}
every_file = pytest.mark.parametrize("name", SAVES)


def used_flash():
    flash = LittleFlash()
    flash.mkdir("/saves")
    for name, fields in OLD.items():
        with flash.open(f"/saves/{name}.json", "w") as file:
            file.write(json.dumps({"version": 1} | fields))
    return flash


def saved(flash):
    """What a board that is switched on with this flash finds in it."""
    with Handheld(flash=flash) as board:
        board.frames(1)
        return {name: board.app.device.store.load(name, VERSIONS[name]) for name in SAVES}


@every_file
@pytest.mark.parametrize("make_flash", [LittleFlash, used_flash], ids=["new", "used"])
def test_a_power_cut_at_any_write_leaves_the_old_data_or_the_new(name, make_flash):
    flash = make_flash()
    old = saved(flash)
    flash.cuts.clear()
    with Handheld(flash=flash) as board:
        SAVES[name](board)
    new = saved(flash)
    assert new[name] != old[name]
    assert flash.cuts

    for image in dict.fromkeys(flash.cuts):
        after = LittleFlash(image)
        assert saved(after) in (old, new)
        with Handheld(flash=after) as board:  # and what is left over hinders no later save
            board.frames(1)
            assert board.app.device.store.save(name, VERSIONS[name], new[name])
        assert saved(after) == new


@every_file
def test_a_power_cut_at_any_write_of_a_repair_loses_nothing(name):
    flash = used_flash()
    good = saved(flash)[name]
    flawed = {"tables": good["tables"] | {"x": 1}} if "tables" in good else good | {"x": 1}
    with flash.open(f"/saves/{name}.json", "w") as file:
        file.write(json.dumps({"version": 1} | flawed))
    flash.cuts.clear()
    with Handheld(flash=flash) as board:
        board.boot()
        board.taps("cw") if "tables" not in good else SAVES[name](board)
    assert flash.cuts
    for image in dict.fromkeys(flash.cuts):
        after = saved(LittleFlash(image))[name]
        assert after.get("tables", after).items() >= good.get("tables", good).items()


UNREADABLE = {
    "empty": b"",
    "cut short": b'{"version": 1, "tables": {"mod',
    "erased": b"\xff" * 64,
    "not an object": b"[1]",
    "newer": b'{"version": 99, "rules": "calc", "tables": []}',
}


@every_file
@pytest.mark.parametrize("content", UNREADABLE.values(), ids=UNREADABLE)
def test_an_unreadable_file_is_kept_aside_and_play_goes_on(tmp_path, name, content):
    folder = tmp_path / "saves"
    folder.mkdir()
    (folder / f"{name}.json").write_bytes(content)
    (folder / f"{name}.json.unread1").write_bytes(b"from an earlier time")
    with Handheld(flash=tmp_path) as board:
        board.boot()
        if name != "scores-modern":  # which are not read until they are wanted
            board.settle()
            assert board.shows(f"notice {name}.json kept")
            board.taps("cw")
            board.settle()
        assert board.shows("standard")
        SAVES[name](board)
    assert read_save(tmp_path, name)["version"] == VERSIONS[name]
    assert (folder / f"{name}.json.unread1").read_bytes() == b"from an earlier time"
    assert (folder / f"{name}.json.unread2").read_bytes() == content


def test_scores_that_fail_to_be_read_are_kept():
    flash = used_flash()
    with Handheld(flash=flash) as board:
        board.boot()
        reads = itertools.count()

        def fail(call):
            if call == "flash.open" and board.scene == "results" and not next(reads):
                raise OSError(5)

        board.circuit.on_call = fail
        earn_a_score(board)
    with flash.open("/saves/scores-modern.json.unread1", "r") as file:
        assert json.load(file)["tables"].items() >= OLD["scores-modern"]["tables"].items()


@pytest.mark.parametrize("make_flash", [LittleFlash, used_flash], ids=["new", "used"])
def test_a_full_flash_keeps_the_old_scores_and_says_so(make_flash):
    flash = make_flash()
    flash.fill()
    old = saved(flash)
    with Handheld(flash=flash) as board:
        earn_a_score(board)
        board.frames(100)  # the results heed no key at first
        assert board.shows("not saved: flash is full")
        board.tap("new")
        assert board.scene == "play"
    assert saved(flash) == old
    assert not [name for _, _, names in flash.files.walk("/") for name in names if ".new" in name]


def test_settings_that_cannot_be_saved_last_until_power_off():
    flash = LittleFlash()
    flash.fill()
    with Handheld(flash=flash) as board:
        choose_the_next_rules(board)
        board.tap("new")
        assert board.game.rules.name != "standard"
    assert saved(flash)["settings"] == {}
