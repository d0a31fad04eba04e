"""Finds what a misspelt word was meant to be. MicroPython has no difflib."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def nearest(word: str, known: "Sequence[str]") -> str | None:
    """The known word that is fewest edits away, if at least half of it is right."""
    edits, best = min((_edits(word.upper(), each.upper()), each) for each in known)
    return best if edits <= len(best) // 2 else None


def _edits(word: str, other: str) -> int:
    """Levenshtein distance, a row at a time."""
    row = list(range(len(other) + 1))
    for letter in word:
        above, row = row, [row[0] + 1]
        for i, wanted in enumerate(other):
            row.append(min(row[i] + 1, above[i + 1] + 1, above[i] + (letter != wanted)))
    return row[-1]
