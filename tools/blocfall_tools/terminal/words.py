"""What is said about a game."""

from blocfall.core import Game, events
from blocfall.session.result import Result, clock
from blocfall_tools.pace import TICKS_A_SECOND

_BONUSES = {
    events.QUAD: "QUAD",
    events.SPIN: "SPIN",
    events.MINI_SPIN: "MINI SPIN",
    events.BACK_TO_BACK: "BACK TO BACK",
    events.COMBO: "COMBO {combo}",
    events.EMPTY_WELL: "EMPTY WELL",
}


def call_outs(game: Game) -> list[str]:
    return [text.format(combo=game.combo) for bit, text in _BONUSES.items() if game.bonus & bit]


def figures(game: Game) -> list[tuple[str, str]]:
    ticks = game.ticks
    if game.time_limit:  # counting down, and rounded up so that 0:00 is the end
        ticks = game.time_limit - game.ticks + TICKS_A_SECOND - 1
    return [
        ("Score", f"{game.score:,}"),
        ("Level", str(game.level)),
        ("Lines", f"{game.lines}/{game.goal}" if game.goal else str(game.lines)),
        ("Time left" if game.time_limit else "Time", clock(ticks)),
        ("Pieces", str(game.placed)),
    ]


def summary(game: Game) -> str:
    result = Result(game)
    outcome = (result.outcome or result.verdict) if game.over else "unfinished"
    return (
        f"{game.rules.name} {game.mode}, {outcome}: score {game.score}, lines {game.lines}, "
        f"level {game.level}, pieces {game.placed}, time {clock(game.ticks)}"
    )
