"""The pipe to the host: each record is a header, and perhaps some bytes."""

import sys
from struct import calcsize, pack_into

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

HEADER = "<BqqH"  # kind, microseconds since power-on, value, bytes that follow
SELECT = 0
RESET = 1
WIRE = 2  # its value is the nanoseconds that a byte takes
MARK = 3
END = 4
IS_DATA = 5
I2C_WRITE = 6

pipe: "BinaryIO" = sys.stdout.buffer  # until the host's own is opened
_header = bytearray(calcsize(HEADER))


def record(kind: int, time_us: int, value: int, data: "bytes | bytearray" = b"") -> None:
    pack_into(HEADER, _header, 0, kind, time_us, value, len(data))
    pipe.write(_header)
    if data:
        pipe.write(data)
