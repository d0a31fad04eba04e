"""Writes a bot down as plain JSON data, and reads it back. A board loads this only to do so.

The plan is not stored. The search is run again from its start, for as many ticks.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._game import Game

_VERSION = 2
_VERSION_1_NUMBERS = 22
_MOST = 0x3FFF_FFFF  # the largest number that a board keeps off the heap

# The order of these fields is a stored format.
_BOT_FIELDS = "_placed _top _may_hold _pace _pause _linger _before"
_SEARCH_FIELDS = "piece other x y drift fall room luck limit ticks"
_NUMBERS = 17


def snapshot(bot: "Any") -> dict[str, object]:
    numbers = [int(getattr(owner, name)) for owner, name in _fields(bot)]
    return _pack(_VERSION, bot.strength, numbers)


def restore(make_bot: "Any", game: "Game", data: "Any") -> "Any":
    version = data.get("version") if type(data) is dict else None
    if type(version) is int and version > _VERSION:
        raise ValueError("the bot's snapshot is from a later Blocfall: upgrade to open it")
    numbers = data.get("numbers") if type(version) is int and version > 0 else None
    if not (
        type(numbers) is list
        and len(numbers) == (_VERSION_1_NUMBERS if version == 1 else _NUMBERS)
        and all(type(number) is int and abs(number) <= _MOST for number in numbers)
        and data.get("strength") in (None, 1, 2, 3, 4, 5)
        and data == _pack(version, data.get("strength"), numbers)
    ):
        raise ValueError("the bot's snapshot is damaged")
    bot = make_bot(game, data["strength"])
    if version == 1:  # Its plan is of no use, so the bot makes a new one.
        return bot
    for place, (owner, name) in enumerate(_fields(bot)):
        setattr(owner, name, numbers[place])
    search = bot._search
    ticks = search.ticks
    search.start()
    while search.ticks < ticks and not search.done:
        search.work()
    return bot


def _fields(bot: "Any") -> "list[tuple[object, str]]":
    own: list[tuple[object, str]] = [(bot, name) for name in _BOT_FIELDS.split()]
    return own + [(bot._search, name) for name in _SEARCH_FIELDS.split()]


def _pack(version: object, strength: int | None, numbers: list[int]) -> dict[str, object]:
    check = strength or 0
    for number in numbers:
        check = (check * 251 + number % 999_983) % 999_983
    return {"version": version, "strength": strength, "numbers": numbers, "check": check}
