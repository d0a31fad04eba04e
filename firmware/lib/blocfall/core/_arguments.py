"""Checks the arguments of `Game`. Every refusal says what is allowed."""

from ._rules import LETTERS, Rules


def _refusal(kind: str, *facts: object) -> ValueError:
    from ._rule_check import REFUSALS

    return ValueError(REFUSALS[kind].format(*facts))


def check(rules: Rules, seed: object, level: object, pieces: object) -> None:
    if type(seed) is not int:
        raise ValueError(f"seed must be a whole number, not {seed!r}")
    low, high = rules.levels
    if level is not None and not all_within((level,), low, high):
        raise _refusal("level", low, high, rules.name, level)
    if not isinstance(pieces, str) or any(letter not in LETTERS for letter in pieces):
        raise _refusal("pieces", LETTERS, pieces)


def check_handling(repeat: "tuple[int, int] | None", down_speed: object, *flags: object) -> None:
    if repeat is not None and not (all_within(repeat, 0, 1000, 2) and repeat[0]):
        raise _refusal("repeat", repeat)
    if down_speed is not None and not all_within((down_speed,), 0, 1000):
        raise _refusal("down_speed", down_speed)
    for name, flag in zip(("buffered", "forgiving", "hard_drop"), flags):
        if type(flag) is not bool:
            raise ValueError(f"{name} must be True or False, not {flag!r}")


def check_field(rules: Rules, field: object, rubble_rows: int) -> None:
    room = rules.height - rubble_rows
    if not isinstance(field, (tuple, list)) or len(field) > room:
        raise _refusal("field", room, rules.name)
    for row in field:
        if not (
            isinstance(row, str)
            and len(row) == rules.width
            and "." in row
            and all(mark in ".#" + LETTERS for mark in row)
        ):
            raise _refusal("row", rules.width, row)


def all_within(values: object, low: int, high: int, count: int = 0) -> bool:
    """Whether these are `count` whole numbers, or any but none, from low to high."""
    return (
        isinstance(values, (tuple, list))
        and len(values) == (count or len(values) or 1)
        and all(type(value) is int and low <= value <= high for value in values)
    )
