"""What a locked piece is worth, and the level that follows."""

from ._piece import Piece
from ._rules import LETTERS, Rules
from .events import BACK_TO_BACK, COMBO, EMPTY_WELL, MINI_SPIN, QUAD, SPIN

_T = LETTERS.index("T")
_CORNERS = ((0, 0), (2, 0), (2, 2), (0, 2))  # in state n, corners n and n + 1 flank the T's nub
_LAST_KICK = 4

# Each is indexed by the number of lines cleared.
_SPIN_POINTS = (400, 800, 1200, 1600)
_MINI_SPIN_POINTS = (100, 200, 400, 1600)
_EMPTY_WELL_POINTS = (0, 800, 1200, 1800, 2000)
_COMBO_POINTS = 50

_LINES_A_LEVEL = 10
_POINTS_A_LEVEL = 64


class Scorer:
    rises_first = False  # If true, a clear is scored at the new level.

    def __init__(self, rules: Rules, piece: Piece) -> None:
        self.bonus = 0  # what the last piece earned
        self.combo = 0  # clears in a row
        self.top_level = rules.levels[1]
        self._rules = rules
        self._piece = piece
        self._spin = 0
        self._last_was_hard = False

    def note_lock(self) -> None:
        """Look for a spin now, while the rows that the piece filled are still there."""
        piece = self._piece
        self._spin = 0
        if not (self._rules.bonuses and piece.kind == _T and piece.kick >= 0):
            return
        blocked = beside_nub = 0
        for index in range(4):
            x, y = _CORNERS[(piece.turn + index) & 3]
            if piece.well.blocked(piece.x + x, piece.y + y):
                blocked += 1
                beside_nub += index < 2
        if blocked >= 3:
            self._spin = SPIN if beside_nub == 2 or piece.kick == _LAST_KICK else MINI_SPIN

    def points(self, lines: int, level: int) -> int:
        """For the piece last noted, once its `lines` are gone."""
        rules = self._rules
        points = rules.line_points[lines - 1] if lines else 0
        if rules.bonuses:
            points = self._with_bonuses(points, lines)
        if rules.points_by_level:
            points *= level - rules.levels[0] + 1
        return points + rules.piece_points

    def level_for(self, start: int, level: int, lines: int, cleared: int, score: int) -> int:
        """The level that follows `level`, once `cleared` has made `lines`. It has no top."""
        leveling = self._rules.leveling
        if leveling == "catch_up":
            return level + 1 if cleared and lines // _LINES_A_LEVEL > level else level
        return start + (
            lines // _LINES_A_LEVEL if leveling == "lines" else score // _POINTS_A_LEVEL
        )

    def _with_bonuses(self, points: int, lines: int) -> int:
        self.bonus = self._spin
        if self._spin:
            points = (_SPIN_POINTS if self._spin == SPIN else _MINI_SPIN_POINTS)[min(lines, 3)]
        if not lines:
            self.combo = 0
            return points
        if lines == 4:
            self.bonus |= QUAD
        hard = bool(self.bonus)
        if hard and self._last_was_hard:
            self.bonus |= BACK_TO_BACK
            points += points // 2
        self._last_was_hard = hard
        if self.combo:
            self.bonus |= COMBO
            points += _COMBO_POINTS * self.combo
        self.combo += 1
        well = self._piece.well
        if well.top == well.height:
            self.bonus |= EMPTY_WELL
            points += _EMPTY_WELL_POINTS[lines]
        return points
