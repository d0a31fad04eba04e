"""An ESP32's MicroPython, as a .bin file, and the same with files added.

The file is a copy of the flash from the bootloader on: bootloader, partition table, program.
"""

import hashlib
import struct
from typing import NamedTuple

from blocfall_tools.packaging import file_system
from blocfall_tools.packaging.file_system import BLOCK_BYTES
from blocfall_tools.packaging.image import CHIP_ARCHES, Files

MAGIC = b"\xe9"

# By the number in the header: a board file's CHIP, esptool's name, and the bootloader's address.
_CHIPS = {
    0: ("esp32", "ESP32", 0x1000),
    5: ("esp32c3", "ESP32-C3", 0),
    9: ("esp32s3", "ESP32-S3", 0),
}
_HEADER = struct.Struct("<cBxB8xH9x?")  # magic, segments, flash size and speed, chip, has a hash
_PAGE_BYTES = 32  # MicroPython's default for littlefs

_TABLE_AT, _TABLE_BYTES = 0x8000, 0xC00
_ROW = struct.Struct("<2sBBII16sI")
_ROW_MAGIC = b"\xaa\x50"
_MD5_ROW = b"\xeb\xeb" + b"\xff" * 14
_APP, _DATA, _FAT = 0, 1, 0x81  # MicroPython gives its littlefs the subtype of FAT


class _Partition(NamedTuple):
    magic: bytes
    kind: int
    subtype: int
    address: int
    size: int
    label: bytes
    flags: int


class EspBin:
    """Raises ValueError or struct.error unless `content` is a whole MicroPython for an ESP32."""

    def __init__(self, content: bytes) -> None:
        _, _, size_and_speed, number, _ = _HEADER.unpack_from(content)
        if number not in _CHIPS:
            raise ValueError("it is for a chip that Blocfall does not run on")
        self.chip, self.processor, self.address = _CHIPS[number]
        self.arch = CHIP_ARCHES[self.chip]
        self._flash = b"\xff" * self.address + content

        self._table = _read_table(self._flash[_TABLE_AT : _TABLE_AT + _TABLE_BYTES])
        app = next((row for row in self._table if row.kind == _APP), None)
        if app is None:
            raise ValueError("it has no partition table")
        self.program = _whole_program(self._flash[app.address :])
        self._files = self._find_files(flash_bytes=0x10_0000 << (size_and_speed >> 4))
        if self._files.address < app.address + len(self.program):
            raise ValueError("its files come before its program")
        self.flash_bytes = max(row.address + row.size for row in self._table)

    def with_files(self, files: Files) -> bytes:
        rows = b"".join(_ROW.pack(*row) for row in self._table)
        flash = bytearray(self._flash[: self._files.address].ljust(self._files.address, b"\xff"))
        flash[_TABLE_AT : _TABLE_AT + _TABLE_BYTES] = _with_md5(rows).ljust(_TABLE_BYTES, b"\xff")
        flash += file_system.make(files, self._files.size, _PAGE_BYTES)
        return bytes(flash[self.address :])

    def _find_files(self, flash_bytes: int) -> _Partition:
        labels = {row.label.rstrip(b"\0"): row for row in self._table if row.kind == _DATA}
        if b"vfs" in labels:
            return labels[b"vfs"]
        if b"ffat" in labels:
            raise ValueError("it keeps its files in FAT, not littlefs")
        # From 1.26, MicroPython with no such row takes all the rest of the flash that it finds.
        # littlefs must know its size beforehand, so a row is added that fixes it.
        end = max(row.address + row.size for row in self._table)
        if end % BLOCK_BYTES or end >= flash_bytes:
            raise ValueError("it leaves no room for files")
        self._table.append(_Partition(_ROW_MAGIC, _DATA, _FAT, end, flash_bytes - end, b"vfs", 0))
        return self._table[-1]


def _read_table(table: bytes) -> list[_Partition]:
    """Raises ValueError unless the rows match their MD5, which ESP-IDF lets a build leave out."""
    found = [_Partition(*row) for row in _ROW.iter_unpack(table) if row[0] == _ROW_MAGIC]
    rows = b"".join(_ROW.pack(*row) for row in found)
    if found and table not in (each.ljust(len(table), b"\xff") for each in (_with_md5(rows), rows)):
        raise ValueError("its partition table is damaged")
    return found


def _with_md5(rows: bytes) -> bytes:
    return rows + _MD5_ROW + hashlib.md5(rows, usedforsecurity=False).digest()


def _whole_program(flash: bytes) -> bytes:
    """The program that `flash` starts with: a header, segments, a checksum, and often a hash."""
    magic, segments, _, _, has_hash = _HEADER.unpack_from(flash)
    end = _HEADER.size
    for _ in range(segments):
        end += 8 + struct.unpack_from("<4xI", flash, end)[0]
    end += 16 - end % 16
    digest = hashlib.sha256(flash[:end]).digest() if has_hash else b""
    if magic != MAGIC or len(flash) < end or not flash.startswith(digest, end):
        raise ValueError("it is cut short or damaged")
    return flash[: end + len(digest)]
