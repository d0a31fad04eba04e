"""Saves as a year of play leaves them."""

import json

from blocfall.core import MODES, RULE_SETS, mode_named
from blocfall.session.drill import every_key


def full_tables(count: int) -> dict[str, list[list[object]]]:
    """So many score tables, of built-in rule sets and then of added ones. All are easy to beat."""
    rule_sets = [*RULE_SETS, *(f"mine-{number}.0123abcd" for number in range(count))]
    ranked = [mode for mode in MODES if mode_named(mode).ranked_by != "none"]
    names = [f"{rules}/{mode}" for rules in rule_sets for mode in ranked][:count]
    return {
        name: [["ADA", 9 - place, 1000 + number, 12, 100_000] for place in range(5)]
        for number, name in enumerate(names)
    }


def a_best(rules: str, mode: str) -> dict[str, bytes]:
    """A low score and a slow time, for a game to race against and to beat."""
    tables = {f"{rules}/{mode}": [["ADA", 99, 40, 1, 10_000]]}
    return {f"saves/scores-{rules}.json": json.dumps({"version": 2, "tables": tables}).encode()}


def old_file(tables: dict[str, list[list[object]]]) -> bytes:
    """The score file as Blocfall 0.1.0 wrote it."""
    return json.dumps({"tables": tables, "version": 1}).encode()


def of_a_year() -> dict[str, bytes]:
    drills = json.dumps({"version": 1, "solved": list(every_key())}).encode()
    return {"saves/scores.json": old_file(full_tables(110)), "saves/drills.json": drills}
