"""Replays: how a game was set up and which keys were held, from which it can be played again.

The file is one JSON object: `version`, the arguments of `Game`, and `steps`. A step is
`[ticks, keys]`, a key mask held for so many ticks, or `1` or `-1`, a call of `change_level`.
"""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from blocfall.core import CCW, CW, DOWN, HOLD, LEFT, RIGHT, UP, Game
from blocfall_tools.errors import UserError

VERSION = 1
MOST_TICKS = 12 * 60 * 60 * 60  # twelve hours
MOST_STEPS = 300_000
MOST_BYTES = 4_000_000  # more than the longest recording takes
_ALL_KEYS = LEFT | RIGHT | DOWN | UP | CW | CCW | HOLD

Step = tuple[int, int] | int


@dataclass(frozen=True)
class Replay:
    rules: str = "standard"
    mode: str = "marathon"
    level: int | None = None
    seed: int = 1
    start_rows: int | None = None
    repeat: tuple[int, int] | None = None
    steps: tuple[Step, ...] = ()

    @property
    def ticks(self) -> int:
        return sum(step[0] for step in self.steps if isinstance(step, tuple))

    def arguments(self) -> dict[str, Any]:
        """What `Game` is to be called with."""
        return {name: value for name, value in vars(self).items() if name != "steps"}

    def start(self) -> tuple[Game, "Player"]:
        game = Game(**self.arguments())
        return game, Player(self, game)

    def result(self) -> Game:
        """The game as the recording left it."""
        game, player = self.start()
        while not (player.finished or game.over):
            game.tick(player.keys())
        return game


class Player:
    """Call `keys()` once before each tick of the game. Once `finished`, it holds no keys."""

    def __init__(self, replay: Replay, game: Game) -> None:
        self._game = game
        self._steps = iter(replay.steps)
        self._ticks_left = replay.ticks
        self._run_left = self._keys = 0

    @property
    def finished(self) -> bool:
        return not self._ticks_left

    def keys(self) -> int:
        if self.finished:
            return 0
        while not self._run_left:
            step = next(self._steps)
            if isinstance(step, tuple):
                self._run_left, self._keys = step
            else:
                self._game.change_level(step)
        self._run_left -= 1
        self._ticks_left -= 1
        return self._keys


class Recorder:
    """Called in place of `Game`, it makes games that note their keys."""

    def __init__(self) -> None:
        self._games: list[_RecordedGame] = []

    def __call__(self, rules: str = "standard", **arguments: Any) -> Game:
        game = _RecordedGame(Replay(rules, **arguments))
        self._games = [*self._best(), game]
        return game

    @property
    def replay(self) -> Replay | None:
        """The last game that was played, or None if no game has run for a tick."""
        return next((replace(game.setup, steps=tuple(game.steps)) for game in self._best()), None)

    def _best(self) -> "list[_RecordedGame]":
        # A game that was only begun, as after a tap of NEW, must not displace a real one.
        begun = [game for game in self._games if game.ticks]
        return ([game for game in begun if game.touched or game.over] or begun)[-1:]


class _RecordedGame(Game):
    def __init__(self, setup: Replay) -> None:
        super().__init__(**setup.arguments())
        self.setup = setup
        self.steps: list[Step] = []
        self.touched = False

    def tick(self, keys: int = 0) -> int:
        keys &= _ALL_KEYS
        if self._has_room():
            self.touched |= keys != 0
            last = self.steps[-1] if self.steps else None
            if isinstance(last, tuple) and last[1] == keys:
                self.steps[-1] = (last[0] + 1, keys)
            else:
                self.steps.append((1, keys))
        return super().tick(keys)

    def change_level(self, step: int) -> bool:
        before = self.level
        changed = super().change_level(step)
        if self._has_room():
            self.steps += [1 if step > 0 else -1] * abs(self.level - before)
        return changed

    def _has_room(self) -> bool:
        """Past the limits play goes on unrecorded, so that what is saved can be loaded."""
        return not self.over and self.ticks < MOST_TICKS and len(self.steps) < MOST_STEPS


def load(path: str | Path) -> Replay:
    try:
        with open(path, "rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}; check the name") from error
    try:
        return _parse(content, path)
    except ValueError as error:
        raise UserError(
            f"{path} is damaged or is not a replay ({error!s:.200}); "
            "make one with `blocfall play --save-replay FILE`"
        ) from error


def _parse(content: bytes, path: str | Path) -> Replay:
    if len(content) > MOST_BYTES:
        raise ValueError(f"it is over {MOST_BYTES // 1_000_000} MB")
    try:
        values = json.loads(content)  # given bytes, it copes with a BOM and with UTF-16
    except (ValueError, RecursionError) as error:
        raise ValueError("it is not whole JSON") from error
    version = values.get("version") if isinstance(values, dict) else None
    if type(version) is not int or version < 1:
        raise ValueError("it has no version")
    if version > VERSION:
        raise UserError(f"{path} is a version {version} replay; upgrade Blocfall to watch it")
    names = [field.name for field in fields(Replay)]
    if missing := [name for name in names if name not in values]:
        raise ValueError(f"it has no {missing[0]}")
    if isinstance(values["repeat"], list):
        values["repeat"] = tuple(values["repeat"])
    values["steps"] = _steps(values["steps"])
    replay = Replay(**{name: values[name] for name in names})
    if replay.ticks > MOST_TICKS:
        raise ValueError(f"it lasts over {MOST_TICKS // 60**3} hours")
    replay.start()  # the game itself checks its arguments
    return replay


def _steps(steps: object) -> tuple[Step, ...]:
    if not isinstance(steps, list):
        raise ValueError("its steps are not a list")
    for number, step in enumerate(steps, 1):
        if not _is_step(step):
            raise ValueError(f"step {number} is not [ticks, keys], 1 or -1")
    return tuple(tuple(step) if isinstance(step, list) else step for step in steps)


def _is_step(step: object) -> bool:
    if isinstance(step, list) and [type(part) for part in step] == [int, int]:
        return bool(step[0] > 0 and 0 <= step[1] <= _ALL_KEYS)
    return type(step) is int and step in (1, -1)


def check_writable(path: str | Path) -> None:
    """Raise the UserError that `save` would, before there is a game to lose."""
    with _draft(Path(path)):
        pass


def save(replay: Replay, path: str | Path) -> None:
    text = json.dumps({"version": VERSION, **vars(replay)}, separators=(",", ":"))
    with _draft(Path(path)) as draft:
        draft.write_text(text + "\n", encoding="ascii")
        draft.replace(path)


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """A name beside `path`, from which a rename replaces it whole or not at all."""
    try:
        if path.exists() and not path.is_file():
            raise OSError(0, "it is not a plain file")
        if path.exists() and not os.access(path, os.W_OK):
            raise OSError(0, "it is read-only")
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".replay-") as folder:
            yield Path(folder) / path.name
    except OSError as error:
        raise UserError(
            f"cannot save a replay as {path}: {error.strerror}; choose another file"
        ) from error
