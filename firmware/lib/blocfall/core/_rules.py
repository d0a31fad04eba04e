"""A rule set: plain data, with a few strategies chosen by name."""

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
    "nes",
    "rapid",
)

_HANDHELD_GRAVITY = (53, 49, 45, 41, 37, 33, 28, 22, 17, 11, 10, 9, 8, 7, 6, 6, 5, 5, 4, 4, 3)
# (0.8 - 0.007 (level - 1)) ** (level - 1) seconds a row, in thousandths of a tick.
# fmt: off
_MODERN_GRAVITY = (
    60000, 47580, 37068, 28364, 21312, 15720, 11381, 8084, 5633, 3849,
    2579, 1693, 1089, 686, 424, 256, 151, 87, 49, 27,
)
_CONSOLE_GRAVITY = (
    48, 43, 38, 33, 28, 23, 18, 13, 8, 6,
    5, 5, 5, 4, 4, 4, 3, 3, 3, 2,
    2, 2, 2, 2, 2, 2, 2, 2, 2, 1,
)
# fmt: on

# Each built-in rule set lists only the fields in which it differs from `Rules`.
_BUILT_IN: dict[str, dict[str, object]] = {
    # The Arduino game, tuned for a thumb stick and a slow screen.
    "standard": {
        "about": "Simple rules that suit a thumb stick",
        "entry_fall": "whole",
        "gravity": _HANDHELD_GRAVITY,
        "repeat": (14, 5),
        "down_repeat": (3, 3),
        "lock_delay": 20,
        "flash_stages": 3,
    },
    # Soviet Bloc Game for Arduino, without its faults. One of its frames is five ticks.
    "original": {
        "about": "Soviet Bloc Game, as on the Arduino",
        "random_turn": True,
    },
    # The 1989 handheld game that the Arduino one set out to match.
    "classic": {
        "about": "The handheld game of 1989",
        "shapes": "left_handed",
        "dealing": "history",
        "entry_y": -1,
        "entry_fall": "none",
        "entry_delay": 2,
        "clear_delay": 9,  # 93 ticks, with the flash
        "gravity": _HANDHELD_GRAVITY,
        "repeat": (23, 9),
        "sticky_repeat": True,
        "down_repeat": (3, 3),
        "down_yields": True,
        "leveling": "catch_up",
        "top_out": "second_stall",
    },
    # Today's common rules.
    "modern": {
        "about": "Today's rules, with hold, ghost and spins",
        "height": 20,
        "shapes": "boxed",
        "kicks": "table",
        "dealing": "bag",
        "previews": 3,
        "entry_y": -2,
        "entry_fall": "one",
        "hold": "swap",
        "up": "drop",
        "repeat": (10, 2),
        "down_repeat": None,
        "down_speedup": 20,
        "gravity": _MODERN_GRAVITY,
        "gravity_unit": 1000,
        "lock_delay": 30,
        "lock_resets": 15,
        "down_locks": False,
        "top_out": "hidden_piece",
        "levels": (1, 20),
        "line_points": (100, 300, 500, 800),
        "down_points": "each",
        "drop_points": 2,
        "bonuses": True,
        "flash_stages": 2,
        "ghost": True,
    },
    # Soviet Bloc Game for the TRS-80.
    "trs80": {
        "about": "Skip a piece, and change level as you play",
        "random_turn": True,
        "hold": "discard",
        "gravity": tuple(range(50, 0, -5)),
        "levels": (0, 10),
        "level_keys": True,
        "flash_stages": 5,
    },
    # Rickard Gunee's game for a PIC.
    "pic": {
        "about": "A narrow well, dealt by the clock",
        "width": 8,
        "height": 15,
        "dealing": "clock",
        "one_way": True,
        "line_points": (1, 2, 3, 4),
        "points_by_level": False,
        "down_points": "none",
        "ending": "scroll",
    },
    # Marginally Clever's game for an 8x8 LED matrix.
    "matrix": {
        "about": "An 8x8 well, one cell a push",
        "width": 8,
        "height": 8,
        "previews": 0,
        "repeat": None,
        "down_repeat": None,
        "gravity": (30,),
        "line_points": (1, 2, 3, 4),
        "points_by_level": False,
        "down_points": "none",
        "ending": "fill",
    },
    # De_Coder's calculator demo.
    "calc": {
        "about": "A big grid that speeds up with the score",
        "width": 12,
        "height": 22,
        "shapes": "pivoted",
        "previews": 0,
        "up": "drop",
        "gravity": tuple(range(34, 0, -2)),
        "top_out": "no_fall",
        "levels": (0, 16),
        "leveling": "score",
        "line_points": (10, 20, 30, 40),
        "points_by_level": False,
        "piece_points": 1,
        "down_points": "none",
        "grid": True,
    },
    # The Coding Fun's game in Scratch.
    "scratch": {
        "about": "One speed, and walls that push back",
        "height": 17,
        "kicks": "walls",
        "previews": 0,
        "up": "turn",
        "one_way": True,
        "down_repeat": (3, 3),
        "gravity": (30,),
        "line_points": (1, 2, 3, 4),
        "points_by_level": False,
        "down_points": "none",
    },
    # The console game of 1989. What no field can say is in `_nes`.
    "nes": {
        "about": "The console game of 1989, to the frame",
        "engine": "nes",
        "height": 20,
        "dealing": "reroll",
        "entry_y": -2,
        "entry_fall": "none",
        "clear_delay": 5,
        "repeat": (16, 6),
        "sticky_repeat": True,
        "down_repeat": (2, 2),
        "gravity": _CONSOLE_GRAVITY,
        "top_out": "hidden_piece",
        "levels": (0, 29),
        "flash_stages": 5,
    },
}
_BUILT_IN["rapid"] = dict(
    _BUILT_IN["modern"], about="Modern with no waiting, for racing", previews=5, flash_stages=0
)


class Rules:
    """A rule set: the built-in one that it is `like`, and the fields in which it differs.

    >>> Rules("narrow", like="modern", width=8).width
    8

    A bad field raises ValueError. docs/new-rule-set.md explains each one.
    """

    about: str = ""
    engine: str = "common"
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
        self.built_in = name == like and not fields
        if fields:
            from ._rule_check import check

            check(Rules, name, fields, _BUILT_IN[like], _BUILT_IN["nes"])
        for given in (_BUILT_IN[like], fields):
            for field, value in given.items():
                setattr(self, field, tuple(value) if type(value) is list else value)
        if self.bonuses and self.shapes != "boxed":
            raise ValueError(f"rule set {name}: bonuses finds spins only with shapes='boxed'")


def rule_set(name: str) -> Rules:
    """The built-in rule set of this name."""
    if name not in RULE_SETS:
        raise ValueError(f"no rule set is called {name!r}: choose from {', '.join(RULE_SETS)}")
    return Rules(name, like=name)
