"""A font's sheet, which takes a third of the heap that an object for each glyph would.

It has a byte for each ASCII code, which is the number of its glyph. Then come the glyphs, each a
sprite of `size` bytes. The first is for any code that has no other.
"""

import micropython
from micropython import const

from .. import open_asset

ptr8 = bytearray  # Viper has its own ptr8. This one is for CPython and mypy.

CODES = const(128)


def read_sheet(name: str, unknown: str) -> bytes:
    """Make it from a font's file. The compiled build has the sheets ready made."""
    with open_asset(name) as file:
        text = file.read().encode()  # A board splits bytes far faster than a string.
    glyphs: dict[int, bytes] = {}
    for block in text.replace(b"\r", b"").strip().split(b"\n\n"):
        names, rows = block.split(b"\n", 1)
        codes, words = names.split(), rows.replace(b".", b"0").replace(b"#", b"1").split()
        height = len(words) // len(codes)
        for column, code in enumerate(codes):
            width = len(words[column])
            bits = [int(words[at], 2) << 8 - width for at in range(column, len(words), len(codes))]
            glyphs[code[0]] = bytes([width, height] + bits)
    glyphs[ord(" ")] = bytes((2, height)) + bytes(height)
    numbers = bytearray(CODES)
    for number, each in enumerate(glyphs, 1):
        numbers[each] = number
    return bytes(numbers) + glyphs[ord(unknown)] + b"".join(glyphs.values())


@micropython.viper
def copy_glyph(sheet: ptr8, size: int, code: int, into: ptr8):
    start = CODES + sheet[code if code < CODES else CODES - 1] * size
    for at in range(size):
        into[at] = sheet[start + at]


@micropython.viper
def span(sheet: ptr8, size: int, text: ptr8, length: int) -> int:
    """The width of the text, with a pixel between its glyphs."""
    width = length - 1
    for at in range(length):
        code = text[at]
        width += sheet[CODES + sheet[code if code < CODES else CODES - 1] * size]
    return width
