"""The least that the ST7920's serial protocol allows, and what sending a whole screen takes.

A word is given as its place among the 16-bit words of graphics RAM, which has 16 to a row.
"""

from itertools import pairwise

WORDS_A_ROW = 16
ROWS = 32
RAM_BYTES = ROWS * WORDS_A_ROW * 2
_ADDRESS_BYTES = 6
_WORD_BYTES = 4


def changed_words(before: bytes, after: bytes) -> list[int]:
    if before == after:
        return []
    old, new = memoryview(before).cast("H"), memoryview(after).cast("H")
    return [word for word in range(len(old)) if old[word] != new[word]]


def floor_bytes(words: list[int]) -> int:
    """The fewest wire bytes that carry these words, which are in rising order."""
    total = _WORD_BYTES * len(words) + (_ADDRESS_BYTES if words else 0)
    for last, word in pairwise(words):
        if last // WORDS_A_ROW == word // WORDS_A_ROW:
            # Sending a word that has not changed can be cheaper than a new address.
            total += min(_ADDRESS_BYTES, _WORD_BYTES * (word - last - 1))
        else:
            total += _ADDRESS_BYTES
    return total


def sweep_bytes(word: int) -> int:
    """How far into a whole screen, sent from the top, this word is complete."""
    return _ADDRESS_BYTES * (word // WORDS_A_ROW + 1) + _WORD_BYTES * (word + 1)


SCREEN_BYTES = sweep_bytes(ROWS * WORDS_A_ROW - 1)
