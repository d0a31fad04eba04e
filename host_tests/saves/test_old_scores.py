"""The one score file of version 1 becomes a file for each rule set."""

import json
import random
import subprocess
from pathlib import Path

import pytest

from blocfall.saves.old_scores import migrate
from blocfall.saves.store import Store
from blocfall_tools import paths
from lab.soak.saves import full_tables, old_file
from support import little_flash
from support.errands import earn_a_score
from support.handheld import Handheld, read_scores
from support.little_flash import LittleFlash

SAMPLE = (Path(__file__).parents[1] / "data" / "scores-v1.json").read_bytes()
ADA, BOB = ["ADA", 500, 5, 1, 600], ["BOB", 900, 5, 1, 600]
TABLE = b'"standard/marathon": [%s]'
A, B = json.dumps(ADA).encode(), json.dumps(BOB).encode()
PLAIN = b'{"version": 1, "tables": {%s}}' % (TABLE % (B + b", " + A))
SAME_SCORES = {
    "as written": PLAIN,
    "notepad": json.dumps(json.loads(PLAIN), indent=4).replace("\n", "\r\n").encode("utf-8-sig"),
    "small initials": PLAIN.replace(b"ADA", b"ada"),
    "capitals": PLAIN.replace(b"standard/marathon", b"Standard/Marathon"),
    "out of order": b'{"version": 1, "tables": {%s}}' % (TABLE % (A + b", " + B)),
    "repeated": b'{"version": 1, "tables": {%s, %s}}' % (TABLE % A, TABLE % B),
    "pasted twice": b'{"version": 1, "tables": {%s, %s}}' % ((TABLE % (B + b", " + A),) * 2),
    "tables twice": b'{"tables": {%s}, "version": 1, "tables": {%s}}' % (TABLE % A, TABLE % B),
}
ON_MICROPYTHON = """
import sys
sys.path.insert(0, sys.argv[1])
from blocfall.saves.old_scores import migrate
from blocfall.saves.store import Store
for folder in sys.argv[2:]:
    list(migrate(Store(folder + "/saves", log=len)))
"""


def put(flash, content):
    (flash / "saves").mkdir(parents=True, exist_ok=True)
    (flash / "saves/scores.json").write_bytes(content)
    return flash


def migrated(flash, content):
    store = Store(str(put(flash, content) / "saves"))
    list(migrate(store))
    return store


@pytest.mark.parametrize("content", [SAMPLE, old_file(full_tables(400)), old_file({})], ids=len)
def test_a_board_moves_every_table_as_it_starts_and_says_nothing(tmp_path, content):
    with Handheld(flash=put(tmp_path, content)) as board:
        board.boot()
        board.settle()
        assert board.scene == "title"
    assert read_scores(tmp_path) == json.loads(content)["tables"]
    assert not list(tmp_path.glob("saves/scores.json*"))
    assert max((file.stat().st_size for file in tmp_path.glob("saves/*")), default=0) < 2000


def test_a_new_score_rewrites_only_its_own_rule_sets_file(tmp_path):
    tables = full_tables(110)
    del tables["modern/marathon"]
    with Handheld(flash=put(tmp_path, old_file(tables))) as board:
        board.boot()
        board.settle()
        board.flash_writes.clear()
        earn_a_score(board)
        written = {write.path for write in board.flash_writes if write.action == "rename"}
    assert written == {"/saves/scores-modern.json", "/saves/totals.json"}
    assert read_scores(tmp_path).items() > tables.items()


@pytest.mark.parametrize("content", SAME_SCORES.values(), ids=SAME_SCORES)
def test_a_harmless_edit_simply_works(tmp_path, content):
    assert not migrated(tmp_path, content).notices
    assert read_scores(tmp_path) == {"standard/marathon": [BOB, ADA]}


@pytest.mark.parametrize(
    ("good", "bad", "column"), [(b"500", b"-5", "score"), (b"ADA", b"A:B", "initials")]
)
def test_a_bad_entry_is_named_and_the_file_is_kept(tmp_path, good, bad, column):
    content = PLAIN.replace(good, bad)
    assert migrated(tmp_path, content).notices == [
        f"scores.json standard/marathon entry 2: bad {column}. Kept as scores.json.unread1"
    ]
    assert read_scores(tmp_path) == {"standard/marathon": [BOB]}
    assert (tmp_path / "saves/scores.json.unread1").read_bytes() == content


def test_no_slip_of_the_hand_loses_a_score_on_real_micropython(tmp_path, micropython):
    """Either both entries are moved, or the file is kept."""
    chance, flashes = random.Random(1), {}
    for number in range(300):
        at = chance.randrange(len(PLAIN))
        typed = chance.choice([b"", *(bytes([byte]) for byte in b',:"[]{} \n\\.\0\xe9')])
        slip = PLAIN[:at] + typed + PLAIN[at + bool(typed) * chance.randrange(2) :]
        flashes[put(tmp_path / str(number), slip)] = slip
    subprocess.run([micropython, "-c", ON_MICROPYTHON, paths.PACKAGE.parent, *flashes], check=True)
    for flash, slip in flashes.items():
        kept = [file.read_bytes() for file in flash.glob("saves/scores.json*")]
        moved = [entry[0] for table in read_scores(flash).values() for entry in table]
        assert kept == [slip] or (sorted(moved), kept) == (["ADA", "BOB"], []), slip


def tables_in(flash):
    with Handheld(flash=flash) as board:
        board.boot()
        board.settle()
        assert board.scene == "title"
        names = [name[:-5] for name in flash.listdir("/saves") if name.endswith(".json")]
        return {k: v for n in names for k, v in board.device.store.load(n, 2)["tables"].items()}


def test_a_power_cut_at_any_write_loses_no_table(monkeypatch):
    monkeypatch.setattr(little_flash, "_BLOCKS", 16)
    tables, flash = full_tables(16), LittleFlash()
    flash.mkdir("/saves")
    with flash.open("/saves/scores.json", "wb") as file:
        file.write(old_file(tables))
    flash.cuts.clear()
    assert tables_in(flash) == tables
    assert len(flash.cuts) > 20
    for image in dict.fromkeys(flash.cuts):
        assert tables_in(LittleFlash(image)) == tables


def test_a_full_flash_keeps_the_old_file_and_says_so():
    flash = LittleFlash()
    flash.mkdir("/saves")
    with flash.open("/saves/scores.json", "wb") as file:
        file.write(old_file(full_tables(7)))
    flash.fill()
    with Handheld(flash=flash) as board:
        board.boot()
        board.settle()
        assert board.shows("flash is full")
    assert flash.listdir("/saves") == ["scores.json"]
