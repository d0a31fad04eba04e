"""Versus in the window and the terminal, its replays, and two players at one keyboard."""

import json
from pathlib import Path

import pygame
import pytest
from click.testing import CliRunner
from PIL import Image

from blocfall.core import RULE_SETS
from blocfall.saves.settings import Settings
from blocfall.saves.store import Store
from blocfall_tools.cli import main
from blocfall_tools.config.keymap import Keymap
from blocfall_tools.errors import UserError
from blocfall_tools.play.terminal.presses import Taps
from blocfall_tools.play.terminal.scenes import Play, Watch
from blocfall_tools.play.window import two
from blocfall_tools.replay import replay_file
from blocfall_tools.replay.kept import Keeper
from support.handheld import read_save
from support.window import play, post, sit, tap, wait

__all__ = ["sit"]

SAMPLE = Path(__file__).parents[1] / "data" / "replay-v2-versus.json"


def terminal(folder, keeper=None, rules="modern"):
    settings = Settings(Store(str(folder / "saves")), mode="versus", rules=rules, strength=5)
    keeper = keeper or Keeper()
    return Play(settings, Keymap(), keeper, Taps(), keeper.keep)


def text(scene):
    picture = scene.picture()
    assert all(0 <= y < picture.height and 0 <= x < picture.width for y, x in picture.cells)
    assert picture.width <= 80 and picture.height <= 24
    return "\n".join(
        "".join(picture.cells.get((y, x), " ")[0] for x in range(picture.width))
        for y in range(picture.height)
    )


def run(scene, frames):
    for _ in range(frames):
        scene.frame()


def lose(scene):
    while not scene.game.over:
        scene.press("space")
        run(scene, 4)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_terminal_has_two_wells_and_a_gauge_in_80_by_24(user_folder, rules):
    scene = terminal(user_folder, rules=rules)
    run(scene, 70)
    scene.game.receive(3)
    shown = text(scene)
    assert (shown.count("└"), shown.count("!")) == (2, 3)
    assert "BOT 5" in shown and "0:0" in shown and "Q quit" in shown


def test_a_match_in_the_terminal_is_recorded(user_folder):
    scene = terminal(user_folder)
    for score, words in (("0:1", "First to two"), ("0:2", "You lose the"), ("0:1", "First")):
        lose(scene)
        assert all(each in text(scene) for each in ("YOU LOSE", score, words))
        scene.press("n")
    assert read_save(user_folder, "wins")["bot 5"] == [0, 1, 0, 3]


@pytest.mark.parametrize("keys", ["", "q"], ids=["killed", "quit"])
def test_the_terminal_keeps_a_match_between_its_games(user_folder, keys):
    scene = terminal(user_folder)
    lose(scene)
    for key in keys:
        scene.press(key)
        scene.suspend()
    scene = terminal(user_folder, rules="calc")
    assert "PAUSED" in text(scene) and "0:1" in text(scene)
    assert (scene.game.rules.name, scene.game.placed) == ("modern", 0)
    scene.press("p")
    lose(scene)
    assert read_save(user_folder, "wins")["bot 5"] == [0, 1, 0, 2]
    assert "PAUSED" not in text(terminal(user_folder))


def test_giving_up_a_match_in_the_terminal_loses_it(user_folder):
    lose(terminal(user_folder))
    scene = terminal(user_folder)
    scene.press("n")
    assert "0:0" in text(scene)
    assert read_save(user_folder, "wins")["bot 5"] == [0, 1, 0, 1]
    assert not (user_folder / "saves/suspended.json").exists()


def test_a_game_goes_from_the_terminal_to_the_window_and_replays_whole(user_folder, sit):
    scene = terminal(user_folder)
    run(scene, 1500)
    scene.suspend()

    def player():
        tap("enter")
        yield from wait(100)
        screen = sit.app.screen
        while not screen.game.over:
            tap("space")
            yield from wait(4)
        yield from wait(10)
        ends.extend(game.snapshot() for game in (screen.game, screen.round.rival))

    ends = []
    sit(player())
    assert play().output == ""
    assert read_save(user_folder, "wins")["bot 5"] == [0, 0, 0, 1]
    game, keys = replay_file.load(user_folder / "replays/last.json").start()
    played = keys.round()
    while not game.over:
        played.tick()
    assert [game.snapshot(), played.rival.snapshot()] == ends
    assert game.ticks > 1440 and played.rival.sent


def test_the_sample_replay_ends_as_it_did_and_can_be_watched_and_recorded(tmp_path):
    replay = replay_file.load(SAMPLE)
    game = replay.result()
    assert (game.over, game.won, game.ticks, game.rows()[-1]) == (True, False, 2771, "#####.####")
    watch = Watch(replay)
    run(watch, replay.ticks)
    assert "YOU LOSE" in text(watch) and "BOT 5" in text(watch)
    for source in ([str(SAMPLE)], ["--demo", "--mode", "versus", "--rules", "modern"]):
        out = tmp_path / "end.png"
        options = ["--board", "pico-lcd-1.3", "--scale", "1", "--seconds", "3", str(out)]
        assert CliRunner().invoke(main, ["record", *source, *options]).exit_code == 0
        with Image.open(out) as image:
            foot_of_the_rival = image.convert("RGB").crop((170, 200, 230, 228)).getcolors()
        assert any(max(colour) > 200 for _, colour in foot_of_the_rival)


@pytest.mark.parametrize("change", [{"opponent": "me"}, {"wins": [5]}, {"rival_steps": [[1]]}])
def test_a_replay_with_a_damaged_rival_is_refused(tmp_path, change):
    (tmp_path / "r.json").write_text(json.dumps(json.loads(SAMPLE.read_text()) | change))
    with pytest.raises(UserError, match="is damaged"):
        replay_file.load(tmp_path / "r.json")


def test_two_players_share_a_keyboard_and_each_has_a_gamepad(sit, user_folder, monkeypatch):
    class Pad:
        def __init__(self, index):
            self.get_instance_id, self.get_numbuttons = (lambda: 70 + index), (lambda: 10)

    def player():
        tap("tab", "enter")
        yield from wait(170)
        left, right = (app.screen.game for app in apps)
        assert left.previews() == right.previews() and left.rules.name == "modern"
        tap("w")
        yield from wait(5)
        assert (left.placed, right.placed) == (1, 0)
        for index in (0, 1):
            post(pygame.JOYDEVICEADDED, device_index=index)
        for value in ((0, 1), (0, 0)):
            post(pygame.JOYHATMOTION, instance_id=71, value=value)
        yield from wait(5)
        assert (left.placed, right.placed) == (1, 1)
        while not right.over:
            tap("up")
            yield from wait(4)
        yield from wait(40)

    apps, connect = [], two.Keyboard.connect
    monkeypatch.setattr(two.Keyboard, "connect", lambda *a: apps.append(a[1].app) or connect(*a))
    monkeypatch.setattr(pygame.joystick, "Joystick", Pad)
    monkeypatch.setattr("pygame._sdl2.controller.is_controller", lambda index: False)
    sit(player())
    assert play("--two", "--rules", "modern").exit_code == 0
    assert read_save(user_folder / "two/left", "wins")["cable"] == [0, 0, 1, 0]
    assert read_save(user_folder / "two/right", "wins")["cable"] == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--two --terminal", "--two has no --terminal"),
        ("--two --mode sprint", "for the mode versus"),
        ("--two --rules nope", "no rule set is called"),
        ("--two --board esp32c3", "has no cable"),
    ],
)
def test_what_two_cannot_do_is_refused(sit, options, message):
    result = play(*options.split())
    assert result.exit_code == 1 and message in result.output
