"""Drills: what one is, how a try is judged, and which are solved. See docs/drills.md."""

import json

from .. import open_asset
from ..core import CCW, CW, DOWN, HIDDEN, LEFT, RIGHT, STRIDE, UP, Game, Rules
from ..core.events import BACK_TO_BACK, CLEARED, ENDED, FLASHED, LOCKED, MINI_SPIN, SPIN
from ..saves.catalogue import json_names
from .round import Round

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ..saves.settings import Settings
    from ..saves.store import Faults, Fields, Store
    from .round import Player

VERSION = 1  # An added drill's file and the list of those solved both have this version.
GROUPS = ("stacking", "digging", "tucks", "spins", "combos", "emptying")
ADDED = "added"
FOLDER = "own/drills"
MOVES = {"left": LEFT, "right": RIGHT, "cw": CW, "ccw": CCW, "down": DOWN, "drop": UP}
# Each part that a goal may have, and its words. The last two are limits on the final stack.
GOALS = (
    ("lines", "{} line{}"),
    ("quads", "{} quad{}"),
    ("spins", "{} T-spin{}"),
    ("spin_lines", "{} line{} by T-spin"),
    ("combo", "{} clear{} in a row"),
    ("back_to_back", "{} back-to-back{}"),
    ("empty", "an empty well"),
    ("holes", "{} hole{}"),
    ("height", "{} row{} high"),
)
_COUNTED = 7
_SHORT_NAMES = b"LINES QUADS SPINS SPUN COMBO CHAIN EMPTY HOLES HEIGHT"
MOST_BYTES = 4096  # An added drill's file is no larger.
_MOVE_TICKS = 20  # A solution is played slowly, so that it can be followed.


class Drill:
    def __init__(self, group: str, name: str, fields: "Fields") -> None:
        self.key, self.name = group + "/" + name, name
        self.well, self.pieces, goal = fields["well"], fields["pieces"], fields["goal"]
        self.hint = fields.get("hint", "").strip()
        self.moves = bytes([MOVES[word] for word in " ".join(fields.get("solution", ())).split()])
        self.goal = [int(goal.get(part, -1)) for part, _ in GOALS]
        if max(self.goal) < 0 or not self.pieces or type(self.well) is not list:
            raise ValueError
        self.rules = Rules(
            "drill",
            "modern",
            width=len(self.well[0]) if self.well else 10,
            height=max(len(self.well) + 5, 14),
            hold="none",
            gravity=(1_000_000,),  # A piece takes hours to fall a row.
            gravity_unit=1,
            lock_delay=120,  # That is time enough to take a stick from Down to one side.
            entry_delay=1,  # A try is then judged before another piece enters.
            clear_delay=1,
        )

    def aim(self) -> str:
        """The goal, in words."""
        parts = zip(GOALS, self.goal)
        words = [text.format(n or "no", "s" * (n != 1)) for (_, text), n in parts if n >= 0]
        count = len(self.pieces)
        return f"Goal: {', '.join(words)}, with {count} piece{'s' * (count != 1)}"


class Attempt(Round):
    """A try at a drill, which is won by meeting its goal. With no player, the solution plays."""

    def __init__(
        self, drill: Drill, player: "Player | None" = None, settings: "Settings | None" = None
    ) -> None:
        das, arr, down = 14, 5, 3  # These suit a thumb stick.
        if settings:
            das = settings.das or das
            arr = arr if settings.arr is None else settings.arr
            down = down if settings.soft_drop is None else settings.soft_drop
        game = Game(
            drill.rules,
            pieces=drill.pieces,
            field=drill.well,
            repeat=(das, arr),
            down_speed=down,
            forgiving=bool(settings and settings.buffered != "off"),
        )
        super().__init__(game, player or self)
        self._drill = drill
        self._counts = [0] * len(GOALS)
        self._measure()
        self._at = self._key = 0
        self._rest = 2 * _MOVE_TICKS

    def advance(self, keys: int) -> int:
        if self.verdict is not None:
            return 0
        events = self.game.tick(keys)
        if events & (CLEARED | ENDED) or events & (LOCKED | FLASHED) == LOCKED:
            self._judge(events)
        return events if self.verdict is None else events | ENDED

    def _judge(self, events: int) -> None:
        game, counts, goal = self.game, self._counts, self._drill.goal
        if events & CLEARED:
            counts[0], counts[1] = game.lines, game.quads
            counts[2] += bool(game.bonus & (SPIN | MINI_SPIN))
            counts[3] += game.cleared if game.bonus & SPIN else 0
            counts[4] = max(counts[4], game.combo)
            counts[5] += bool(game.bonus & BACK_TO_BACK)
            counts[6] += game.state.well.top == game.rules.height
        self._measure()
        last = game.placed == len(self._drill.pieces)
        holes, height = goal[_COUNTED], goal[_COUNTED + 1]
        met = not game.over and (last or (holes < 0 and height < 0))
        for part in range(_COUNTED):
            met = met and counts[part] >= goal[part]
        if met and not (0 <= holes < counts[_COUNTED] or 0 <= height < counts[_COUNTED + 1]):
            self.verdict = 1
        elif last or game.over:
            self.verdict = -1

    def goals(self) -> "list[tuple[bytes, int, Callable[..., int]]]":
        """For each part of the goal: a short name, the count that it wants, and the count so far.

        A limit is given as -1 less the most that it allows.
        """
        return [
            (name, wanted if part < _COUNTED else -1 - wanted, lambda part=part: self._counts[part])  # type: ignore[misc]
            for part, (name, wanted) in enumerate(zip(_SHORT_NAMES.split(), self._drill.goal))
            if wanted >= 0
        ][:3]

    def keys(self) -> int:
        """The stored solution's keys for the next tick."""
        piece, moves = self.game.state.falling, self._drill.moves
        if self._key != DOWN or piece.y == piece.landing:
            self._key = 0
            self._rest -= piece.live
            if not self._rest and self._at < len(moves):
                self._key, self._rest = moves[self._at], _MOVE_TICKS
                self._at += 1
        return self._key

    def _measure(self) -> None:
        """Counting the holes is slow, so it is done only for a goal that limits them."""
        self._counts[_COUNTED] = self._holes() if self._drill.goal[_COUNTED] >= 0 else 0
        self._counts[_COUNTED + 1] = self.game.rules.height - self.game.state.well.top

    def _holes(self) -> int:
        """The empty cells that have a block somewhere above them."""
        well, holes = self.game.state.well, 0
        for x in range(self.game.rules.width):
            covered, at = False, (well.top + HIDDEN) * STRIDE + x
            while at < len(well.cells):
                holes += covered and not well.cells[at]
                covered = covered or well.cells[at] > 0
                at += STRIDE
        return holes


def every_key() -> "Iterator[str]":
    """Each drill's key is "group/name"."""
    with open_asset("drills") as file:
        for line in file:
            if line[0] == "[":
                yield line.strip()[1:-1]
    for name in json_names(FOLDER):
        yield ADDED + "/" + name


def load(key: str, notices: list[str]) -> Drill | None:
    """An added drill that cannot be played is skipped, with a notice."""
    group, name = key.split("/")
    if group != ADDED:
        return Drill(group, name, built_in(key))
    why = "is damaged, and is skipped. Add it again"
    try:
        with open(f"{FOLDER}/{name}.json", "rb") as file:
            fields = json.loads(file.read(MOST_BYTES))
        if fields["version"] <= VERSION:
            drill = Drill(group, name, fields)
            Attempt(drill)  # Making its game checks the well and the pieces.
            return drill
        why = "needs a newer Blocfall, and is skipped"
    except MemoryError:
        raise
    except Exception:  # The file may hold anything.
        pass
    notices.append(f"The drill {name} {why}")
    return None


def built_in(key: str) -> "Fields":
    """The fields of one drill, as a file of one's own would have them."""
    fields: Fields = {"well": []}
    with open_asset("drills") as file:
        for line in file:
            if line[0] == "[" and line.strip()[1:-1] == key:
                break
        while line := file.readline().strip():
            if " " in line:
                field, value = line.split(" ", 1)
                fields[field] = value
            else:
                fields["well"].append(line)
    words = fields["goal"].split()
    fields["goal"] = {words[at]: int(words[at + 1]) for at in range(0, len(words), 2)}
    fields["solution"] = fields["solution"].split(", ")
    return fields


def solved(store: "Store") -> list[str]:
    """The keys of the drills that have been solved."""
    return _keys(store.load("drills", VERSION))


def note_solved(store: "Store", key: str) -> bool:
    """Returns False if it could not be saved."""

    def change(old: "Fields", faults: "Faults") -> "Fields":
        keys = _keys(old)
        if keys != old.get("solved", keys):
            faults.add("has a bad list")
        return {"solved": keys if key in keys else keys + [key]}

    return store.update("drills", VERSION, change)


def _keys(fields: "Fields") -> list[str]:
    keys = fields.get("solved")
    return [key for key in keys if type(key) is str] if type(keys) is list else []
