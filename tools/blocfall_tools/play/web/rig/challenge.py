"""A game to play again and a result to beat, as the part of a link after its `#`."""

from blocfall.core import MODES, RULE_SETS, Game, mode_named, rule_set
from blocfall.session.round import clock
from blocfall.session.setup import Setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from blocfall.saves.settings import Settings

_VERSION = "1"
_MOST_LETTERS = 300
_MOST_DIGITS = 10


class Challenge:
    """`beat` is a score, or ticks in a mode that is ranked by the clock. Raises ValueError."""

    def __init__(
        self, rules: str, mode: str, seed: int, level: int | None, rows: int | None, beat: int
    ) -> None:
        if rules not in RULE_SETS:
            raise ValueError("it names no rule set that this page has")
        if mode not in MODES or mode_named(mode).ranked_by == "none":
            raise ValueError("it names no mode that has a result to beat")
        self.level = Game(rules, seed=seed, level=level, mode=mode, start_rows=rows).level
        self.rules, self.mode, self.seed, self.rows, self.beat = rules, mode, seed, rows, beat

    def link(self) -> str:
        rows = "" if self.rows is None else f"&rows={self.rows}"
        game = f"rules={self.rules}&mode={self.mode}&level={self.level}{rows}&seed={self.seed}"
        return f"challenge={_VERSION}&{game}&beat={self.beat}"

    def setup(self, settings: "Settings") -> Setup:
        """The player keeps their own handling, such as DAS and ARR."""
        arguments = settings.game_arguments(rule_set(self.rules), self.mode)
        arguments.update(seed=self.seed, level=self.level, start_rows=self.rows)
        return Setup(self.rules, **arguments)

    def is_played_by(self, setup: Setup, game: Game) -> bool:
        given = [setup.arguments.get(name) for name in ("seed", "level", "start_rows")]
        same = (game.rules.name, game.mode) == (self.rules, self.mode)
        return same and given == [self.seed, self.level, self.rows]

    def target(self) -> str:
        by_score = mode_named(self.mode).ranked_by == "score"
        return str(self.beat) if by_score else clock(self.beat, True)

    def verdict(self, game: Game) -> str:
        """What to say of a game that is over."""
        result = _result(game)
        if result == self.beat:
            return "You tied with " + self.target()
        quickest = mode_named(self.mode).ranked_by == "time"
        won = result and (result < self.beat) == quickest
        return ("You beat " if won else "Still to beat: ") + self.target()


def parse(text: str) -> Challenge:
    """Raises ValueError, whose words follow "This link's challenge cannot be played: "."""
    if len(text) > _MOST_LETTERS:
        raise ValueError("it is too long")
    fields: dict[str, str] = {}
    for field in text.split("&"):
        name, _, value = field.partition("=")
        if name in fields:
            raise ValueError("it says something twice")
        fields[name] = value

    def number(name: str) -> int:
        digits = fields.get(name, "")
        if not 0 < len(digits) <= _MOST_DIGITS or digits.strip("0123456789"):
            raise ValueError(f"its {name} is missing, or is not a whole number")
        return int(digits)

    if str(number("challenge")) != _VERSION:
        raise ValueError("it is from another version of Blocfall")
    return Challenge(
        fields.get("rules", ""),
        fields.get("mode", ""),
        number("seed"),
        number("level") if "level" in fields else None,
        number("rows") if "rows" in fields else None,
        number("beat"),
    )


def set_by(setup: Setup, game: Game) -> Challenge | None:
    """The challenge of a game that is over, if it has a result that a friend could beat."""
    given = setup.arguments
    if game.rules.name not in RULE_SETS or not _result(game):
        return None
    level, rows = given.get("level"), given.get("start_rows")
    return Challenge(game.rules.name, game.mode, given["seed"], level, rows, _result(game))


def _result(game: Game) -> int:
    """It is 0 for a game with no result."""
    by = mode_named(game.mode).ranked_by
    if by == "endurance" or (by == "time" and game.won):
        return game.ticks
    return game.score if by == "score" else 0
