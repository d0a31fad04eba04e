"""Which keys do what in a game, and the lines that tell the player so."""

from typing import NamedTuple

from blocfall.core import CCW, CW, DOWN, HOLD, LEFT, RIGHT, UP, Game
from blocfall_tools.config.keymap import Keymap, actions_in

LEVEL_STEPS = {"1": 1, "0": -1}
KEYS_WIDTH = 10

Hint = tuple[str, str]  # A hint is some keys, and what they do.


class Bindings(NamedTuple):
    keys: dict[str, int]  # Each key, by name, has a bit of the game's key mask.
    hints: list[Hint]


def bindings(game: Game, keymap: Keymap, swap_turns: bool) -> Bindings:
    forth, back = (CCW, CW) if swap_turns else (CW, CCW)
    bits = {"left": LEFT, "right": RIGHT, "soft_drop": DOWN, "hard_drop": UP, "hold": HOLD}
    bits |= {"turn": forth, "turn_back": back}
    wanted = actions_in(game)
    keys = {key: bits[a] for key, a in keymap.actions.items() if a in bits and a in wanted}
    turns = [*keymap.keys["turn"], *keymap.keys["turn_back"] * game.rules.one_way]
    hints = [
        (first(keymap, "left", "right"), "move"),
        (first(keymap, "soft_drop"), "fall"),
        (" ".join(map(keymap.label, turns))[:KEYS_WIDTH], "turn"),
    ]
    words = {
        "turn_back": "" if game.rules.one_way else "turn back",
        "hard_drop": "drop",
        "hold": "hold" if game.rules.hold == "swap" else "skip",
        "undo": "undo",
    }
    hints += [(first(keymap, a), word) for a, word in words.items() if word and a in wanted]
    if game.state.level_keys:
        hints.append(("1 0", "level + -"))
    return Bindings(keys, hints)


def first(keymap: Keymap, *actions: str) -> str:
    """The label of each action's first key."""
    return " ".join(keymap.label(key) for a in actions for key in keymap.keys[a][:1])[:KEYS_WIDTH]
