"""Finds the words that an ST7920 has yet to get, and spells them out for the wire."""

import micropython
from micropython import const

ptr8 = bytearray  # viper has its own; this one is for CPython and mypy

COMMAND = const(0xF8)
_DATA = const(0xFA)
_SET_ADDRESS = const(0x80)
ADDRESS_BYTES = const(6)  # start, Y, X, start
WORD_BYTES = const(4)  # every byte goes as two nibbles, each at the top of a byte
ROW_SHIFT = const(16)


@micropython.viper
def mark_row(pixels: ptr8, shadow: ptr8, touched: ptr8, row: int):
    """Make a whole row count as changed."""
    for column in range(16):
        shadow[(row << 4) + column] = (pixels[(row << 4) + column] ^ 0xFF) & 0xFF
    touched[row] = 0xFF


@micropython.viper
def move_to_front(wire: ptr8, start: int, end: int):
    for at in range(start, end):
        wire[at - start] = wire[at]


@micropython.viper
def encode(
    touched: ptr8,
    first_row: int,
    scan: int,
    pixels: ptr8,
    shadow: ptr8,
    wire: ptr8,
    used: int,
    room: int,
) -> int:
    """Append changed words to `wire[used:room]`, the urgent lane first, and unmark them.

    It looks at `scan` rows of the lanes, from `first_row` on. Returns the bytes now used.
    If room ran out, 1 + the row to go on from is above ROW_SHIFT.
    """
    for slot in range(scan):
        lane_row = (slot & 64) | ((slot + first_row) & 63)
        marks = touched[lane_row]
        if marks == 0:
            continue
        row = lane_row & 63
        addressed = -1  # the word that the LCD would write next
        word = -1
        while marks >> (word + 1):
            word += 1
            if (marks >> word) & 1 == 0:
                continue
            at = (row << 4) + (word << 1)
            if pixels[at] == shadow[at] and pixels[at + 1] == shadow[at + 1]:
                continue
            need = WORD_BYTES
            if word != addressed:
                need += ADDRESS_BYTES
            if used + need > room:
                touched[lane_row] = (marks >> word << word) & 0xFF
                return used | ((row + 1) << ROW_SHIFT)
            if word != addressed:
                # The lower half of the screen lies to the right of the upper half in RAM.
                wire[used] = COMMAND
                wire[used + 1] = _SET_ADDRESS | (row & 0x10)
                wire[used + 2] = (row << 4) & 0xF0
                wire[used + 3] = _SET_ADDRESS
                wire[used + 4] = ((row & 32) << 2) | (word << 4)
                wire[used + 5] = _DATA
                used += ADDRESS_BYTES
            for half in range(2):
                byte = pixels[at + half]
                shadow[at + half] = byte
                wire[used] = byte & 0xF0
                wire[used + 1] = (byte << 4) & 0xF0
                used += 2
            addressed = word + 1
        touched[lane_row] = 0
    return used
