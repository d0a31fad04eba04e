"""Medals, and a sprint's race against the player's best."""

import json
from pathlib import Path

import pytest

from blocfall.core import CW, DOWN, LEFT, MODES, UP, Game, mode_named, rule_set
from blocfall.saves.store import Store
from blocfall.session.result import Best
from blocfall_tools import paths
from support.handheld import DPAD, Handheld, read_save, write_save
from support.twins import through_json

SAMPLE = Path(__file__).parents[1] / "data" / "splits-v1.json"
LINES = (paths.PACKAGE / "assets/medals.txt").read_text().splitlines()
MARKS = {(rules, mode): marks for rules, mode, *marks in (line.split() for line in LINES[1:])}
RANKED = [mode for mode in MODES if mode_named(mode).ranked_by != "none"]


def number(mark):
    minutes, _, seconds = mark.partition(":")
    return 3600 * int(minutes) + 60 * int(seconds) if seconds else int(mark)


def keep_best(flash, rules, mode, figure):
    entry = ["ADA", figure, 40, 5, figure]
    write_save(flash, f"scores-{rules}", version=2, tables={f"{rules}/{mode}": [entry]})


@pytest.mark.parametrize("rules", ["standard", "modern", "rapid", "nes"])
@pytest.mark.parametrize("mode", RANKED)
def test_each_medal_is_won_at_its_mark_and_not_just_short_of_it(tmp_path, rules, mode):
    store, worse = Store(str(tmp_path / "saves")), 1 if mode in ("sprint", "race") else -1
    assert len(MARKS[rules, mode]) == 3
    for medal, mark in enumerate(MARKS[rules, mode], 1):
        keep_best(tmp_path, rules, mode, number(mark) + worse)
        best = Best(store, rule_set(rules), mode)
        name = ("bronze", "silver", "gold")[medal - 1]
        assert (best.medal, best.aim) == (medal - 1, f"{name} takes {mark}")
        keep_best(tmp_path, rules, mode, number(mark))
        assert Best(store, rule_set(rules), mode).medal == medal


def test_an_old_score_shows_its_cup_in_the_list_of_modes(tmp_path):
    _, silver, gold = MARKS["standard", "ultra"]
    write_save(tmp_path, "scores", tables={"standard/ultra": [["ADA", int(silver), 9, 0, 7200]]})
    with Handheld(flash=tmp_path, **DPAD) as board:
        board.boot()
        board.wait_for_screen()
        board.open("play")
        board.settle()
        assert board.shows(f"{silver}~")
        board.pick("ultra")
        assert board.page.note == f"You have silver; gold takes {gold}"


def sprint(board):
    """Play forty lines with the same keys for every five pieces. Gives each ten lines' call-out."""
    game = board.start_game("rapid", mode="sprint", pieces="O" * 100)
    keys = []
    for column in [0, 8, 2, 6, 4] * 20:
        keys += [LEFT << (column > 4), 0] * abs(column - 4) + [UP, 0]
    board.app.screen.round.player.keys = iter(keys).__next__
    gaps = []
    for lines in (10, 20, 30):
        board.until(lambda lines=lines: game.lines >= lines)
        board.frames(25)
        said = [word for word in ("AHEAD", "BEHIND") if board.calls_out(word)]
        gaps.append(" ".join([*said, board.app.screen.round.gap.decode().strip()]))
    board.until(lambda: board.scene == "results" and not board.app.screen.live)
    return gaps


def test_a_first_sprint_keeps_its_splits_and_the_results_give_keys_a_piece_and_a_medal(tmp_path):
    with Handheld(flash=tmp_path, **DPAD) as board:
        assert sprint(board) == ["0.0"] * 3
        assert ("keys/piece", "3.40") in board.page.rows
        assert board.page.note == "A new best! A gold medal!"
        assert read_save(tmp_path, "splits-rapid")["splits"] == [186, 356, 526, 696]


@pytest.mark.parametrize(
    ("best", "gaps"),
    [
        (660, ["BEHIND +1.4", "AHEAD -0.6", "BEHIND +1.3"]),  # the sample's own splits
        (4, ["BEHIND +3.1", "BEHIND +5.9", "BEHIND +8.7"]),  # another game's, so an even pace
        (8000, ["AHEAD -30.2", "AHEAD -60.7", "AHEAD -91.2"]),
    ],
)
def test_a_sprint_says_how_it_stands_against_the_best_at_every_ten_lines(tmp_path, best, gaps):
    keep_best(tmp_path, "rapid", "sprint", best)
    write_save(tmp_path, "splits-rapid", **json.loads(SAMPLE.read_text()))
    with Handheld(flash=tmp_path, **DPAD) as board:
        assert sprint(board) == gaps
        assert board.page.note.endswith("A gold medal!") == (best == 8000)


def test_the_results_say_what_the_next_medal_takes(tmp_path):
    with Handheld(flash=tmp_path, **DPAD) as board:
        board.start_game("modern")
        while board.scene == "play":
            board.tap("up", frames=4)
        board.until(lambda: not board.app.screen.live)
        assert board.page.note == f"A new best! Bronze takes {MARKS['modern', 'marathon'][0]}"


def test_presses_and_splits_outlast_a_pause():
    game = Game("rapid", mode="sprint", pieces="I", field=["###....###"])
    game.lines = 19
    for keys in (DOWN, DOWN | 1024, 0, UP, LEFT | CW):
        game.tick(keys)
    game = through_json(game)
    assert (game.presses, game.splits) == (4, [0, 4, 0, 0])


def test_in_colour_nes_shows_the_drought_and_the_share_of_quads():
    def shown():
        board.frames(60)
        return [each.__dict__.get("_shown") for _, each, _ in board.app.screen.view._watched[:2]]

    with Handheld("pico-lcd-1.3") as board:
        game = board.start_game("nes", level=19, pieces="IOOO", field=["#####.####"] * 4)
        assert shown() == [0, 0]
        board.taps("cw")
        board.until(lambda: game.placed == 2)
        assert (game.lines, shown()[1]) == (4, 100)
        assert shown()[0] == game.drought > 1


@pytest.mark.parametrize(("size", "count"), [("240x240", 5), ("240x135", 3)])
def test_a_colour_panel_shows_as_many_previews_as_it_has_room_for(size, count):
    with Handheld("pico-st7789", TFT_SIZE=size) as board:
        board.start_game("rapid", mode="sprint")
        assert len(board.app.screen.view.previews) == count
