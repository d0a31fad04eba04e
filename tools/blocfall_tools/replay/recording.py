"""Replays: how a game was set up and which keys were held, from which it can be played again."""

from dataclasses import dataclass, fields, replace
from types import SimpleNamespace
from typing import Any, Literal

from blocfall.core import CCW, CW, DOWN, HOLD, LEFT, RIGHT, UP, Game
from blocfall.session.duel import Duel, Rival
from blocfall.session.round import Round
from blocfall.session.setup import Setup
from blocfall_tools.config.recipe import Recipe, recipe_of, rules_of

MOST_TICKS = 12 * 60 * 60 * 60  # That is twelve hours.
MOST_STEPS = 300_000
ALL_KEYS = LEFT | RIGHT | DOWN | UP | CW | CCW | HOLD

RIVAL_FIELDS = ("opponent", "wins", "rival_steps")

Step = tuple[int, int] | int | Literal["undo", "charge"]


@dataclass(frozen=True)
class Replay:
    rules: Recipe = "standard"
    mode: str = "marathon"
    level: int | None = None
    seed: int = 1
    start_rows: int | None = None
    repeat: tuple[int, int] | None = None
    steps: tuple[Step, ...] = ()
    down_speed: int | None = None
    buffered: bool = False
    # These are for versus. The rival's keys are kept, since how the bot plays may change.
    opponent: str = ""
    wins: tuple[int, ...] = (0, 0)
    rival_steps: tuple[Step, ...] = ()
    opening: str | None = None
    forgiving: bool = False
    hard_drop: bool = False

    @property
    def ticks(self) -> int:
        return sum(step[0] for step in self.steps if isinstance(step, tuple))

    def arguments(self) -> dict[str, Any]:
        """What `Game` is to be called with."""
        given = {
            name: value
            for name, value in vars(self).items()
            if name not in ("steps", *RIVAL_FIELDS)
        }
        return given | {"rules": rules_of(self.rules)}

    def start(self) -> tuple[Game, "Player"]:
        game = Setup(**self.arguments()).game()
        return game, Player(self, game)

    def result(self) -> Game:
        """The game as the recording left it."""
        game, player = self.start()
        played = player.round()
        while not (player.finished or game.over):
            played.tick()
        return game


class Player:
    """Call `keys()` once before each tick of the game. Once `finished`, it holds no keys."""

    def __init__(self, replay: Replay, game: Game) -> None:
        self.replay, self._game = replay, game
        self._steps = iter(replay.steps)
        self._ticks_left = replay.ticks
        self._run_left = 0
        self.held = 0  # These are the keys of the latest tick.

    @property
    def finished(self) -> bool:
        return not self._ticks_left

    def round(self) -> Round:
        """The round that it plays, with the rival's game too if there was one."""
        replay = self.replay
        if not replay.opponent:
            return Round(self._game, self)
        setup = Setup(**replay.arguments())
        setup.rival = rival = Rival(setup)
        rival.player = Player(Replay(steps=replay.rival_steps), rival.game)
        setup.opponent, setup.wins = replay.opponent, replay.wins
        return Duel(self._game, self, setup)

    def keys(self) -> int:
        if self.finished:
            return 0
        while not self._run_left:
            step = next(self._steps)
            if isinstance(step, tuple):
                self._run_left, self.held = step
            else:
                _between_ticks(self._game, step)
        self._run_left -= 1
        self._ticks_left -= 1
        return self.held


def _between_ticks(game: Game, step: int | Literal["undo", "charge"]) -> None:
    if step == "undo":
        game.undo()
    elif step == "charge":
        game.charge()
    else:
        game.change_level(step)


class Recorder:
    """Called in place of `Setup.game`, it makes games that note their keys.

    A game that a replay cannot describe, such as one by cable, is made as usual.
    """

    def __init__(self) -> None:
        self.game: _RecordedGame | None = None  # This is the latest, if it is being recorded.
        self.lost_a_start = False  # A game was resumed whose earlier part is not known.
        self._earlier: list[_RecordedGame] = []

    def __call__(self, setup: Setup) -> Game:
        if setup.restored:
            return self.resume(setup, self.game.replay if self.game else None)
        self._earlier, self.game = self._best(), None
        known = set(setup.arguments) <= {field.name for field in fields(Replay)}
        game = setup.game()
        if known and (setup.rival or not setup.mode.opponent):
            self.game = _RecordedGame(Replay(recipe_of(game), **setup.arguments))
            self.game.follow(setup, ())
        return self.game or game

    def resume(self, setup: Setup, so_far: Replay | None) -> Game:
        """A twin of a suspended game that goes on recording, if `so_far` leads to that game."""
        restored, rival = setup.game(), setup.rival
        self._earlier, self.game = self._best(), None
        if so_far:
            twin = _RecordedGame(so_far)
            played = Player(so_far, twin).round()
            for step in so_far.steps:
                if isinstance(step, tuple):
                    for _ in range(step[0]):
                        played.advance(step[1])
                else:
                    _between_ticks(twin, step)
            its = played.rival.snapshot() if isinstance(played, Duel) else None
            if twin.snapshot() == restored.snapshot() and its == (rival and rival.game.snapshot()):
                self.game = twin
                twin.follow(setup, so_far.rival_steps)
        self.lost_a_start |= not self.game
        return self.game or restored

    @property
    def replay(self) -> Replay | None:
        """The last game that was played, or None if no game has run for a tick."""
        return next((game.replay for game in self._best()), None)

    def _best(self) -> "list[_RecordedGame]":
        # A game that was only begun, as after a tap of NEW, must not displace a real one.
        begun = [game for game in (*self._earlier, self.game) if game and game.ticks]
        return ([game for game in begun if game.touched or game.over] or begun)[-1:]


def _note(steps: list[Step], keys: int) -> None:
    last = steps[-1] if steps else None
    if isinstance(last, tuple) and last[1] == keys:
        steps[-1] = (last[0] + 1, keys)
    else:
        steps.append((1, keys))


class _RecordedGame(Game):
    def __init__(self, setup: Replay) -> None:
        super().__init__(**setup.arguments())
        self.setup = setup
        self.steps: list[Step] = []
        self.touched = False
        self._rival_steps: list[Step] = []

    def follow(self, setup: Setup, so_far: tuple[Step, ...]) -> None:
        """Note the keys of any rival too, by standing in for its player."""
        if setup.rival:
            self.setup = replace(self.setup, opponent=setup.opponent, wins=tuple(setup.wins))
            self._rival_steps = list(so_far)
            self._rival, self._its_player = setup.rival.game, setup.rival.player
            setup.rival.player = SimpleNamespace(keys=self._rival_keys)

    def _rival_keys(self) -> int:
        keys: int = self._its_player.keys()
        if not self._rival.over and len(self.steps) + len(self._rival_steps) < MOST_STEPS:
            _note(self._rival_steps, keys)
        return keys

    @property
    def replay(self) -> Replay:
        return replace(self.setup, steps=tuple(self.steps), rival_steps=tuple(self._rival_steps))

    def tick(self, keys: int = 0) -> int:
        keys &= ALL_KEYS
        if self._has_room():
            self.touched |= keys != 0
            _note(self.steps, keys)
        return super().tick(keys)

    def change_level(self, step: int) -> bool:
        before = self.level
        changed = super().change_level(step)
        if self._has_room():
            self.steps += [1 if step > 0 else -1] * abs(self.level - before)
        return changed

    def undo(self) -> bool:
        undone = super().undo()
        if undone and self._has_room():
            self.steps.append("undo")
        return undone

    def charge(self) -> bool:
        charged = super().charge()
        if charged and self._has_room():
            self.steps.append("charge")
        return charged

    def _has_room(self) -> bool:
        """Past the limits play goes on unrecorded, so that what is saved can be loaded."""
        steps = len(self.steps) + len(self._rival_steps)
        return not self.over and self.ticks < MOST_TICKS and steps < MOST_STEPS
