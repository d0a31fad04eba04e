"""A Pico's MicroPython, as a UF2 file, and the same with files added."""

import struct
from collections.abc import Iterator

from blocfall_tools.packaging import file_system
from blocfall_tools.packaging.file_system import BLOCK_BYTES
from blocfall_tools.packaging.image import Files

MAGIC = b"UF2\nWQ]\x9e"

# Magic, flags, address, payload bytes, number, count, family, payload and padding, magic.
_BLOCK = struct.Struct("<8s6I476s4s")
_END_MAGIC = b"\x30\x6f\xb1\x0a"
_HAS_FAMILY = 0x2000
_PAGE_BYTES = 256
_FLASH = range(0x1000_0000, 0x1100_0000)
_FAMILIES = {
    0xE48BFF56: ("RP2040", "armv6m"),
    0xE48BFF59: ("RP2350", "armv6m"),
    0xE48BFF5A: ("RP2350", "rv32imc"),
}
_ABSOLUTE = 0xE48BFF57  # A Pico 2's file starts with a block of this family (erratum RP2350-E10).

# The Pico SDK's binary info: a header near the start points to a list of pointers to entries.
_INFO_MARK = struct.pack("<I", 0x7188EBF2)
_INFO_WITHIN_BYTES = 4096
_BLOCK_DEVICE = struct.pack("<H2s", 7, b"MP")


class Uf2:
    """Raises ValueError or struct.error unless `content` is a whole MicroPython for a Pico."""

    chip = "rp2"

    def __init__(self, content: bytes) -> None:
        self._erratum_blocks = b""
        self._pages: dict[int, bytes] = {}
        kinds = set()
        for block in _BLOCK.iter_unpack(content):
            magic, _, address, size, _, count, family, payload, end = block
            if (magic, end) != (MAGIC, _END_MAGIC):
                raise ValueError("it is damaged")
            if family == _ABSOLUTE and not self._pages:
                self._erratum_blocks += _BLOCK.pack(*block)
                continue
            if family not in _FAMILIES:
                raise ValueError("it is for a chip that Blocfall does not run on")
            if size != _PAGE_BYTES or address % size or address not in _FLASH:
                raise ValueError("it is damaged")
            self._pages[address] = payload[:size]
            kinds.add((family, count))
        if [count for _, count in kinds] != [len(self._pages)]:
            raise ValueError("it is cut short or damaged")
        self._family = kinds.pop()[0]
        self.processor, self.arch = _FAMILIES[self._family]
        addresses = range(_FLASH.start, max(self._pages) + 1, _PAGE_BYTES)
        self.program = b"".join(map(self._page, addresses))
        self._files = self._find_files()

    def with_files(self, files: Files) -> bytes:
        # The RP2040's boot ROM tells sectors apart by block number (erratum RP2040-E14), so each
        # 16 blocks must be one whole sector.
        sectors = {at - at % BLOCK_BYTES for at in self._pages if at not in self._files}
        pages = {
            at: self._page(at)
            for sector in sectors
            for at in range(sector, sector + BLOCK_BYTES, _PAGE_BYTES)
        }
        system = file_system.make(files, len(self._files), _PAGE_BYTES)
        for at in range(0, len(system), _PAGE_BYTES):
            pages[self._files.start + at] = system[at : at + _PAGE_BYTES]
        return self._erratum_blocks + b"".join(self._blocks(pages))

    def _page(self, address: int) -> bytes:
        return self._pages.get(address, b"\xff" * _PAGE_BYTES)

    def _blocks(self, pages: dict[int, bytes]) -> Iterator[bytes]:
        for number, (address, page) in enumerate(sorted(pages.items())):
            fields = (_HAS_FAMILY, address, _PAGE_BYTES, number, len(pages), self._family)
            yield _BLOCK.pack(MAGIC, *fields, page, _END_MAGIC)

    def _read(self, address: int, size: int) -> bytes:
        return self.program[address - _FLASH.start :][:size] if address in _FLASH else b""

    def _find_files(self) -> range:
        header = self.program.find(_INFO_MARK, 0, _INFO_WITHIN_BYTES)
        start, end = struct.unpack_from("<2I", self.program, header + 4) if header >= 0 else (0, 0)
        for (pointer,) in struct.iter_unpack("<I", self._read(start, end - start)):
            entry = self._read(pointer, 16)
            if entry.startswith(_BLOCK_DEVICE):
                name, address, size = struct.unpack("<4x3I", entry)
                if self._read(name, 12) != b"MicroPython\0":  # it may have a ROMFS too
                    continue
                if address % BLOCK_BYTES or address not in _FLASH or size > len(_FLASH):
                    raise ValueError("it is damaged")
                return range(address, address + size)
        raise ValueError("it is not MicroPython, or does not say where its files go")
