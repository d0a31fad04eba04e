"""The games that are measured: ordinary play, and the hard moments."""

import random

from blocfall.core import Rules
from blocfall_tools.config.recipe import Recipe, rules_of
from blocfall_tools.replay.pace import TICKS_A_SECOND
from blocfall_tools.sim.unixport.plans import Plan, plan

_ROOM_TO_STEER = 7  # rows left free above the tall stack
_QUAD = 4


def plans(recipe: Recipe) -> dict[str, Plan]:
    """The games to measure, by their titles in the report."""
    rules = rules_of(recipe)
    top = rules.levels[1]
    ghost = "hard drops, ghost" if rules.up == "drop" else "ghost"
    return {
        "ordinary play": plan(30 * TICKS_A_SECOND, rules=recipe, seed=1),
        "4 lines, tall stack": plan(
            5 * TICKS_A_SECOND,
            tap_ticks=1,
            rules=recipe,
            seed=2,
            pieces="I",
            field=_tall_stack(rules),
        ),
        f"top level ({top})": plan(
            8 * TICKS_A_SECOND, tap_ticks=1, rules=recipe, seed=3, level=top
        ),
        ghost: plan(8 * TICKS_A_SECOND, settings={"ghost": "on"}, rules=recipe, seed=4),
        "bot thinking": plan(8 * TICKS_A_SECOND, demo=True, rules=recipe, seed=5),
    }


def versus(name: str) -> Plan:
    """A match against the strongest bot."""
    settings = {"rules": name, "mode": "versus", "level": None, "strength": 5}
    return plan(12 * TICKS_A_SECOND, settings=settings, rules=name, seed=6, mode="versus")


def _tall_stack(rules: Rules) -> list[str]:
    """Four rows that lack only their last cell, under ragged ones that all have to move."""
    holes = random.Random(0)
    columns = range(rules.width - 1)
    rows = ["#" * len(columns) + "."] * _QUAD
    while len(rows) < rules.height - _ROOM_TO_STEER:
        missing = holes.sample(columns, 2)
        rows.insert(0, "".join("." if x in missing else "#" for x in columns) + ".")
    return rows
