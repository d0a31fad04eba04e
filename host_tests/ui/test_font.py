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


def test_a_byte_beyond_ascii_is_drawn_and_measured_as_a_question_mark():
    with Handheld() as board:
        font = board.module("blocfall.faces.font").SMALL
        assert board.lettering("\x7f\x80\xff") == board.lettering("???")
        assert font.measure(b"M\x80 \xff") == len(board.lettering("M? ?")[0])
