"""The replays that are kept unasked: the last game, and the best of each rule set and mode."""

from contextlib import suppress
from pathlib import Path

from blocfall.core import Game
from blocfall.saves.scores import key, load_table
from blocfall.session.setup import Setup
from blocfall_tools.config.saves import open_store
from blocfall_tools.errors import UserError
from blocfall_tools.paths import user_folder
from blocfall_tools.replay import replay_file
from blocfall_tools.replay.recording import Recorder


def folder() -> Path:
    return user_folder() / "replays"


def paths() -> list[Path]:
    """The last game first."""
    return [*folder().glob("last.json"), *sorted(folder().glob("best-*.json"))]


class Keeper(Recorder):
    """Call `keep` on leaving, and whenever play has stopped and any score has been saved."""

    def __init__(self) -> None:
        super().__init__()
        self.problem = ""  # This says why a replay is missing, if one is.
        self._kept: object = None
        self._suspended = folder() / "suspended.json"

    def __call__(self, setup: Setup) -> Game:
        self.keep()
        if setup.restored and not self.game:
            with suppress(UserError):
                return self.resume(setup, replay_file.load(self._suspended))
        return super().__call__(setup)

    def keep(self) -> None:
        game = self.game
        if not game or self._kept == (stage := (game, game.ticks, len(game.steps))):
            return
        self._kept = stage
        try:
            folder().mkdir(parents=True, exist_ok=True)
            if game.touched or game.over:
                replay_file.save(game.replay, folder() / "last.json")
            if not game.over:
                replay_file.save(game.replay, self._suspended)
            else:
                if _is_the_best(game):
                    name = f"best-{key(game.rules)}-{game.mode}.json"
                    replay_file.save(game.replay, folder() / name)
                self._suspended.unlink(missing_ok=True)
        except (OSError, UserError) as error:
            why = getattr(error.__cause__ or error, "strerror", error)
            self.problem = f"No replay could be kept in {folder()}: {why}."


def _is_the_best(game: Game) -> bool:
    table = load_table(open_store(), game.rules, game.mode)
    return bool(table) and table[0][1:] == [game.score, game.lines, game.level, game.ticks]
