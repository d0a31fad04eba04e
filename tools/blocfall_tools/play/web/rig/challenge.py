"""A game to play again and a result to beat, as the part of a link after its `#`."""

from binascii import crc32

from blocfall.core import MODES, RULE_SETS, Game, mode_named, rule_set
from blocfall.session.round import clock
from blocfall.session.setup import Setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from blocfall.saves.settings import Settings
    from blocfall.saves.store import Fields, Store

_VERSION = 2
_CHECKED = ("challenge", "rules", "mode", "level", "rows", "seed", "beat")
_PUNCTUATION = ".,;:!?)]'\"> "  # A link that is pasted from a sentence may end in these.
_ESCAPED = {"%20": " ", "%22": '"', "%23": "#", "%27": "'", "%29": ")", "%3E": ">"}
_FILE, _FILE_VERSION, _MOST_KEPT = "challenges", 1, 20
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
        self.same_pieces = rule_set(rules).dealing != "clock"  # That one ignores the seed.

    def link(self) -> str:
        values = (_VERSION, self.rules, self.mode, self.level, self.rows, self.seed, self.beat)
        text = _joined(dict(zip(_CHECKED, values)))  # noqa: B905  # MicroPython has no `strict`.
        return f"{text}&check={_check(text)}"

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
        return self._figure(self.beat)

    def verdict(self, game: Game) -> tuple[str, str]:
        """Who has won a game that is over, in a word or two; and both results."""
        result = _result(game)
        both = f"{self._figure(result) if result else 'No result'} against {self.target()}"
        if result == self.beat:
            return "a tie", both
        quickest = mode_named(self.mode).ranked_by == "time"
        return "you win" if result and (result < self.beat) == quickest else "you lose", both

    def _figure(self, result: int) -> str:
        return str(result) if mode_named(self.mode).ranked_by == "score" else clock(result, True)


def is_link(text: str) -> bool:
    """Whether this part of an address is meant as a challenge, as `#top` is not."""
    return "challenge" in text or "seed=" in text


def parse(text: str) -> Challenge:
    """Raises ValueError, whose words follow "This link's challenge cannot be played: "."""
    for escape, sign in _ESCAPED.items():
        text = text.replace(escape, sign)
    text = text.split("#")[0].rstrip(_PUNCTUATION)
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

    version = number("challenge")
    if not 1 <= version <= _VERSION:
        raise ValueError("it is from another version of Blocfall")
    if (version > 1 or "check" in fields) and fields.get("check") != _check(_joined(fields)):
        raise ValueError("part of it has been lost or changed")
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
    if not game.rules.built_in or not _result(game):
        return None
    level, rows = given.get("level"), given.get("start_rows")
    made = Challenge(game.rules.name, game.mode, given["seed"], level, rows, _result(game))
    return made if made.same_pieces else None


def remember(store: "Store", accepted: Challenge) -> None:
    """Keep it, since its game may be suspended and then resumed with no link."""

    def change(old: "Fields", faults: object) -> "Fields":
        others = [link for link in _links(old) if link != accepted.link()]
        return {"accepted": ([accepted.link()] + others)[:_MOST_KEPT]}  # noqa: RUF005

    store.update(_FILE, _FILE_VERSION, change)


def recall(store: "Store", setup: Setup, game: Game) -> Challenge | None:
    """The latest challenge to be accepted that this game is a try at."""
    for link in _links(store.load(_FILE, _FILE_VERSION)):
        try:
            if f"&seed={setup.seed}&" in link and (found := parse(link)).is_played_by(setup, game):
                return found
        except ValueError:
            pass
    return None


def _links(fields: "Fields") -> list[str]:
    links = fields.get("accepted")
    return [link for link in links if isinstance(link, str)] if isinstance(links, list) else []


def _joined(fields: "Fields") -> str:
    return "&".join(f"{name}={fields[name]}" for name in _CHECKED if fields.get(name) is not None)


def _check(text: str) -> str:
    return f"{crc32(text.encode()) & 0xFFFF:04x}"


def _result(game: Game) -> int:
    """It is 0 for a game with no result."""
    by = mode_named(game.mode).ranked_by
    if by == "endurance" or (by == "time" and game.won):
        return game.ticks
    return game.score if by == "score" else 0
