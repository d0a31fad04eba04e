"""`blocfall scores`."""

import json
from pathlib import Path
from unittest.mock import ANY

import pytest

from blocfall_tools.device import score_file

SAMPLE = Path(__file__).parents[2] / "data" / "scores-backup-v1.json"
ON_BOARD = "saves/scores.json"
MIGRATED = "saves/scores-standard.json"
ENTRY = ["ZED", 1200, 4, 1, 3690]


def scores_of(*entries, name="standard/marathon", version=1):
    return json.dumps({"version": version, "tables": {name: entries}}).encode()


def test_scores_are_shown_and_backed_up_and_the_game_starts_again(plug, blocfall, game, tmp_path):
    board = plug(game | {ON_BOARD: SAMPLE.read_bytes()})
    output = blocfall("scores", "--backup", tmp_path / "backup.json")
    assert output.splitlines()[:2] == [
        "modern/sprint           score  lines  level       time",
        "  1. KIM               18,400     40      5    1:41.50",
    ]
    assert json.loads((tmp_path / "backup.json").read_text()) == json.loads(SAMPLE.read_text())
    board.start_a_game()


def test_a_restore_saves_the_present_scores_and_gives_the_game_the_backups(
    plug, blocfall, tmp_path, user_folder
):
    board = plug({ON_BOARD: scores_of(ENTRY), "saves/stick.json": b"{}"})
    output = blocfall("scores", "--restore", SAMPLE)
    (copy,) = (user_folder / "backups").iterdir()
    assert str(copy) in output
    assert copy.read_bytes() == scores_of(ENTRY)

    assert board.files() == {"saves/stick.json": b"{}", ON_BOARD: ANY}
    assert json.loads(board.files()[ON_BOARD]) == json.loads(SAMPLE.read_text())


def test_the_files_of_every_rule_set_are_backed_up_as_one_and_all_replaced(
    plug, blocfall, game, tmp_path
):
    files = {
        f"saves/scores-{rules}.json": scores_of(ENTRY, name=f"{rules}/dig", version=2)
        for rules in ("calc", "pic")
    }
    board = plug(game | files)
    blocfall("scores", "--backup", tmp_path / "backup.json")
    backup = json.loads((tmp_path / "backup.json").read_text())
    assert backup == {"version": 1, "tables": {"calc/dig": [ENTRY], "pic/dig": [ENTRY]}}
    blocfall("scores", "--restore", SAMPLE)
    board.start_a_game()
    assert blocfall("scores").splitlines()[0].startswith("modern/sprint")
    assert not files.keys() & board.files().keys()


def test_flash_converts_a_save_that_the_board_has_set_aside(plug, blocfall, game, user_folder):
    edited = scores_of(ENTRY).decode().encode("utf-16")
    board = plug(game | {ON_BOARD + ".unread1": edited})
    assert "Converting saves/scores.json" in blocfall("flash")
    board.start_a_game()
    assert "ZED" in blocfall("scores")
    assert ON_BOARD + ".unread1" not in board.files()
    assert edited in [copy.read_bytes() for copy in (user_folder / "backups").iterdir()]


def test_a_new_board_has_no_scores(plug, blocfall):
    plug()
    assert "no scores" in blocfall("scores")


def test_an_earlier_backup_is_refused_before_the_board_is_touched(plug, blocfall, tmp_path):
    board = plug()
    (tmp_path / "backup.json").write_bytes(scores_of(ENTRY))
    output = blocfall("scores", "--backup", tmp_path / "backup.json", fails=True)
    assert "already there; give another name" in output
    assert b"raw REPL" not in board.console
    assert (tmp_path / "backup.json").read_bytes() == scores_of(ENTRY)


def test_a_boards_unreadable_file_is_saved_as_it_is(plug, blocfall, user_folder):
    plug({ON_BOARD: scores_of(ENTRY, version=3)})
    assert "needs a newer Blocfall" in blocfall("scores", fails=True)
    (copy,) = (user_folder / "backups").iterdir()
    assert copy.read_bytes() == scores_of(ENTRY, version=3)


def test_a_restore_that_cannot_save_the_present_scores_only_restarts_the_game(
    plug, blocfall, game, user_folder
):
    user_folder.write_text("a file, where the folder should be")
    board = plug(game | {MIGRATED: scores_of(ENTRY)})
    assert "cannot save the board's" in blocfall("scores", "--restore", SAMPLE, fails=True)
    assert board.files()[MIGRATED] == scores_of(ENTRY)
    board.start_a_game()


@pytest.mark.parametrize("options", [[], ["--restore", SAMPLE]], ids=["show", "restore"])
def test_a_file_damaged_on_its_way_from_the_board_is_not_trusted(options, plug, blocfall, game):
    board = plug(game | {MIGRATED: scores_of(ENTRY), MIGRATED[:-1] + "x": scores_of()})
    read = f"read('{MIGRATED}".encode()
    board.wire = lambda data: data.replace(read, read[:-1] + b"x")
    assert "answer arrived damaged" in blocfall("scores", *options, fails=True)
    board.start_a_game()


def test_a_boards_bad_entry_is_left_out_so_that_its_backup_can_be_restored():
    tables = score_file.decode(scores_of(["ZED", -1], ENTRY), strict=False)
    assert score_file.decode(score_file.encode(tables), strict=True) == {
        "standard/marathon": [ENTRY]
    }


BAD_BACKUPS = {
    "cut short": (scores_of(ENTRY)[:-5], "is not JSON at line 1"),
    "a comma": (scores_of(ENTRY)[:-1] + b"\n,}", "is not JSON at line 2"),
    "a picture": (b"\x89PNG\r\n\x1a\n", "is not text"),
    "deeply nested": (b"[" * 30_000, "too many brackets"),
    "huge": (scores_of(ENTRY) + b" " * 1_000_000, "too big"),
    "a list": (b"[]", "not a JSON object"),
    "settings": (b'{"version": 1, "ghost": true}', "not a Blocfall score file"),
    "newer": (scores_of(ENTRY, version=3), "needs a newer Blocfall"),
    "a negative score": (scores_of(["ZED", -1, 0, 0, 0]), "standard/marathon entry 1: bad score"),
    "six places": (scores_of(*[ENTRY] * 6), "standard/marathon has over 5 entries"),
    "no mode": (scores_of(ENTRY, name="standard"), 'a bad table, "standard"'),
}


@pytest.mark.parametrize(("content", "reason"), BAD_BACKUPS.values(), ids=BAD_BACKUPS)
def test_a_bad_backup_is_refused_before_the_board_is_touched(
    content, reason, plug, blocfall, tmp_path
):
    board = plug()
    (tmp_path / "bad.json").write_bytes(content)
    assert reason in blocfall("scores", "--restore", tmp_path / "bad.json", fails=True)
    assert b"raw REPL" not in board.console


def test_a_missing_backup(blocfall, tmp_path):
    assert "cannot restore" in blocfall("scores", "--restore", tmp_path / "absent", fails=True)


def test_backup_and_restore_at_once(blocfall, tmp_path):
    output = blocfall("scores", "--restore", SAMPLE, "--backup", tmp_path / "new", fails=True)
    assert "not both" in output


def test_a_restore_can_be_undone_with_one_file(plug, blocfall, game):
    files = {
        f"saves/scores-{rules}.json": scores_of(ENTRY, name=f"{rules}/dig", version=2)
        for rules in ("calc", "pic")
    }
    plug(game | files)
    before = blocfall("scores")
    undo = (
        blocfall("scores", "--restore", SAMPLE).split("To undo this, restore ")[1].splitlines()[0]
    )
    blocfall("scores", "--restore", undo)
    assert blocfall("scores") == before


def test_a_backup_says_what_it_leaves_out(plug, blocfall, game):
    plug(game | {"saves/scores-nes.json.unread1": b"{"})
    assert "saves/scores-nes.json.unread1 has been set aside" in blocfall("scores")
