"""Files that a person has edited: the board, the window and the host commands must agree."""

import json
import random
import subprocess

import pytest

from blocfall.drivers.storage import Store
from blocfall.saves.scores import Scores
from blocfall.saves.settings import Settings
from blocfall_tools import paths
from blocfall_tools.device import score_file
from support.handheld import Handheld, read_save, write_save

ADA, BOB = ["ADA", 500, 5, 1, 600], ["BOB", 900, 5, 1, 600]
FAULTS = {
    b'{"version": 1,\n"music": false,\n}': "line 2: a comma too many",
    b'{"version": 1, "a": [1,, 2]}': "line 1: a comma too many",
    b'{"version": 1\n"music": false}': "line 1: a comma is missing",
    b'{"version": 1 "music": false,}': "line 1: a comma is missing",
    b'{"version": 1,\r\n"music" false}': "line 2: a colon is missing",
    b'{"version": 1,\n"mode": "dig,\n"a": 1}': 'line 2: a " is missing',
    b'{"version": 1, "mode": dig}': 'line 1: text needs " round it',
    b"{'version': 1}": 'line 1: text needs " round it',
    b"{1: 1}": 'line 1: text needs " round it',
    "{“version”: 1}".encode(): 'line 1: a curly quote; use "',
    b'{"version": 2, "music": False}': "line 1: write true, false or null",
    b'{"version": 1 // mine\n}': "line 1: JSON has no comments",
    b'{"version": 01}': "line 1: a number starts with 0",
    b'{"version": 1_0}': "line 1: not a plain number",
    b'{"version": 1, "a": "\\x"}': "line 1: a stray \\",
    b'{"version": 1, "a": "\xe9"}': "line 1: the text is not UTF-8",
    b'{"version": 1, "a": [1}': "line 1: a ] is missing",
    b'{"version": 1}\n}': "line 2: text after the end",
    b'{"version": 1,': "line 1: it ends too soon",
    b'{"a": ' + b"[" * 500: "line 1: too many brackets",
    b"\xff" * 64: "line 1: a stray character",
    b"": "is empty",
    b"[1]": "is not a JSON object",
    b'{"version": true}': "has no version as a whole number",
    b'{"version": 99}': "needs a newer Blocfall",
}
TABLE = b'"standard/marathon": [%s]'
A, B = json.dumps(ADA).encode(), json.dumps(BOB).encode()
PLAIN = b'{"version": 1, "tables": {%s}}' % (TABLE % (B + b", " + A))
SAME_SCORES = {
    "as written": PLAIN,
    "notepad": json.dumps(json.loads(PLAIN), indent=4).replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": PLAIN.decode().encode("utf-16"),
    "small initials": PLAIN.replace(b"ADA", b"ada"),
    "capitals": PLAIN.replace(b"standard/marathon", b"Standard/Marathon"),
    "out of order": b'{"version": 1, "tables": {%s}}' % (TABLE % (A + b", " + B)),
    "repeated": b'{"version": 1, "tables": {%s, %s}}' % (TABLE % A, TABLE % B),
    "pasted twice": b'{"version": 1, "tables": {%s, %s}}' % ((TABLE % (B + b", " + A),) * 2),
    "two spellings": b'{"version": 1, "tables": {%s, %s}}'
    % (TABLE.upper()[:-4] + b"[%s]" % A, TABLE % B),
    "tables twice": b'{"tables": {%s}, "version": 1, "tables": {%s}}' % (TABLE % A, TABLE % B),
}
READ_ALL = """
import json, sys
sys.path.insert(0, sys.argv[1])
from blocfall.drivers.storage import Store
from blocfall.saves.scores import Scores
for number in range(int(sys.argv[3])):
    store = Store(sys.argv[2] + "/" + str(number), log=len)
    print(json.dumps([Scores(store).table("standard", "marathon"), store.notices]))
"""


def store_with(folder, content, name="scores"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.json").write_bytes(content)
    return Store(str(folder))


@pytest.mark.parametrize(("content", "why"), FAULTS.items(), ids=FAULTS.values())
def test_a_fault_is_named_once_and_the_file_is_kept(tmp_path, content, why):
    store = store_with(tmp_path, content, "settings")
    assert Settings(store).music
    assert store.notices == [f"settings.json {why}. Kept as settings.json.unread1"]
    assert len(store.notices[0]) <= 90
    assert (tmp_path / "settings.json.unread1").read_bytes() == content
    assert not Settings(Store(str(tmp_path))).store.notices


@pytest.mark.parametrize("content", SAME_SCORES.values(), ids=SAME_SCORES)
def test_a_harmless_edit_simply_works(tmp_path, content):
    store = store_with(tmp_path, content)
    assert Scores(store).table("standard", "marathon") == [BOB, ADA]
    assert not store.notices
    assert score_file.decode(content, strict=True) == {"standard/marathon": [BOB, ADA]}


def test_real_micropython_reads_every_file_as_cpython_does(tmp_path, micropython):
    chance = random.Random(1)
    slips = []
    for _ in range(300):
        at = chance.randrange(len(PLAIN))
        typed = chance.choice([b"", *(bytes([byte]) for byte in b',:"[]{} \n\\0-.ea\0\xe9')])
        slips.append(PLAIN[:at] + typed + PLAIN[at + chance.randrange(2) :])
    contents = [*FAULTS, *SAME_SCORES.values(), *slips]
    expected = []
    for number, content in enumerate(contents):
        store_with(tmp_path / "board" / str(number), content)
        store = store_with(tmp_path / "host" / str(number), content)
        expected.append([Scores(store).table("standard", "marathon"), store.notices])
    arguments = [paths.PACKAGE.parent, tmp_path / "board", str(len(contents))]
    output = subprocess.check_output([micropython, "-c", READ_ALL, *arguments], text=True)
    assert [json.loads(line) for line in output.splitlines()] == expected


def test_settings_may_be_in_either_case(tmp_path):
    store = store_with(tmp_path, b'{"version": 1, "Mode": "Dig", "initials": "ada"}', "settings")
    settings = Settings(store)
    assert (settings.mode, settings.initials, store.notices) == ("dig", "ADA", [])


def test_a_bad_value_is_named_on_the_serial_console_at_one_power_on_only(tmp_path):
    write_save(tmp_path, "settings", rotation=45, music=False)
    before = (tmp_path / "saves/settings.json").read_bytes()
    notice = "settings.json has a bad value for rotation. Kept as settings.json.unread1"
    for times in (1, 0):
        with Handheld(flash=tmp_path) as board:
            board.boot()
            assert board.serial.count(notice) == times
    assert read_save(tmp_path, "settings") == {"version": 2, "music": False}
    assert (tmp_path / "saves/settings.json.unread1").read_bytes() == before


def test_a_bad_entry_is_named_once_and_kept(tmp_path):
    content = PLAIN.replace(b"500", b"-5")
    store = store_with(tmp_path, content)
    for _ in range(2):
        assert Scores(store).table("standard", "marathon") == [BOB]
    assert store.notices == [
        "scores.json standard/marathon entry 2: bad score. Kept as scores.json.unread1"
    ]
    assert (tmp_path / "scores.json.unread1").read_bytes() == content


def test_the_games_own_files_need_none_of_the_code_for_edited_ones(tmp_path, micropython):
    store_with(
        tmp_path / "0", (paths.BOARDS.parent / "host_tests/data/scores-v1.json").read_bytes()
    )
    script = READ_ALL + "print([name for name in sys.modules if 'edited' in name])"
    command = [micropython, "-c", script, paths.PACKAGE.parent, tmp_path, "1"]
    table, modules = subprocess.check_output(command, text=True).splitlines()
    assert ("ADA" in table, modules) == (True, "[]")
