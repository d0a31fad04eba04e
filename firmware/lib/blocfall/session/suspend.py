"""The game that was put down, which is kept until it ends or is given up."""

import json
from binascii import crc32

from ..core import Game
from . import Setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..drivers.storage import Store

FILE = "suspended"
VERSION = 1


class Suspended(Setup):
    """A game to go on with. `extra` is whatever else its screen saved, such as an opponent."""

    def __init__(self, game: Game, extra: "dict[str, Any]") -> None:
        super().__init__(game.rules, mode=game.mode, seed=extra.get("seed", 0))
        self.arguments = dict(extra.get("arguments", ()), **self.arguments)
        self.extra = extra
        self.restored = game

    def serial_line(self, game: Game) -> str:
        return super().serial_line(game).replace("NEW", "RESUME", 1) + f" pieces={game.placed}"


def save(store: "Store", game: Game, extra: "dict[str, Any]") -> bool:
    """False if it could not be written. A game that was saved earlier is then still there."""

    def change(fields: "dict[str, Any]") -> bool:
        before = fields["crc"] if _is_whole(fields) else None
        fields.clear()  # a board may have no room for both games' text
        fields["state"] = text = json.dumps(dict(extra, game=game.snapshot()))
        fields["crc"] = crc = crc32(text.encode())
        return bool(crc != before)

    return store.update(FILE, VERSION, change)


def load(store: "Store") -> Suspended | None:
    """The game that is waiting, if there is one. A damaged one is set aside."""
    fields = store.load(FILE, VERSION)
    if not store.version:
        return None
    try:
        if _is_whole(fields):
            extra = json.loads(fields.pop("state"))
            if isinstance(extra, dict):
                game = Game.restore(extra.pop("game", None))
                if not game.over:
                    return Suspended(game, extra)
    except ValueError:
        pass
    store.set_aside(FILE, "is damaged")
    return None


def clear(store: "Store") -> None:
    store.remove(FILE)


def _is_whole(fields: "dict[str, Any]") -> bool:
    text = fields.get("state")
    return isinstance(text, str) and crc32(text.encode()) == fields.get("crc")
