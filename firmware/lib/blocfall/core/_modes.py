"""The modes: what ends a game, besides topping out."""

from ._rules import MODES, most_start_rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._random import Random
    from ._rules import Rules

_USUAL_ROWS = 5


def about(mode: str) -> str:
    """One line on the mode, for a list or a menu."""
    return (
        "Play until the well is full",
        "Clear 25 lines over rubble, at one level",
        "Clear 40 lines against the clock",
        "Score all you can in 2 minutes",
        "Clear 1 to 7 lines, as luck has it",
    )[MODES.index(mode)]


class Mode:
    """A goal in lines and a limit in ticks, 0 meaning none; and any rows to start on."""

    def __init__(self, name: str, rules: "Rules", start_rows: int | None, random: "Random") -> None:
        if name not in MODES:
            raise ValueError(f"no mode is called {name!r}: choose from {', '.join(MODES)}")
        if start_rows and name != "dig":
            raise ValueError(f"start_rows is for the mode dig, not {name}: leave it out")
        self.goal = self.time_limit = 0
        self.fixed_level = False
        self.rubble: list[str] = []
        if name == "dig":
            self.goal = 25
            self.fixed_level = True
            self.rubble = _rubble(rules, start_rows, random)
        elif name == "sprint":
            self.goal = 40
        elif name == "ultra":
            self.time_limit = 2 * 60 * 60
        elif name == "lucky":
            self.goal = 1 + random.below(7)


def _rubble(rules: "Rules", rows: int | None, random: "Random") -> list[str]:
    most = most_start_rows(rules)
    if rows is None:
        rows = min(_USUAL_ROWS, most)
    if type(rows) is not int or not 0 <= rows <= most:
        raise ValueError(
            f"dig cannot start on {rows!r} rows: the well of {rules.name} is {rules.height} high, "
            f"so start_rows must be 0 to {most}"
        )
    row = bytearray(b"#."[x & 1] for x in range(rules.width))
    picture = []
    for _ in range(rows):
        random.shuffle(row)
        picture.append(str(row, "ascii"))
    return picture
