"""What is said about a game."""

from blocfall.core import Game, events
from blocfall_tools.pace import TICKS_A_SECOND

_BONUSES = {
    events.QUAD: "QUAD",
    events.SPIN: "SPIN",
    events.MINI_SPIN: "MINI SPIN",
    events.BACK_TO_BACK: "BACK TO BACK",
    events.COMBO: "COMBO {combo}",
    events.EMPTY_WELL: "EMPTY WELL",
}


def clock(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_A_SECOND, 60)
    return f"{minutes}:{seconds:02}"


def call_outs(game: Game) -> list[str]:
    return [text.format(combo=game.combo) for bit, text in _BONUSES.items() if game.bonus & bit]


def verdict(game: Game) -> str:
    if not game.won:
        return "GAME OVER"
    return "TIME UP" if game.time_limit else "YOU WIN"


def outcome(game: Game) -> str:
    if not game.over:
        return "unfinished"
    if game.won:
        return "won"
    return "lost" if game.goal or game.time_limit else "game over"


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
    return (
        f"{game.rules.name} {game.mode}, {outcome(game)}: score {game.score}, lines {game.lines}, "
        f"level {game.level}, pieces {game.placed}, time {clock(game.ticks)}"
    )
