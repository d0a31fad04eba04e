"""The modes: what ends a game besides topping out, what it starts on, and how it is ranked."""

from ._dealer import Random
from ._rules import Rules


class Mode:
    """A mode is data: these fields, with those in which it differs from marathon."""

    about = "Play until the well is full"
    goals = (0, 0)  # the lines that win are drawn from this range; 0 is no goal
    time_limit = 0  # in ticks
    start_rows: int | None = None  # the usual rows of rubble, if it starts on any
    fixed_level = False
    ranked_by = "score"  # or "time": the quickest win; "endurance": the longest game; or "none"
    clock = False  # it is played against the clock, which a front end shows
    opponent = False
    can_undo = False  # and a top-out then empties the well, so that the game never ends
    gravity = True
    race_rows = 0  # the rows with one hole that must go to win, where so many fit
    rise_ticks = 0  # until the first row rises

    def __init__(self, name: str, **fields: object) -> None:
        self.name = name
        for field, value in fields.items():
            setattr(self, field, value)

    def most_rows(self, rules: Rules) -> int:
        """Rubble is at most ten rows high, and leaves room for the tallest piece."""
        return 0 if self.start_rows is None else min(10, rules.height - 4)


_MODES = (
    Mode("marathon"),
    Mode(
        "dig",
        about="Clear 25 lines over rubble, at one level",
        goals=(25, 25),
        start_rows=5,
        fixed_level=True,
    ),
    Mode(
        "sprint",
        about="Clear 40 lines against the clock",
        goals=(40, 40),
        ranked_by="time",
        clock=True,
    ),
    Mode("ultra", about="Score all you can in 2 minutes", time_limit=2 * 60 * 60, clock=True),
    Mode("lucky", about="Clear 1 to 7 lines, as luck has it", goals=(1, 7)),
    Mode(
        "race",
        about="Dig to the floor against the clock",
        ranked_by="time",
        clock=True,
        race_rows=10,
    ),
    Mode(
        "survival",
        about="Last as long as you can as rows rise",
        ranked_by="endurance",
        clock=True,
        rise_ticks=4 * 60,
    ),
    Mode(
        "practice",
        about="No gravity and no end, with undo",
        ranked_by="none",
        can_undo=True,
        gravity=False,
    ),
    Mode("versus", about="Clear lines to bury an opponent", ranked_by="none", opponent=True),
)
MODES = tuple(mode.name for mode in _MODES)


def mode_named(name: str) -> Mode:
    """The mode of this name."""
    if name not in MODES:
        raise ValueError(f"no mode is called {name!r}: choose from {', '.join(MODES)}")
    return _MODES[MODES.index(name)]


def rubble(mode: Mode, rules: Rules, rows: int | None, random: Random) -> list[str]:
    """The rows that a game starts on."""
    if mode.start_rows is None:
        if rows:
            raise ValueError(f"start_rows is for the mode dig, not {mode.name}: leave it out")
        return []
    most = mode.most_rows(rules)
    if rows is None:
        rows = min(mode.start_rows, most)
    if type(rows) is not int or not 0 <= rows <= most:
        raise ValueError(
            f"{mode.name} cannot start on {rows!r} rows: the well of {rules.name} is "
            f"{rules.height} high, so start_rows must be 0 to {most}"
        )
    row = bytearray(b"#."[x & 1] for x in range(rules.width))
    picture = []
    for _ in range(rows):
        random.shuffle(row)
        picture.append(str(row, "ascii"))
    return picture
