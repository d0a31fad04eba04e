"""A rule set: plain data, with a few strategies chosen by name."""

from ._built_in import BUILT_IN

LETTERS = "LJIOZST"  # a piece's kind is its place here
RULE_SETS = (
    "standard",
    "original",
    "classic",
    "modern",
    "trs80",
    "pic",
    "matrix",
    "calc",
    "scratch",
)


class Rules:
    """A rule set: the built-in one that it is `like`, and the fields in which it differs.

    >>> Rules("narrow", like="modern", width=8).width
    8

    A bad field raises ValueError. docs/new-rule-set.md explains each one.
    """

    about: str = ""
    width: int = 10
    height: int = 18
    shapes: str = "right_handed"
    kicks: str = "none"

    dealing: str = "uniform"
    random_turn: bool = False
    previews: int = 1
    entry_y: int = -4
    entry_fall: str = "peek"
    entry_delay: int = 0
    clear_delay: int = 0

    hold: str = "none"
    up: str = "none"
    one_way: bool = False
    repeat: tuple[int, int] | None = (25, 5)
    sticky_repeat: bool = False
    down_repeat: tuple[int, int] | None = (25, 5)
    down_speedup: int = 0
    down_yields: bool = False

    gravity: tuple[int, ...] = tuple(range(100, 0, -5))
    gravity_unit: int = 1
    lock_delay: int = 0
    lock_resets: int = 0
    down_locks: bool = True
    top_out: str = "hidden_cell"

    levels: tuple[int, int] = (0, 20)
    leveling: str = "lines"
    level_keys: bool = False
    line_points: tuple[int, ...] = (40, 100, 300, 1200)
    points_by_level: bool = True
    piece_points: int = 0
    down_points: str = "unbroken"
    drop_points: int = 0
    bonuses: bool = False

    flash_stages: int = 7
    ghost: bool = False
    grid: bool = False
    ending: str = "plain"

    def __init__(self, name: str, like: str = "original", **fields: object) -> None:
        if type(name) is not str or not name:
            raise ValueError(f"a rule set's name must be some text, not {name!r}")
        if like not in RULE_SETS:
            raise ValueError(f"like must be one of {', '.join(RULE_SETS)}, not {like!r}")
        self.name = name
        self._like, self._own = like, tuple(fields)  # what a snapshot needs to make it again
        if fields:
            from ._rule_check import check

            check(Rules, name, fields)
        for given in (BUILT_IN[like], fields):
            for field, value in given.items():
                setattr(self, field, tuple(value) if type(value) is list else value)
        if self.bonuses and self.shapes != "boxed":
            raise ValueError(f"rule set {name}: bonuses finds spins only with shapes='boxed'")


def rule_set(name: str) -> Rules:
    """The built-in rule set of this name."""
    if name not in RULE_SETS:
        raise ValueError(f"no rule set is called {name!r}: choose from {', '.join(RULE_SETS)}")
    return Rules(name, like=name)
