"""`blocfall play` on SDL's dummy display, with a scripted player and a made-up clock."""

from types import SimpleNamespace

import pygame
import pytest
from click.testing import CliRunner

from blocfall_tools.cli import main
from blocfall_tools.play.window import loop
from blocfall_tools.replay import replay_file


def post(kind, **fields):
    pygame.event.post(pygame.Event(kind, fields))


def key(kind, place, types=""):
    """SDL's event for the key in this place, on a layout where it `types` something."""
    name = {"enter": "return", "shift": "lshift"}.get(place, place).upper()
    scancode = getattr(pygame, "KSCAN_" + name)
    post(kind, scancode=scancode, key=ord(types or "\0"), unicode=types, mod=0)


def press(place):
    key(pygame.KEYDOWN, place)


def tap(*places, types=""):
    """Each is pressed and let go, all between two frames."""
    for place in places:
        key(pygame.KEYDOWN, place, types)
        key(pygame.KEYUP, place, types)


def wait(frames):
    yield from range(frames)


def start_game():
    tap("enter")
    yield from wait(35)


def play(*options):
    return CliRunner().invoke(main, ["play", *map(str, options)], catch_exceptions=False)


@pytest.fixture
def sit(monkeypatch):
    """Seats a player: a generator that gets a turn after each frame, and then closes the window.

    `sit.app` is the firmware in the window.
    """
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    connect = loop.Keyboard.connect

    def seat(player):
        clock = SimpleNamespace(now=0.0, perf_counter=lambda: clock.now)

        def sleep(seconds):
            clock.now += seconds
            if next(player, "done") == "done":
                post(pygame.QUIT)

        clock.sleep = sleep
        monkeypatch.setattr(loop, "time", clock)
        return clock

    def noting_the_app(keyboard, board):
        seat.app = board.app
        connect(keyboard, board)

    monkeypatch.setattr(loop.Keyboard, "connect", noting_the_app)
    return seat


@pytest.fixture
def keys_seen(sit, tmp_path):
    """Plays a game, and gives each key mask that reached it."""

    def run(moves, rules="modern"):
        def player():
            yield from start_game()
            yield from moves
            yield from wait(20)

        sit(player())
        assert play("--rules", rules, "--save-replay", tmp_path / "r.json").exit_code == 0
        steps = replay_file.load(tmp_path / "r.json").steps
        return [step[1] for step in steps if step != "charge" and step[1]]

    return run
