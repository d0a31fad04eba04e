"""Chooses the pieces, by seeded random numbers that are the same everywhere."""

from ._rules import LETTERS, Rules

_FAVOURED = b"\6\6\5\3\1\5\4"  # After each of LJIOZST, the console favours one of TTSOJSZ.


class Random:
    """L'Ecuyer's combined generator for 16-bit machines (1988), with a period of about 8e12.

    Every product stays below 2**30, so a board never puts one on the heap.
    """

    def __init__(self, seed: int) -> None:
        self._a = seed % 32362 + 1
        self._b = seed % 31726 + 1
        self._c = seed % 31656 + 1
        for _ in range(4):  # or neighbouring seeds would give neighbouring numbers
            self.below(2)
            self._a = self._a * self._b % 32362 + 1

    def below(self, limit: int) -> int:
        """A number from 0 to limit - 1, for limits far below 32,362."""
        self._a = a = self._a * 157 % 32363
        self._b = b = self._b * 146 % 31727
        self._c = c = self._c * 142 % 31657
        return (a - b + c) % 32362 % limit

    def shuffle(self, items: bytearray) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]


class Dealer:
    """A dealt piece is `kind * 4 + turn`. `queue` holds the previews, the next piece first."""

    def __init__(self, rules: Rules, random: Random, first: str) -> None:
        self._random = random
        self._draw = DEALING[rules.dealing]
        self._random_turn = rules.random_turn
        self._given = bytes(LETTERS.index(letter) for letter in first)
        self._given_used = 0
        self._bag = bytearray(range(7))
        self._in_bag = 0
        self._last = self._before_last = -1
        self.queue = bytearray(self._deal(0) for _ in range(rules.previews))

    def take(self, ticks: int) -> int:
        dealt = self._deal(ticks)
        queue = self.queue
        for place in range(len(queue) - 1, -1, -1):
            queue[place], dealt = dealt, queue[place]
        return dealt

    def _deal(self, ticks: int) -> int:
        turn = 0
        if self._given_used < len(self._given):
            kind = self._given[self._given_used]
            self._given_used += 1
        else:
            kind = self._draw(self, ticks)
            if self._random_turn:
                turn = self._random.below(4)
        self._before_last, self._last = self._last, kind
        return kind * 4 + turn

    def _uniform(self, ticks: int) -> int:
        return self._random.below(7)

    def _history(self, ticks: int) -> int:
        for _ in range(3):
            kind = self._random.below(7)
            if self._before_last | self._last | kind != self._before_last:
                break
        return kind

    def _from_bag(self, ticks: int) -> int:
        if not self._in_bag:
            self._random.shuffle(self._bag)
            self._in_bag = 7
        self._in_bag -= 1
        return self._bag[self._in_bag]

    def _reroll(self, ticks: int) -> int:
        """The odds in 32 are 1 for a repeat and 5 for each other piece, and 1 more for one."""
        last = self._last
        if last < 0:
            return self._random.below(7)
        draw = self._random.below(32)
        return (last + 1 + draw // 5) % 7 if draw < 31 else _FAVOURED[last]

    def _clock(self, ticks: int) -> int:
        return ticks % 7


DEALING = {
    "uniform": Dealer._uniform,
    "history": Dealer._history,
    "bag": Dealer._from_bag,
    "reroll": Dealer._reroll,
    "clock": Dealer._clock,
}
