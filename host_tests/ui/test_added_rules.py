"""Rule sets that have been added to the handheld's flash."""

import json
import random

import pytest

from blocfall.core import RULE_SETS
from blocfall_tools.device import score_file
from support.handheld import DPAD, Handheld, read_save, read_scores, well_of, write_save
from support.linked import Linked
from support.random_rules import FIELD_NAMES, any_definition

NARROW = {"like": "modern", "width": 8, "about": "A narrow well"}


def add(flash, name="narrow", content=None, **fields):
    (flash / "own/rules").mkdir(parents=True, exist_ok=True)
    content = content or json.dumps({"version": 1} | NARROW | fields).encode()
    (flash / f"own/rules/{name}.json").write_bytes(content)


def switched_on(flash, name="pico", **settings):
    board = Handheld(name, flash=flash, **(DPAD if name == "pico" else {}) | settings)
    board.boot()
    board.wait_for_screen()
    return board


def notices(board):
    told = []
    while board.scene == "notice":
        told.append(board.page.text)
        board.taps("cw")
    return told


def lose(board):
    while board.scene == "play":
        board.tap("up", frames=4)
    board.until(lambda: not board.app.screen.live)


def best_scores(flash):
    with switched_on(flash, RULES="narrow") as board:
        board.app.follow(board.module("blocfall.screens.scores").HighScores(board.device, None))
        board.wait_for_screen()
        return [row[1] for row in board.page.rows]


def test_a_board_with_none_does_not_load_the_code_for_them(tmp_path):
    with switched_on(tmp_path) as board:
        board.start_game()
        assert not {"blocfall.saves.added_rules", "blocfall.core._rule_check"} & {
            *board.sandbox.modules
        }


def test_it_is_chosen_on_the_title_shown_in_the_menu_and_played(tmp_path):
    add(tmp_path)
    with switched_on(tmp_path) as board:
        board.taps("left")
        board.open("rules")
        board.settle()
        assert board.shows("narrow well")
        game = board.start_game()
        assert (game.rules.name, game.rules.width) == ("narrow", 8)
        board.settle()
        assert board.well() == well_of(game)
    assert read_save(tmp_path, "settings")["rules"] == "narrow"


def test_a_changed_rule_set_neither_mixes_with_its_scores_nor_loses_them(tmp_path):
    def earn(**fields):
        add(tmp_path, **fields)
        assert best_scores(tmp_path) == []
        with switched_on(tmp_path, RULES="narrow") as board:
            board.start_game()
            lose(board)
            return [str(board.game.score)]

    first, second = earn(), earn(drop_points=9)
    assert first != second == best_scores(tmp_path)
    add(tmp_path, about="Reworded", height=20)  # which is what it was
    assert best_scores(tmp_path) == first
    tables = read_scores(tmp_path)
    assert len(tables) == 2 and score_file.decode(score_file.encode(tables), strict=True) == tables


@pytest.mark.parametrize(
    "content, told",
    [
        (b'{"version": 1, "wid', "is damaged"),
        (b'{"version": 1, "width": 99}', "is damaged"),
        (b'{"version": 1, "name": "modern"}', "is damaged"),
        (b"\xff\xfe\x00", "is damaged"),
        (b"[" * 4000, "is damaged"),
        (b'{"version": 1}' + b" " * 5000, "is damaged"),
        (b'{"version": 2}', "needs a newer Blocfall"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_damaged_one_is_skipped_even_if_the_board_file_names_it(tmp_path, content, told):
    add(tmp_path, "good")
    add(tmp_path, content=content)
    with switched_on(tmp_path, RULES="narrow", LEVEL=50) as board:
        (notice,) = notices(board)
        assert notice.startswith(f"The rule set narrow {told}")
        assert board.device.catalogue.names == [*RULE_SETS, "good"]
        assert board.start_game().rules.name == "standard"
    add(tmp_path)
    with switched_on(tmp_path, RULES="narrow") as board:
        assert board.start_game().rules.name == "narrow"


def test_a_file_with_a_bad_name_is_skipped(tmp_path):
    for name in ("modern", "Wide", "é" * 60, "._litter"):
        add(tmp_path, name)
    with switched_on(tmp_path) as board:
        assert ["name that is not allowed" in each for each in notices(board)] == [True] * 3
        assert board.device.catalogue.names == list(RULE_SETS)


def test_one_that_was_removed_is_missed_once_and_the_other_settings_stay(tmp_path):
    write_save(tmp_path, "settings", rules="narrow", initials="ADA")
    for expected in (["The rule set narrow is no longer here"], []):
        with switched_on(tmp_path, RULES="calc") as board:
            assert notices(board) == expected
            assert (board.device.settings.rules, board.device.settings.initials) == ("calc", "ADA")


def test_one_that_goes_while_the_game_is_on_is_struck_off(tmp_path):
    add(tmp_path, "first")
    add(tmp_path, "second")
    with switched_on(tmp_path) as board:
        (tmp_path / "own/rules/first.json").unlink()
        board.taps("left", "left")
        assert notices(board) == ["The rule set first is no longer here"]
        assert board.start_game().rules.name == "standard"


def test_a_suspended_game_is_finished_and_scored_after_its_file_has_gone(tmp_path):
    add(tmp_path)
    with switched_on(tmp_path, RULES="narrow") as board:
        board.start_game()
        board.taps("up", "new")
    (tmp_path / "own/rules/narrow.json").unlink()
    with switched_on(tmp_path) as board:
        board.resume()
        assert (board.game.rules.width, board.game.placed) == (8, 1)
        lose(board)
        board.frames(40)
        board.taps("cw", "cw", "cw", "cw")
        assert (board.page.heading, len(board.page.rows)) == ("narrow", 1)
        board.taps("right")
        assert board.page.heading == "standard"


def test_leds_offer_only_what_they_can_show(tmp_path):
    add(tmp_path)
    add(tmp_path, "tiny", height=8)
    write_save(tmp_path, "settings", rules="narrow")
    with switched_on(tmp_path, "pico-led") as board:
        assert board.device.catalogue.names == ["matrix", "tiny"]
        assert board.start_game().rules.name == "matrix"


@pytest.mark.parametrize(
    "theirs, agreed", [({"about": "Other words"}, True), ({"width": 9}, False)]
)
def test_the_cable_plays_it_only_if_both_have_the_same(tmp_path, theirs, agreed):
    add(tmp_path / "one")
    add(tmp_path / "other", **theirs)
    one = "pico", {"flash": tmp_path / "one", "RULES": "narrow"}
    with Linked(one, ("pico", {"flash": tmp_path / "other"})) as pair:
        pair.tap("new", 0)
        pair.run(40)
        pair.tap("new", 1)
        pair.until(lambda board: board.scene == "play" or board.device.link.trouble)
        if agreed:
            assert [board.game.rules.name for board in pair.boards] == ["narrow"] * 2
        else:
            assert [board.device.link.trouble for board in pair.boards] == ["differs"] * 2


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", ["pico", "pico-lcd-1.3", "pico-led-4"])
def test_any_rule_set_with_a_long_name_is_drawn_and_played(tmp_path, name, seed):
    chance = random.Random(f"{name} {seed}")
    rules = any_definition(chance)
    fields = {field: getattr(rules, field) for field in FIELD_NAMES} | {"about": "Wé " * 33}
    add(tmp_path, "w" * 24, **fields | ({"width": 8} if "led" in name else {}))
    with switched_on(tmp_path, name, RULES="w" * 24) as board:
        board.taps("cw", "new")
        game = board.game
        for _ in range(30):
            board.tap(chance.choice(["left", "right", "down", "up", "cw", "ccw", "hold"]))
        assert game.rules.name == "w" * 24 and game.ticks and not board.ending


@pytest.mark.parametrize("name", ["nes", "rapid"])
def test_a_file_with_a_later_built_in_name_takes_its_place_and_keeps_its_scores(tmp_path, name):
    add(tmp_path, name)
    table = f"{name}.94794fff/marathon"  # as release 0.1.0 named it
    write_save(tmp_path, "scores", tables={table: [["ADA", 999_999, 1, 1, 1]]})
    with switched_on(tmp_path, RULES=name) as board:
        board.open("rules")
        assert board.labels.count(name) == 1
        board.pick(name)
        assert board.page.rows[0] == ("marathon", "999999")  # with no medal
        board.taps("new")
        assert board.game.rules.width == 8
        lose(board)
    assert {key: len(entries) for key, entries in read_scores(tmp_path).items()} == {table: 2}


def test_the_built_in_one_comes_back_if_the_file_in_its_place_is_damaged(tmp_path):
    add(tmp_path, "nes", b"{")
    with switched_on(tmp_path, RULES="nes") as board:
        assert notices(board) == ["The rule set nes is damaged, and is skipped. Add it again"]
        assert board.start_game().rules.built_in
