"""Which keys do what under a rule set, and the lines that tell the player so."""

from typing import NamedTuple

from blocfall.core import CCW, CW, DOWN, HOLD, LEFT, RIGHT, UP, Game

LEVEL_STEPS = {"1": 1, "0": -1}

Hint = tuple[str, str]  # keys, and what they do


class Bindings(NamedTuple):
    keys: dict[str, int]  # a bit of the game's key mask, by the name of a keystroke
    hints: list[Hint]


def bindings(game: Game, swap_turns: bool) -> Bindings:
    rules = game.rules
    forth, back = (CCW, CW) if swap_turns else (CW, CCW)
    keys = {"left": LEFT, "right": RIGHT, "down": DOWN, "up": forth, "x": forth, "z": back}
    hints = [("Left Right", "move"), ("Down", "fall")]
    hints += [("Up X Z", "turn")] if rules.one_way else [("Up X", "turn"), ("Z", "turn back")]
    if rules.up == "drop":
        keys["space"] = UP
        hints.append(("Space", "drop"))
    if rules.hold != "none":
        keys["c"] = HOLD
        hints.append(("C", "hold" if rules.hold == "swap" else "skip"))
    if game.state.level_keys:
        hints.append(("1 0", "level + -"))
    return Bindings(keys, hints)
