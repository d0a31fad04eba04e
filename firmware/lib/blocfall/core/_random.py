"""Seeded random numbers that are the same everywhere."""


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
