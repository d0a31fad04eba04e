"""What is said about a game."""

from blocfall.core import Game, events
from blocfall.session.result import Result
from blocfall.session.round import AHEAD, BEHIND, NEW_BEST, NEW_LEVEL, clock, quad_share
from blocfall_tools.replay.pace import TICKS_A_SECOND

# These are the handheld's words, in its order: the biggest comes first.
_BONUSES = {
    AHEAD: "AHEAD",
    BEHIND: "BEHIND",
    events.EMPTY_WELL: "ALL CLEAR",
    events.SPIN: "SPIN{size}",
    events.QUAD: "QUAD",
    events.MINI_SPIN: "MINI SPIN",
    events.COMBO: "COMBO {combo}",
    events.BACK_TO_BACK: "BACK TO BACK",
    NEW_BEST: "NEW BEST",
    NEW_LEVEL: "LEVEL {level}",
}
_SPINS = ("", " SINGLE", " DOUBLE", " TRIPLE")


def call_outs(game: Game, cheers: int) -> list[str]:
    size = _SPINS[min(game.cleared, 3) if game.combo else 0]  # With no combo, nothing was cleared.
    texts = [text for bit, text in _BONUSES.items() if cheers & bit]
    return [text.format(combo=game.combo, level=game.level, size=size) for text in texts]


def figures(game: Game, best: str, gap: str) -> list[tuple[str, str]]:
    """In play, with the result to beat; or the results, led by what the mode ranks."""
    if game.over:
        result = Result(game)
        return [(s[0].upper() + s[1:], value) for s, value in (result.headline, *result.figures)]
    ticks, is_nes = game.ticks, game.rules.engine == "nes"
    if game.time_limit:  # It counts down, and is rounded up so that 0:00 is the end.
        ticks = game.time_limit - game.ticks + TICKS_A_SECOND - 1
    return [
        ("Score", f"{game.score:,}"),
        ("Level", str(game.level)),
        ("Lines", f"{game.lines}/{game.goal}" if game.goal else str(game.lines)),
        ("Time left" if game.time_limit else "Time", clock(ticks)),
        ("Pieces", str(game.placed)),
        *[("Rows left", str(game.rows_left))] * bool(game.rows_left),
        *[("In quads", f"{quad_share(game)}%"), ("Drought", str(game.drought))] * is_nes,
        *[("Best", f"{int(best):,}" if best.isdigit() else best)] * bool(best),
        *[("Against it", gap)] * bool(gap),
    ]


def totals(counts: list[int]) -> list[tuple[str, str]]:
    """Of all the games that have been played."""
    games, pieces, lines, quads, seconds = counts
    rows = {"Games": games, "Pieces": pieces, "Lines": lines, "Quads": quads}
    return [*((label, f"{count:,}") for label, count in rows.items()), ("Hours", clock(seconds))]


def summary(game: Game) -> str:
    result = Result(game)
    outcome = (result.outcome or result.verdict) if game.over else "unfinished"
    exact = game.over and result.headline[0] == "time"
    return (
        f"{game.rules.name} {game.mode}, {outcome}: score {game.score}, lines {game.lines}, "
        f"level {game.level}, pieces {game.placed}, time {clock(game.ticks, exact)}"
    )
