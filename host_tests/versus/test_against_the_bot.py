"""A match against the bot on the handheld, and what is saved of it."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace
from zlib import crc32

import pytest

from blocfall.core import RULE_SETS, UP, Game
from blocfall.session.duel import Duel
from blocfall.session.match import MatchRound
from blocfall.session.setup import Setup
from support.handheld import Handheld, find, read_save, write_save

DATA = Path(__file__).parents[1] / "data"
VERSUS = {"MODE": "versus", "RULES": "modern"}


def start(board, key="new"):
    board.boot()
    board.tap(key)
    board.until(lambda: board.scene == "play" and not board.app.busy and board.game.ticks)
    return board.app.screen.round


def lose(board):
    while board.scene == "play":
        board.tap("up")
    board.until(lambda: not board.app.screen.live)
    board.frames(40)


def pause(board):
    board.tap("new")
    board.settle()


class Holds:
    def __init__(self, keys):
        self.keys = lambda: keys


@pytest.mark.parametrize(("ours", "its", "verdict"), [(0, UP, 1), (UP, 0, -1), (UP, UP, 0)])
def test_two_losses_on_one_tick_are_a_draw(ours, its, verdict):
    one, other = (Game("modern", mode="versus", field=["#########."] * 20) for _ in range(2))
    setup = Setup()
    setup.rival = SimpleNamespace(game=other, player=Holds(its))
    duel = Duel(one, Holds(ours), setup)
    duel.tick()
    assert (duel.verdict, one.won, other.won) == (verdict, verdict > 0, verdict < 0)
    assert one.over and other.over


def test_the_menu_chooses_the_opponent_and_new_plays_it(tmp_path):
    with Handheld(flash=tmp_path) as board:
        board.open("versus")
        assert board.page.rows[:3] == [("start", ""), ("against", "bot"), ("strength", "2")]
        board.pick("strength")
        assert start(board).opponent == "bot 3"
        assert board.app.screen.setup.rival.player.strength == 3
        assert board.shows("bot 3 0:0")
        assert not [name for name in board.sandbox.modules if "link" in name or "cable" in name]


def test_a_board_with_no_cable_plays_the_bot_whatever_is_saved(tmp_path):
    write_save(tmp_path, "settings", mode="versus", opponent="cable")
    with Handheld("esp32c3", flash=tmp_path) as board:
        assert start(board).opponent == "bot 2"


def test_two_losses_end_the_match_which_is_recorded_and_new_is_a_rematch(tmp_path):
    (tmp_path / "saves").mkdir()
    shutil.copy(DATA / "wins-v1.json", tmp_path / "saves" / "wins.json")
    with Handheld(flash=tmp_path, **VERSUS) as board:
        play = start(board)
        assert play.rival.previews() == board.game.previews()
        lose(board)
        assert board.shows("you lose first to two wins next game") and board.page.text == "0:1"
        start(board)
        assert board.shows("0:1")
        lose(board)
        assert board.shows("you lose the match rematch matches 3:2")
        assert board.serial[-1].endswith("won=no result=loss sent=0 received=0 match=0:2")
        start(board)
        assert board.shows("0:0")
        pause(board)
        board.pick("quit")
        board.open("records", "versus wins")
        assert board.page.rows[1] == ("bot 2", "3:2") and board.page.text == "15:13"
    sample = json.loads((DATA / "wins-v1.json").read_text())
    assert read_save(tmp_path, "wins") == sample | {"bot 2": [3, 2, 7, 6]}


def test_a_bad_count_is_kept_aside_and_the_rest_of_the_record_stays(tmp_path):
    write_save(tmp_path, "wins", **{"bot 2": [1, "two"], "cable": [1, 2, 3, 4]})
    with Handheld(flash=tmp_path, **VERSUS) as board:
        start(board)
        lose(board)
    assert read_save(tmp_path, "wins") == {
        "version": 1,
        "bot 2": [0, 0, 0, 1],
        "cable": [1, 2, 3, 4],
    }
    assert "two" in (tmp_path / "saves" / "wins.json.unread1").read_text()


def test_attacks_go_both_ways_and_are_heard_and_gauged():
    with Handheld(**VERSUS) as board:
        board.deal(pieces="I", field=["#########."] * 5)
        play = start(board)
        heard, sound = [], board.device.sound
        sound.play = heard.append
        board.taps("cw", *["right"] * 4, "up")
        board.frames(60)
        assert play.rival.incoming + sum("#" in row for row in play.rival.rows()) == 4
        block = ["......", ".####.", ".####.", ".####."]
        gauge = lambda: len(find(block, [row[43:49] for row in board.screen()[80:]]))  # noqa: E731
        assert gauge() == 0
        play.rival.sent += 3
        board.frames(15)
        assert board.game.incoming == gauge() == 3
        assert "send" in heard and heard[-1] == "receive"
        board.tap("up")
        board.frames(30)
        assert gauge() == 0


def test_a_win_is_cheered_and_counted():
    with Handheld(**VERSUS) as board:
        start(board).rival.receive(40)
        board.until(lambda: board.scene == "outcome" and not board.app.screen.live)
        board.settle()
        assert board.shows("you win") and board.page.text == "1:0"


def test_a_suspended_match_goes_on_as_if_it_had_not_been_suspended(tmp_path):
    def go_on(board):
        board.resume()
        board.until(lambda: board.game.ticks == 400)
        play = board.app.screen.round
        return play.game.snapshot(), play.rival.snapshot(), play.score()

    with Handheld(flash=tmp_path / "on", **VERSUS) as board:
        start(board)
        lose(board)
        start(board)
        board.frames(150)
        pause(board)
        shutil.copytree(tmp_path / "on", tmp_path / "off")
        expected = go_on(board)
    with Handheld(flash=tmp_path / "off") as board:
        board.boot()
        board.settle()
        assert board.scene == "pause" and board.serial[-1].startswith("RESUME GAME")
        assert go_on(board) == expected and expected[2] == "0:1"
        lose(board)
        assert start(board).game.mode == "versus"


@pytest.mark.parametrize("way", ["power cut", "power cut in the next game", "leaving", "sample"])
def test_a_match_is_kept_between_its_games(tmp_path, way):
    write_save(tmp_path, "settings", strength=4)
    if way == "sample":
        shutil.copy(DATA / "suspended-v2.json", tmp_path / "saves" / "suspended.json")
        write_save(tmp_path, "wins", **{"bot 4": [0, 0, 0, 1]})
    else:
        with Handheld(flash=tmp_path, **VERSUS) as board:
            start(board)
            lose(board)
            if way == "leaving":
                board.taps("cw")
                assert (board.scene, board.page.note) == ("pause", "Against bot 4, at 0:1")
            elif way != "power cut":
                start(board)
    write_save(tmp_path, "settings")
    with Handheld(flash=tmp_path) as board:
        board.boot()
        board.settle()
        assert (board.scene, board.page.note) == ("pause", "Against bot 4, at 0:1")
        played = start(board)
        assert (played.game.rules.name, played.game.placed) == ("modern", 0)
        assert played.rival.previews() == played.game.previews()
        lose(board)
        assert board.page.text == "0:2"
        board.taps("cw")
        assert board.scene == "title"
    assert read_save(tmp_path, "wins")["bot 4"] == [0, 1, 0, 2]
    assert not (tmp_path / "saves" / "suspended.json").exists()


@pytest.mark.parametrize("line", ["quit", "restart"])
def test_giving_up_a_match_between_its_games_loses_it(tmp_path, line):
    with Handheld(flash=tmp_path, **VERSUS) as board:
        rival = start(board).rival
        board.taps("up")
        rival.receive(40)
        board.until(lambda: board.scene == "outcome" and not board.app.screen.live)
        board.frames(40)
        board.taps("cw")
        board.pick(line)
    assert read_save(tmp_path, "wins")["bot 2"] == [0, 1, 1, 0]
    assert read_save(tmp_path, "totals")["games"] == 1
    assert not (tmp_path / "saves" / "suspended.json").exists()


@pytest.mark.parametrize("match", [None, [9, [0, 1]], [1, "ab"]], ids=str)
def test_a_match_that_was_damaged_between_its_games_is_set_aside(tmp_path, match):
    sample = json.loads((DATA / "suspended-v2.json").read_text())
    state = json.dumps(json.loads(sample["state"]) | {"match": match})
    write_save(tmp_path, "suspended", version=2, state=state, crc=crc32(state.encode()))
    with Handheld(flash=tmp_path) as board:
        board.boot()
        board.settle()
        assert board.scene == "notice" and (tmp_path / "saves/suspended.json.unread1").exists()


@pytest.mark.parametrize("change", [{"wins": [2, 0]}, {"bot": 7}, {"rival": None}])
def test_a_damaged_match_is_set_aside(tmp_path, change):
    with Handheld(flash=tmp_path, **VERSUS) as board:
        start(board)
        pause(board)
    state = json.dumps(json.loads(read_save(tmp_path, "suspended")["state"]) | change)
    write_save(tmp_path, "suspended", state=state, crc=crc32(state.encode()))
    with Handheld(flash=tmp_path) as board:
        board.boot()
        board.settle()
        assert board.scene == "notice" and (tmp_path / "saves/suspended.json.unread1").exists()


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("pico", {}),
        ("pico", {"ROTATION": 0}),
        ("pico-lcd-1.3", {}),
        ("pico-lcd-1.14", {}),
        ("pico-lcd-1.14", {"ROTATION": 90}),
        *[
            ("pico-st7789", {"DISPLAY": chip, "TFT_SIZE": size, "ROTATION": rotation})
            for chip, size in (("st7735", "160x128"), ("st7789", "280x240"), ("st7789", "320x170"))
            for rotation in (0, 90)
        ],
    ],
)
def test_under_every_rule_set_both_wells_are_whole_and_apart(name, changes):
    with Handheld(name, **changes) as board:
        board.boot()
        device, canvas = board.device, board.device.display.canvas
        grids, draw_tiles = set(), canvas.tiles
        canvas.tiles = lambda *given: grids.add(tuple(given[-1][:5])) or draw_tiles(*given)
        for rules in RULE_SETS:
            grids.clear()
            game = board.module("blocfall.core").Game(rules, mode="versus")
            played = MatchRound(game, None, Setup(), game)
            view = device.face.versus_view(played, device.settings)
            for _ in view.draw():
                pass
            edges = [0]
            ours, theirs = sorted(grid for grid in grids if grid[3] == game.rules.width)
            for x, y, pitch, columns, rows in (ours, theirs):
                edges += [x, x + pitch * columns]
                assert y + pitch * rows < canvas.height, rules
            assert sorted({*edges, canvas.width}) == [*edges, canvas.width], rules
            assert ours[2] >= (4 if canvas.height > 100 and rules != "calc" else 2)
