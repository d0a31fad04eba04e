"""Writes a bot down as plain JSON data, and reads it back. A board loads this only to do so.

A search that is under way is not stored, but run again from its start for as many ticks.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._game import Game

_VERSION = 1
_LEAST = -3072  # a depth above the ceiling
_MOST = 0x3FFF_FFFF  # the largest number that a board keeps off the heap

# The order of the numbers is a stored format. The first nine are the bot's, the rest its search's.
_NAMES = (
    "_placed _top _may_hold _pace _pause _linger _pressed _x _turn "
    "_start_depth _press_fall _threat _luck _other _ticks "
    "done plan_x plan_turn plan_way plan_is_poor plan_holds plan_spins"
)


def snapshot(bot: "Any") -> dict[str, object]:
    numbers = [
        int(getattr(bot if place < 9 else bot._search, name))
        for place, name in enumerate(_NAMES.split())
    ]
    return _pack(bot.strength, numbers)


def restore(make_bot: "Any", game: "Game", data: "Any") -> "Any":
    version = data.get("version") if type(data) is dict else None
    if type(version) is int and version > _VERSION:
        raise ValueError("the bot's snapshot is from a later Blocfall: upgrade to open it")
    names = _NAMES.split()
    numbers = data.get("numbers") if type(version) is int else None
    if not (
        type(numbers) is list
        and len(numbers) == len(names)
        and all(type(number) is int and _LEAST <= number <= _MOST for number in numbers)
        and numbers[names.index("_press_fall")] >= 0
        and numbers[names.index("_other")] < len(game.state.shapes)
        and data.get("strength") in (None, 1, 2, 3, 4, 5)
        and data == _pack(data.get("strength"), numbers)
    ):
        raise ValueError("the bot's snapshot is damaged")
    bot = make_bot(game, data["strength"])
    search = bot._search
    for place, name in enumerate(names):
        setattr(bot if place < 9 else search, name, numbers[place])
    if not search.done and bot._placed == game.placed and bot._top == game._well.top:
        ticks = search._ticks
        search.rewind()
        while search._ticks < ticks and not search.done:
            search.work()
    return bot


def _pack(strength: int | None, numbers: list[int]) -> dict[str, object]:
    check = strength or 0
    for number in numbers:
        check = (check * 251 + number % 999_983) % 999_983
    return {"version": _VERSION, "strength": strength, "numbers": numbers, "check": check}
