"""Finds a key's place from what it typed, which is all that most terminals tell."""

from collections.abc import Container

from blocfall_tools.config.keymap import SYMBOLS

_US = "qwertyuiop[]asdfghjkl;'zxcvbnm,."
# What other alphabets have in those places. A space is for a key with no letter of its own.
_ALPHABETS = (
    "йцукенгшщзхъфывапролджэячсмитьбю",  # Russian
    "           ї і        є         ",  # Ukrainian, where it differs  # noqa: RUF001
    " ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ  ",  # Greek
)
_SIGNS = {sign: place for place, sign in SYMBOLS.items()}
_PLACES = _SIGNS | {
    letter: _SIGNS.get(us, us)
    for alphabet in _ALPHABETS
    for letter, us in zip(alphabet, _US, strict=True)
    if letter != " "
}
# German and French keyboards have these letters in the place of Z. Nothing says which keyboard
# typed one, so it is taken for Z only if it has no use of its own.
_MAYBE_Z = ("y", "w")


def place_of(name: str, in_use: Container[str]) -> str:
    if name in _MAYBE_Z and name not in in_use:
        return "z"
    return _PLACES.get(name, name)
