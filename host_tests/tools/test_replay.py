import json
import random
from pathlib import Path

import pytest

from blocfall.core import LEFT, MODES, RULE_SETS, UP
from blocfall.session.setup import Setup
from blocfall_tools.errors import UserError
from blocfall_tools.replay import recording as replay
from blocfall_tools.replay import replay_file
from blocfall_tools.replay.recording import Recorder, Replay

SAMPLE = Path(__file__).parents[1] / "data" / "replay-v1.json"


def state(game):
    return game.rows(), game.piece(), game.score, game.level, game.ticks, game.over


def edited(**changes):
    return json.dumps(json.loads(SAMPLE.read_text()) | changes).encode()


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_saved_game_plays_again_the_same(rules, tmp_path):
    chance = random.Random(rules)
    recorder = Recorder()
    game = recorder(
        Setup(rules, seed=chance.getrandbits(30), mode=chance.choice(MODES[:7]), repeat=(4, 2))
    )
    for _ in range(200):
        game.change_level(chance.choice((-1, 0, 1, 2)))
        keys = chance.getrandbits(7) & chance.getrandbits(7) & chance.getrandbits(7)
        for _ in range(chance.randrange(1, 20)):
            game.tick(keys)
    replay_file.save(recorder.replay, tmp_path / "game")
    assert game.placed
    assert state(replay_file.load(tmp_path / "game").result()) == state(game)


def test_the_version_1_sample_still_plays():
    game = replay_file.load(SAMPLE).result()
    assert (game.over, game.score, game.level, game.placed, game.ticks) == (True, 420, 6, 15, 2905)


def test_a_player_gives_its_keys_and_then_none():
    _, player = Replay(steps=((2, LEFT), (1, 0), (1, LEFT))).start()
    seen = [(player.keys(), player.finished) for _ in range(5)]
    assert seen == [(LEFT, False), (LEFT, False), (0, False), (LEFT, True), (0, True)]


def test_a_game_only_begun_does_not_displace_the_one_played():
    recorder = Recorder()
    recorder(Setup(seed=1))
    assert recorder.replay is None
    recorder(Setup(seed=2)).tick(0)
    assert recorder.replay.seed == 2
    recorder(Setup(seed=3)).tick(LEFT)
    recorder(Setup(seed=4)).tick(0)
    last = recorder(Setup(seed=5))
    assert recorder.replay.seed == 3
    last.tick(LEFT)
    assert recorder.replay.seed == 5


def test_a_recording_stops_at_the_length_that_can_be_loaded(monkeypatch, tmp_path):
    monkeypatch.setattr(replay, "MOST_TICKS", 50)
    recorder = Recorder()
    game = recorder(Setup())
    for _ in range(60):
        game.tick(LEFT)
    replay_file.save(recorder.replay, tmp_path / "game")
    assert (replay_file.load(tmp_path / "game").ticks, game.ticks) == (50, 60)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_notepad_loads(encoding, tmp_path):
    (tmp_path / "game").write_text(SAMPLE.read_text(), encoding, newline="\r\n")
    assert replay_file.load(tmp_path / "game") == replay_file.load(SAMPLE)


REFUSED = {
    "empty": (b"", "not JSON at line 1"),
    "cut": (SAMPLE.read_bytes()[:200], "line 1: "),
    "picture": (b"\x89PNG\r\n\x1a\n\xff", "not text"),
    "nested": (b"[" * 100_000, "too many brackets"),
    "comma": (b'{\n"version": 1,\n}', "not JSON at line"),
    "list": (b"[]", "not a JSON object"),
    "scores": (b'{"version": 1, "tables": {}}', "no rules"),
    "huge": (b" " * 5_000_000, "over 4 MB"),
    "newer": (edited(version=99, steps="?"), "version 99 replay; upgrade"),
    "rules": (edited(rules=["calc"]), "no rule set is called"),
    "level": (edited(level=11), "level must be 0 to 10"),
    "steps": (edited(steps=3), "not a list"),
    "no ticks": (edited(steps=[[1, 0], [0, 1]]), "step 2"),
    "keys": (edited(steps=[[1, 128]]), "step 1"),
    "level step": (edited(steps=[True]), "step 1"),
    "endless": (edited(steps=[[10**12, 0]]), "over 12 hours"),
}


@pytest.mark.parametrize(("content", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_bad_file_is_refused_with_the_reason(content, reason, tmp_path):
    (tmp_path / "game").write_bytes(content)
    with pytest.raises(UserError, match=reason):
        replay_file.load(tmp_path / "game")


@pytest.mark.parametrize("name", ["no-such-folder/game", "."])
def test_an_unwritable_path_is_found_beforehand(name, tmp_path):
    with pytest.raises(UserError, match="cannot save a replay"):
        replay_file.check_writable(tmp_path / name)


def test_the_check_does_not_harm_the_old_file(tmp_path):
    old = tmp_path / "game"
    old.write_text("old")
    replay_file.check_writable(old)
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "old")


def test_names_may_have_capitals(tmp_path):
    (tmp_path / "game").write_bytes(edited(rules="TRS80", mode="Sprint"))
    loaded = replay_file.load(tmp_path / "game")
    assert (loaded.rules, loaded.mode) == ("trs80", "sprint")


def test_the_version_2_sample_plays_with_its_handling_and_its_undo():
    game = replay_file.load(SAMPLE.with_name("replay-v2.json")).result()
    assert (game.placed, game.rows()[-2:]) == (1, ["J.........", "JJJ......."])


def test_undo_is_recorded(tmp_path):
    recorder = Recorder()
    game = recorder(Setup("modern", mode="practice"))
    for keys in (UP, 0, UP, 0):
        game.tick(keys)
    game.undo()
    game.tick(LEFT)
    replay_file.save(recorder.replay, tmp_path / "game")
    assert game.placed == 1
    assert state(replay_file.load(tmp_path / "game").result()) == state(game)


@pytest.mark.parametrize("arguments", [{"mode": "versus"}, {"pieces": "I"}])
def test_a_game_that_a_replay_cannot_describe_is_played_unrecorded(arguments):
    recorder = Recorder()
    recorder(Setup("modern", **arguments)).tick(LEFT)
    assert recorder.replay is None
