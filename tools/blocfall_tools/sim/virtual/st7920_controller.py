"""The ST7920's instructions and memories, on a 128x64 screen.

The panel folds the controller's 256x32 screen in two: the right half lies below the left.
Left out, as they only affect text: the character shapes, the cursor and the shifts.
"""

import random

_RAM_ROWS = 64
_SHOWN_ROWS = 32
_ROW_BYTES = 32
_LINE_ROWS = 16  # the height of a line of text
_TEXT_BYTES = 4 * _ROW_BYTES
_SPACE = 0x20

_ADDRESS = 0x80
_SCROLL_OR_CGRAM = 0x40
_FUNCTION_SET = 0x20
_EIGHT_BIT, _EXTENDED, _GRAPHICS = 0x10, 0x04, 0x02  # its DL, RE and G bits
_DISPLAY_ON = 0x04

_INK = str.maketrans("01", ".#")


class Breach(Exception):
    """The datasheet forbids this, or does not say what it does."""


class Controller:
    def __init__(self, seed: int, warm: bool) -> None:
        self.graphics_ram = bytearray(random.Random(seed).randbytes(_RAM_ROWS * _ROW_BYTES))
        self.text_ram = bytearray([_SPACE] * _TEXT_BYTES)
        self.reset()
        if warm:
            self.extended = self.graphics_on = self.display_on = True
            self.scroll = 5
            self.text_ram[2:6] = b"warm"

    def reset(self) -> None:
        """Restore the modes. Neither memory is touched."""
        self.extended = self.graphics_on = self.display_on = self.standby = False
        self.scroll = 0
        self.reversed_lines: set[int] = set()
        self._eight_bit = True
        self._scroll_selected = False
        self._row: int | None = None  # the first half of a graphics address
        self._high_byte: int | None = None  # the first half of a graphics word
        self._ram: bytearray | None = self.text_ram  # where data goes; None for character shapes
        self._at = 0

    @property
    def showing_graphics(self) -> bool:
        return self.graphics_on and self.display_on and not self.standby

    def picture(self) -> list[str]:
        rows = [self._shown_row(y) for y in range(_SHOWN_ROWS)]
        return [row[:128] for row in rows] + [row[128:] for row in rows]

    def command(self, byte: int) -> None:
        """Carry out an instruction as far as can be; then raise Breach if it was wrong."""
        half_word, self._high_byte = self._high_byte, None
        row, self._row = self._row, None
        self.standby = False
        if self.extended and byte & _ADDRESS:
            self._graphics_address(row, byte & ~_ADDRESS)
        else:
            if _FUNCTION_SET <= byte < _SCROLL_OR_CGRAM:
                self._function_set(byte)
            elif self.extended:
                self._extended_command(byte)
            else:
                self._basic_command(byte)
            if row is not None:
                raise Breach(f"{byte:02X} came between the two halves of an address")
        if half_word is not None:
            raise Breach(f"{byte:02X} came between the two bytes of a word")

    def write(self, byte: int) -> bool:
        """Store a data byte. True if that changed the picture."""
        self.standby = False
        if self._row is not None:
            self._row = None
            raise Breach("data came between the two halves of an address")
        if self._ram is self.graphics_ram:
            return self._write_graphics(byte)
        if self._ram is self.text_ram:
            at, self._at = self._at, (self._at + 1) % _TEXT_BYTES
            old, self.text_ram[at] = self.text_ram[at], byte
            return old != byte and self.display_on and at < _TEXT_BYTES // 2
        return False

    def _aim(self, ram: bytearray | None, at: int) -> None:
        self._ram, self._at, self._high_byte = ram, at, None

    def _write_graphics(self, byte: int) -> bool:
        if self._high_byte is None:
            self._high_byte = byte
            return False
        ram, at = self.graphics_ram, self._at
        changed = ram[at] != self._high_byte or ram[at + 1] != byte
        ram[at], ram[at + 1], self._high_byte = self._high_byte, byte, None
        row, column = divmod(at, _ROW_BYTES)
        self._at = row * _ROW_BYTES + (column + 2) % _ROW_BYTES  # X wraps, and Y never moves
        return changed and self.showing_graphics and (row - self.scroll) % _RAM_ROWS < _SHOWN_ROWS

    def _graphics_address(self, row: int | None, value: int) -> None:
        if row is None:
            self._row, limit = value % _RAM_ROWS, _RAM_ROWS
        else:
            limit = _ROW_BYTES // 2
            self._aim(self.graphics_ram, row * _ROW_BYTES + value % limit * 2)
        if value >= limit:
            raise Breach(f"the graphics address {value} is out of range")

    def _function_set(self, byte: int) -> None:
        eight_bit, extended = bool(byte & _EIGHT_BIT), bool(byte & _EXTENDED)
        graphics = bool(byte & _GRAPHICS)
        if extended == self.extended:
            self._eight_bit = eight_bit
            if extended:
                self.graphics_on = graphics
        else:
            self.extended = extended
            if (eight_bit, graphics) != (self._eight_bit, self.graphics_on):
                raise Breach(f"{byte:02X} changes RE together with G or DL")

    def _basic_command(self, byte: int) -> None:
        if byte >= _ADDRESS:
            self._aim(self.text_ram, (byte - _ADDRESS) * 2 % _TEXT_BYTES)
        elif byte >= _SCROLL_OR_CGRAM:
            self._aim(None, 0)
        elif 0x08 <= byte <= 0x0F:  # display control
            self.display_on = bool(byte & _DISPLAY_ON)
        elif byte in (0x02, 0x03):  # home
            self._aim(self.text_ram, 0)
        elif byte == 0x01:  # clear
            self.text_ram[:] = [_SPACE] * _TEXT_BYTES
            self._aim(self.text_ram, 0)
        elif byte == 0x00:
            raise Breach("00 is not an instruction")

    def _extended_command(self, byte: int) -> None:
        if byte >= _SCROLL_OR_CGRAM and self._scroll_selected:
            self.scroll = byte - _SCROLL_OR_CGRAM
        elif 0x04 <= byte <= 0x07:  # reverse one line of text
            self.reversed_lines ^= {byte - 0x04}
        elif byte in (0x02, 0x03):  # choose what 40 to 7F mean
            self._scroll_selected = byte == 0x03
        elif byte == 0x01:
            self.standby = True
        else:
            raise Breach(f"{byte:02X} is not defined in the extended set")

    def _shown_row(self, y: int) -> str:
        bits = 0
        if self.display_on and not self.standby:
            row = (y + self.scroll) % _RAM_ROWS
            line = row // _LINE_ROWS
            # Every character is drawn as a solid block, and a space as nothing.
            text = self.text_ram[line * _ROW_BYTES : (line + 1) * _ROW_BYTES]
            if text.count(_SPACE) < _ROW_BYTES:
                bits = int.from_bytes(bytes(0 if c == _SPACE else 0xFF for c in text), "big")
            if self.graphics_on:
                at = row * _ROW_BYTES
                bits ^= int.from_bytes(self.graphics_ram[at : at + _ROW_BYTES], "big")
            if line in self.reversed_lines:
                bits ^= (1 << 8 * _ROW_BYTES) - 1
        return f"{bits:0256b}".translate(_INK)
