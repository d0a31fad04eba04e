import itertools
import string

from support.handheld import Handheld


def test_every_small_letter_differs_from_every_other():
    with Handheld() as board:
        glyphs = {
            letter: board.lettering(letter) for letter in string.ascii_uppercase + "0123456789"
        }
        unknown = board.lettering("~")
    assert unknown not in glyphs.values()
    assert not [(a, b) for a, b in itertools.combinations(glyphs, 2) if glyphs[a] == glyphs[b]]
