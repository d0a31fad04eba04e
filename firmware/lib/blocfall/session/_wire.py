"""The cable's inner loops. Viper checks no bounds, so nothing here trusts a byte as a place."""

import micropython
from micropython import const

ptr8 = bytearray  # Viper has its own ptr8. This one is for CPython and mypy.

# No other byte of a message is as high as these, and nor is any byte of UTF-8.
START = const(0xFA)
END = const(0xF5)
LONGEST = const(200)  # A message has at most this many bytes, from START to END.


@micropython.viper
def checksum(data: ptr8, start: int, end: int) -> int:
    """A 24-bit CRC with the polynomial 0x800063, a byte at a time."""
    crc = 0xB10CFA
    for at in range(start, end):
        top = (crc >> 16) ^ data[at]
        top ^= top >> 1
        top ^= top >> 2
        top ^= top >> 4
        crc = ((crc << 8) ^ (top << 23) ^ (top << 6) ^ (top << 5) ^ (top << 1) ^ top) & 0xFFFFFF
    return crc


@micropython.viper
def gather(message: ptr8, chunk: ptr8, at: int, end: int) -> int:
    """Add bytes to a message until one ends it. Returns the place after that one, or else 0.

    `message[0]` is its length so far, with the START; or 0 while there is no message.
    """
    length = message[0]
    while at < end:
        byte = chunk[at]
        at += 1
        if byte == START:
            length = 1
        elif length == LONGEST:
            length = 0
        elif length:
            if byte == END:
                message[0] = length & 0xFF
                return at
            message[length] = byte & 0xFF
            length += 1
    message[0] = length & 0xFF
    return 0


@micropython.viper
def pack(message: ptr8, at: int, cells: ptr8, row: int, top: int, nibbles: ptr8) -> int:
    """Write twelve cells of each row, two to a byte, from the one at `row` up to `top`."""
    while row >= top:
        for pair in range(6):
            cell = row + pair * 2
            message[at] = (nibbles[cells[cell] & 31] << 4 | nibbles[cells[cell + 1] & 31]) & 0xFF
            at += 1
        row -= 16
    return at


@micropython.viper
def unpack(message: ptr8, at: int, end: int, cells: ptr8, row: int, letters: ptr8):
    """Do the reverse of `pack`. The rows above the message's last are emptied."""
    while row >= 0:
        for pair in range(6):
            byte = 0
            if at < end:
                byte = message[at]
            cells[row + pair * 2] = letters[byte >> 4]
            cells[row + pair * 2 + 1] = letters[byte & 15]
            at += 1
        row -= 16
