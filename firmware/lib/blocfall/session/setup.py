"""What is to be played, and the suspended game."""

import json
from binascii import crc32

from ..core import Game, Rules, mode_named, rules_snapshot
from ..saves.totals import OPPONENTS, add_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..saves.settings import Settings
    from ..saves.store import Fields, Store

SUSPENDED = "suspended"
SUSPENDED_VERSION = 2


class Setup:
    """One description of a game: the arguments of `Game`."""

    # These count only in versus. `wins` is the player's games so far, and then the opponent's.
    opponent = OPPONENTS[1]
    wins: "Sequence[int]" = (0, 0)
    rival: "Any" = None  # The bot's program puts its `Rival` here.

    # A match between games has nothing restored. `saved` is the rest of the file.
    is_suspended = False
    restored: Game | None = None
    saved: "Fields"

    def __init__(self, rules: "str | Rules" = "standard", **arguments: "Any") -> None:
        self.rules = rules
        self.arguments = arguments
        self.mode = mode_named(arguments.get("mode", "marathon"))
        self.seed = arguments.get("seed", 1)

    def game(self) -> Game:
        return self.restored or Game(self.rules, **self.arguments)

    def set_match(self, opponent: int, wins: "Sequence[int]") -> None:
        """Take an index of OPPONENTS and the wins from a file. A bad value raises an error."""
        won, lost = wins
        self.opponent, self.wins = OPPONENTS[opponent], (won & 1, lost & 1)
        self.game()


def chosen(settings: "Settings", seed: int, rules: "Rules | None" = None, mode: str = "") -> Setup:
    """The game that the settings describe, unless other rules or a mode are given."""
    rules = rules or settings.rule_set()
    setup = Setup(rules, seed=seed, **settings.game_arguments(rules, mode or settings.mode))
    setup.opponent = OPPONENTS[settings.strength - 1 if settings.opponent == "bot" else -1]
    return setup


def suspend(store: "Store", setup: Setup, game: Game) -> bool:
    """Save the game. If that fails it returns False, and any earlier save stays.

    Between the games of a match, `setup` is the next game's, and `game` only lends it its rules.
    """
    state: Fields = {"seed": setup.seed, "arguments": setup.arguments}
    if game.over:
        state["rules"] = rules_snapshot(game.rules)
        state["match"] = [OPPONENTS.index(setup.opponent), setup.wins]
    else:
        state.update(setup.rival.snapshot() if setup.rival else {}, game=game.snapshot())
    text = json.dumps(state)
    state.clear()  # A board may have no room for this beside two copies of the text.
    return store.save(SUSPENDED, SUSPENDED_VERSION, {"state": text, "crc": crc32(text.encode())})


def load_suspended(store: "Store") -> Setup | None:
    """The game that is waiting, if there is one. A damaged one is set aside."""
    fields = store.load(SUSPENDED, SUSPENDED_VERSION)
    if not store.found:
        return None
    try:
        if crc32(fields["state"].encode()) == fields["crc"]:
            saved = json.loads(fields.pop("state"))
            if "match" in saved:
                name, like, own = [saved["rules"][key] for key in ("name", "like", "fields")]
                setup = Setup(Rules(name, like, **own), **saved["arguments"])
                setup.set_match(*saved["match"])
            else:
                game = Game.restore(saved.pop("game"))
                arguments = dict(saved.get("arguments", ()), mode=game.mode)
                setup = Setup(game.rules, **dict(arguments, seed=saved.get("seed", 0)))
                setup.restored, setup.saved = game, saved
            setup.is_suspended = True
            return setup
    except (AttributeError, LookupError, RuntimeError, TypeError, ValueError):
        pass  # The file may hold anything.
    store.set_aside(SUSPENDED, "is damaged")
    return None


def retire(store: "Store", game: Game) -> None:
    """Forget a finished game's save, and count it in the totals."""
    store.remove(SUSPENDED)
    add_game(store, game)
