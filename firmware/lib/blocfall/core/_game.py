"""One game: pieces enter, lock and clear until it is won or lost."""

from . import _arguments, _snapshot
from ._dealer import Dealer, Random
from ._modes import Mode, mode_named, rubble
from ._piece import Piece, shapes_of
from ._pilot import HOLD, Pilot
from ._rules import LETTERS, Rules, rule_set
from ._scorer import Scorer
from ._state import State
from ._well import Well
from .events import BONUS, CLEARED, DROPPED, ENDED, ENTERED, FLASHED, HELD, LEVELED, LOCKED, PUSHED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._garbage import Garbage
    from ._history import History

_I = LETTERS.index("I")
_ALL_KEYS = 127
_MOST_POINTS = 999_999
_MOST_LINES = 9_999
_TAP_TICKS = 12  # A forgiving game keeps a tap that comes this soon before a piece enters.


class Game:
    """All that a game needs is made here: `tick` allocates nothing.

    `rules` is a name from RULE_SETS or a `Rules`, and `mode` a name from MODES. `level=None` is
    the rule set's lowest. `pieces` are dealt first, unturned. `field` rows sit on the floor.
    `start_rows` is the height of dig's rubble. `repeat` replaces the rule set's timing for Left
    and Right, if it has one, and `down_speed` that of Down. `buffered` keeps a turn or hold that
    is pressed between pieces. `opening` is the mode whose starting rows and pieces a practice
    game is to have. `forgiving` allows for presses that are a little early or late. `hard_drop`
    makes Up one where it has no other job. A bad argument raises ValueError.
    """

    # Only the modes that use these give a game its own.
    incoming = sent = rows_left = undos = 0

    def __init__(
        self,
        rules: str | Rules = "standard",
        seed: int = 1,
        level: int | None = None,
        pieces: str | None = None,
        field: list[str] | None = None,
        mode: str = "marathon",
        start_rows: int | None = None,
        repeat: tuple[int, int] | None = None,
        down_speed: int | None = None,
        buffered: bool = False,
        opening: str | None = None,
        forgiving: bool = False,
        hard_drop: bool = False,
    ) -> None:
        self.rules = rules = rules if isinstance(rules, Rules) else rule_set(rules)
        pieces = "" if pieces is None else pieces
        field = [] if field is None else field
        _arguments.check(rules, seed, level, pieces)
        _arguments.check_handling(repeat, down_speed, buffered, forgiving, hard_drop)
        random = Random(seed)
        goals = mode_named(mode)
        opens = goals if opening is None else mode_named(opening)
        if not (opens is goals or goals.can_undo):
            raise ValueError(f"opening is for the mode practice, not {mode}: leave it out")
        fewest, most = opens.goals
        goal = fewest + random.below(most - fewest + 1) if fewest < most else most
        self.goal = goal if opens is goals else 0
        start = rubble(opens, rules, start_rows, random)
        race_rows = min(opens.race_rows, rules.height - 4)
        _arguments.check_field(rules, field, len(start) + race_rows)

        self.mode = mode
        self.time_limit = self._alarm = goals.time_limit
        self.level = self._start_level = rules.levels[0] if level is None else level
        self.score = self.lines = self.placed = self.ticks = self.bonus = self.combo = 0
        self.cleared = self.quads = self.longest_drought = self.drought = 0
        self.over = self.won = False
        self.presses = 0
        self.splits = [0] * (self.goal // 10 if goals.ranked_by == "time" else 0)

        make_pilot: Any
        make_piece, make_pilot, make_scorer = Piece, Pilot, Scorer
        if rules.engine == "nes":
            from ._nes import NesPiece, NesPilot, NesScorer

            make_piece, make_pilot, make_scorer = NesPiece, NesPilot, NesScorer
        self._well = Well(rules.width, rules.height)
        self._piece = make_piece(rules, self._well, shapes_of(rules.shapes))
        self._dealer = Dealer(rules, random, pieces)
        level_keys = rules.level_keys and not (goals.fixed_level or goals.opponent)
        repeat = repeat and (repeat[0], repeat[1])
        self._pilot: Pilot = make_pilot(
            rules, self._piece, repeat, down_speed, buffered, forgiving, hard_drop
        )
        up_drops = bool(self._pilot.drop_key)
        self.state = State(rules, self._piece, self._dealer.queue, level_keys, up_drops)

        self._scorer = make_scorer(rules, self._piece)
        self._scoring = LOCKED | ENDED | (PUSHED if rules.down_points == "each" else 0)
        self._fixed_level = goals.fixed_level
        self._keys = self._wait = self._stalls = 0
        self._may_hold = True
        self._charged = forgiving

        self._well.fill(start + list(field))
        self._garbage: Any = None  # a kind of Garbage
        self._history: History | None = None
        self._add_mode(goals, seed, race_rows, len(field))
        self._pilot.set_level(self.level)
        self._next_piece()

    def tick(self, keys: int = 0) -> int:
        """Play a sixtieth of a second with these keys held. Returns bits from `events`."""
        if self.over:
            return 0
        pressed = keys & ~self._keys
        self._keys = keys
        self.ticks += 1
        uncounted = pressed & _ALL_KEYS
        while uncounted:
            uncounted &= uncounted - 1
            self.presses += 1
        if self._charged:
            self._charged = False
            self._pilot.charge(keys, pressed)
        if self._wait:
            flash = self.state.flash
            later = flash and (flash - 1) * self._pilot.stage_ticks + self.rules.clear_delay
            self._pilot.wait(keys, pressed, self._wait + later <= _TAP_TICKS)
            self._wait -= 1
            events = 0 if self._wait else self._next_stage()
        else:
            events = self._hold(True) if pressed & HOLD else 0
            if not self.over:
                events |= self._pilot.tick(keys, pressed)
            if events & self._scoring:
                events |= self._after_move(events)
        if self.ticks == self._alarm and not self.over:
            events |= self._finish() if self.time_limit else self._garbage.ring()
        return events

    def charge(self) -> bool:
        """In a forgiving game, treat the next tick's Left or Right as long held. True if new."""
        if self._charged or self.over or not self._pilot.forgiving:
            return False
        self._charged = True
        return True

    def change_level(self, step: int) -> bool:
        """Raise or lower the level, where the rule set and mode allow. True if it changed."""
        low, high = self.rules.levels
        level = min(max(self.level + step, low), high)
        if self.over or not self.state.level_keys or level == self.level:
            return False
        earned = self._scorer.level_for(0, 0, self.lines, 0, self.score)
        self._start_level = level - earned
        self.level = level
        self._pilot.set_level(level)
        return True

    def receive(self, rows: int) -> None:
        """An opponent's attack arrives, and waits in `incoming`."""
        self._need_opponent()
        self._garbage.receive(rows)

    def win(self) -> int:
        """End the game as won, unless it is over: the opponent has lost. Returns event bits."""
        self._need_opponent()
        return 0 if self.over else self._finish()

    def undo(self) -> bool:
        """Take back the last piece that locked, where the mode allows. True if there was one."""
        if not (self._history and self.undos):
            return False
        self._history.undo()
        return True

    def rows(self) -> list[str]:
        """The visible well's locked cells, top row first: "." or a piece's letter or "#"."""
        return self._well.picture()

    def piece(self) -> tuple[str, list[tuple[int, int]]] | None:
        """The falling piece's letter and (x, y) cells; None between pieces and at the end."""
        piece = self._piece
        return (LETTERS[piece.kind], piece.cells(piece.y)) if piece.live else None

    def ghost(self) -> list[tuple[int, int]]:
        """The cells where the falling piece would land."""
        return self._piece.cells(self._piece.landing) if self._piece.live else []

    def previews(self) -> list[tuple[str, list[tuple[int, int]]]]:
        """The pieces to come, next first: each a letter, and (x, y) cells within its box."""
        return [self._piece.describe(dealt) for dealt in self._dealer.queue]

    def held(self) -> tuple[str, list[tuple[int, int]]] | None:
        """The piece in the hold, in the form of a preview."""
        return None if self.state.in_hold < 0 else self._piece.describe(self.state.in_hold * 4)

    def snapshot(self) -> dict[str, object]:
        """The whole game as plain JSON data, for `restore`."""
        return _snapshot.snapshot(self)

    @staticmethod
    def restore(data: object) -> "Game":
        """A game that goes on exactly as the snapshot's would. ValueError if that is damaged."""
        from ._restore import restore

        game: Game = restore(Game, data)
        return game

    def _add_mode(self, mode: Mode, seed: int, race_rows: int, field_rows: int) -> None:
        """Load and start the parts that only some modes need."""
        if not mode.gravity:
            self._pilot.stop_gravity()
        if race_rows or mode.rise_ticks or mode.opponent:
            from . import _garbage

            if race_rows:
                self._garbage = _garbage.Race(self, seed, race_rows, field_rows)
            elif mode.rise_ticks:
                self._garbage = _garbage.Survival(self, seed, mode.rise_ticks)
            else:
                self._garbage = _garbage.Versus(self, seed)
        if mode.can_undo:
            from ._history import History

            self._garbage, self.rows_left = None, 0  # a race has only lent it the rows
            self._history = History(self)

    def _need_opponent(self) -> None:
        if not mode_named(self.mode).opponent:
            raise ValueError(f"{self.mode} has no opponent: use the mode versus")

    def _deal(self) -> int:
        dealt = self._dealer.take(self.ticks)
        self.drought = 0 if dealt >> 2 == _I else self.drought + 1
        if self.drought > self.longest_drought:
            self.longest_drought = self.drought
        return dealt

    def _enter(self, dealt: int, mid_tick: bool) -> int:
        # A game that is lost by stalling must let pieces in over the stack.
        if not self._piece.enter(dealt) and self.rules.top_out != "second_stall":
            if self._history:
                return self._history.wipe() | self._enter(dealt, mid_tick)
            if self.rules.engine != "nes":  # There the piece has until it lands to get clear.
                return self._end(False)
        self._pilot.start(mid_tick)
        return ENTERED

    def _hold(self, mid_tick: bool) -> int:
        if self.rules.hold == "none" or not self._may_hold:
            return 0
        back = self.state.in_hold
        if self.rules.hold == "swap":
            self.state.in_hold = self._piece.kind
            self._may_hold = False
        return HELD | self._enter(back * 4 if back >= 0 else self._deal(), mid_tick)

    def _after_move(self, events: int) -> int:
        rules, pilot = self.rules, self._pilot
        if events & DROPPED:
            self._earn(pilot.rows_fallen * rules.drop_points if rules.up == "drop" else 0)
        elif events & PUSHED & self._scoring:
            self._earn(pilot.rows_fallen)
        if events & ENDED:
            return self._end(False)
        return self._lock() if events & LOCKED else 0

    def _lock(self) -> int:
        rules, piece = self.rules, self._piece
        self._scorer.note_lock()
        piece.lock()
        self._pilot.forget()
        if self._history:
            self._history.note_lock()
        self.placed += 1
        self._may_hold = True
        self._stalls += piece.y == piece.entry_y and piece.x == piece.entry_x
        if rules.down_points == "unbroken":
            self._earn(self._pilot.rows_pushed)
        if not (self._well.full_rows and rules.flash_stages):
            return self._settle()
        self.state.flash = rules.flash_stages
        self._wait = self._pilot.wait_after_lock(self.ticks, True)
        return FLASHED

    def _next_stage(self) -> int:
        """What follows a wait: more flashing, the clear, or the next piece."""
        if not self.state.flash:
            return self._next_piece()
        self.state.flash -= 1
        if not self.state.flash:
            return self._settle()
        self._wait = self._pilot.stage_ticks
        return FLASHED

    def _next_piece(self) -> int:
        events = self._enter(self._deal(), False)
        if self._history:
            self._history.note_entry()
        pilot = self._pilot
        early = pilot.early | pilot.tapped
        pilot.early = pilot.tapped = 0
        if early & HOLD and not self.over:
            events |= self._hold(False)
        if early & ~HOLD and not self.over:
            events |= pilot.catch_up(early)
        return events

    def _settle(self) -> int:
        """Clear and score what the last piece filled; then end the game, or go on."""
        rules, full_rows = self.rules, self._well.full_rows
        garbage: Garbage | None = self._garbage
        events = self._clear()
        if garbage and full_rows:
            events |= garbage.after_clear(full_rows)
            if self.over:
                return events
        if self.goal and self.lines >= self.goal:
            return events | self._end(True)
        if self._piece.tops_out(self._stalls):
            events |= self._history.wipe() if self._history else self._end(False)
        elif garbage:
            events |= garbage.between_pieces(full_rows)
        if self.over:
            return events
        wait = self._pilot.wait_after_lock(self.ticks, False)
        self._wait = rules.clear_delay if events & CLEARED else wait
        return events if self._wait else events | self._next_piece()

    def _clear(self) -> int:
        scorer = self._scorer
        cleared = self._well.clear() if self._well.full_rows else 0
        self.lines = lines = min(self.lines + cleared, _MOST_LINES)
        if cleared:
            self.cleared = cleared
            self.quads += cleared == 4
            if lines % 10 < cleared and lines // 10 <= len(self.splits):
                self.splits[lines // 10 - 1] = self.ticks
        events = self._follow_level(cleared) if scorer.rises_first else 0
        self._earn(scorer.points(cleared, self.level))
        self.bonus, self.combo = scorer.bonus, scorer.combo
        events |= (CLEARED if cleared else 0) | (BONUS if self.bonus else 0)
        return events | self._follow_level(cleared)

    def _follow_level(self, cleared: int) -> int:
        scorer = self._scorer
        level = scorer.level_for(self._start_level, self.level, self.lines, cleared, self.score)
        level = min(level, scorer.top_level)
        if level == self.level or self._fixed_level:
            return 0
        self.level = level
        self._pilot.set_level(level)
        return LEVELED

    def _finish(self) -> int:
        events = self._clear() if self.state.flash else 0  # rows filled in time still count
        self.state.flash = 0
        return events | self._end(True)

    def _earn(self, points: int) -> None:
        self.score = min(self.score + points, _MOST_POINTS)

    def _end(self, won: bool) -> int:
        self.over, self.won = True, won
        self._piece.live = False
        return ENDED
