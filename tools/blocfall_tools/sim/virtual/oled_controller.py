"""The commands and memory of the SSD1306 and the SH1106, on the usual 128x64 screen.

Left out: the movement of a scroll, and the SH1106's read-modify-write.
"""

import random
from collections.abc import Container
from typing import ClassVar, NamedTuple

from blocfall_tools.sim.virtual.st7920_controller import Breach

_WIDTH, _HEIGHT, _PAGES = 128, 64, 8
_ANY = range(256)
_HORIZONTAL, _VERTICAL, _BY_PAGE = 0, 1, 2

# Each command that a chip knows, and the values allowed for each byte that must follow it.
Commands = dict[int, tuple[Container[int], ...]]
_SHARED: Commands = {
    **dict.fromkeys([*range(0x18), *range(0x40, 0x80), *range(0xB0, 0xB8)], ()),  # addresses
    **dict.fromkeys([0xA0, 0xA1, 0xA4, 0xA5, 0xA6, 0xA7, 0xAE, 0xAF, 0xC0, 0xC8, 0xE3], ()),
    **dict.fromkeys([0x81, 0xD5, 0xD9, 0xDB], (_ANY,)),  # contrast, clock and drive levels
    0xD3: (range(_HEIGHT),),
}


class View(NamedTuple):
    """The registers that decide what the screen makes of the memory, as they are at reset."""

    on: bool = False
    supplied: bool = False
    all_lit: bool = False
    inverted: bool = False
    rows_mirrored: bool = False
    start_line: int = 0
    offset: int = 0

    @property
    def lit(self) -> bool:
        return self.on and self.supplied


class Controller:
    """What the two chips have in common."""

    commands: ClassVar[Commands]
    ram_width: ClassVar[int]
    supplied_at_reset: ClassVar[bool]

    def __init__(self, seed: int, warm: bool) -> None:
        self.ram = bytearray(random.Random(seed).randbytes(_PAGES * self.ram_width))
        self.view = View(supplied=self.supplied_at_reset)
        self.contrast = 0x7F
        self._page = self._column = 0
        self._columns_mirrored = False
        self._unfinished: list[int] = []
        if warm:
            self.view = View(on=True, supplied=True, inverted=True, start_line=5, offset=9)
            self._unfinished = [0x81]

    def picture(self) -> list[str]:
        view = self.view
        if not view.lit or view.all_lit:
            return [("#" if view.lit else ".") * _WIDTH] * _HEIGHT
        marks = "#." if view.inverted else ".#"
        margin = (self.ram_width - _WIDTH) // 2
        rows = []
        # The screen is mounted so that the last segment is on the left, and the last row on top.
        for y in range(_HEIGHT):
            line = y if view.rows_mirrored else _HEIGHT - 1 - y
            page, bit = divmod((line + view.start_line + view.offset) % _HEIGHT, 8)
            at = page * self.ram_width + margin
            columns = reversed(self.ram[at : at + _WIDTH])
            rows.append("".join(marks[byte >> bit & 1] for byte in columns))
        return rows

    def command(self, byte: int) -> None:
        code, *values = [*self._unfinished, byte]
        self._unfinished = []
        if code not in self.commands:
            raise Breach(f"{code:02X} is not a command of the {type(self).__name__}")
        allowed = self.commands[code]
        if len(values) < len(allowed):
            self._unfinished = [code, *values]
            return
        for value, fitting in zip(values, allowed, strict=True):
            if value not in fitting:
                raise Breach(f"{value:02X} is not a value for the command {code:02X}")
        self._execute(code, values)

    def write(self, byte: int) -> bool:
        """Store a data byte. True if that changed the picture."""
        if self._unfinished:
            raise Breach(f"data came before the command {self._unfinished[0]:02X} was whole")
        if self._column >= self.ram_width:
            raise Breach(f"data went to column {self._column}, which does not exist")
        segment = self.ram_width - 1 - self._column if self._columns_mirrored else self._column
        at = self._page * self.ram_width + segment
        old, self.ram[at] = self.ram[at], byte
        self._advance()
        return old != byte and self.view.lit

    def _advance(self) -> None:
        self._column += 1

    def _execute(self, code: int, values: list[int]) -> None:
        if code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif 0x40 <= code < 0x80:
            self.view = self.view._replace(start_line=code - 0x40)
        elif 0xB0 <= code < 0xB8:
            self._page = code - 0xB0
        elif code in (0xA0, 0xA1):  # it affects only what is written afterwards
            self._columns_mirrored = code == 0xA1
        elif code in (0xA4, 0xA5):
            self.view = self.view._replace(all_lit=code == 0xA5)
        elif code in (0xA6, 0xA7):
            self.view = self.view._replace(inverted=code == 0xA7)
        elif code in (0xC0, 0xC8):
            self.view = self.view._replace(rows_mirrored=code == 0xC8)
        elif code == 0x81:
            self.contrast = values[0]
        elif code == 0xD3:
            self.view = self.view._replace(offset=values[0])
        elif code in (0xAE, 0xAF):
            self.view = self.view._replace(on=code == 0xAF)
            if self.view.on and not self.view.supplied:
                raise Breach("the panel was switched on with its voltage converter off")
        elif (code == 0xA8 and values != [_HEIGHT - 1]) or (code == 0xDA and values != [0x12]):
            raise Breach(f"{code:02X} {values[0]:02X} does not suit a screen of 64 rows")


class SSD1306(Controller):
    ram_width = 128
    supplied_at_reset = False
    commands: ClassVar[Commands] = {
        **_SHARED,
        0x20: (range(3),),
        0x21: (range(_WIDTH),) * 2,
        0x22: (range(_PAGES),) * 2,
        **dict.fromkeys([0x26, 0x27], (_ANY,) * 6),  # setting up a scroll
        **dict.fromkeys([0x29, 0x2A], (_ANY,) * 5),
        **dict.fromkeys([0x2E, 0x2F], ()),
        0x8D: ((0x10, 0x14),),
        0xA3: (_ANY,) * 2,
        0xA8: (range(15, _HEIGHT),),
        0xDA: ((0x02, 0x12, 0x22, 0x32),),
    }

    def __init__(self, seed: int, warm: bool) -> None:
        super().__init__(seed, warm)
        self._scrolling = warm
        self._addressing = _VERTICAL if warm else _BY_PAGE
        self._column_window, self._page_window = [0, _WIDTH - 1], [0, _PAGES - 1]

    def write(self, byte: int) -> bool:
        if self._scrolling:
            raise Breach("data came during a scroll")
        return super().write(byte)

    def _advance(self) -> None:
        if self._addressing == _VERTICAL:
            if self._next_page():
                self._next_column()
        elif self._next_column() and self._addressing == _HORIZONTAL:
            self._next_page()

    def _next_column(self) -> bool:
        first, last = self._column_window
        wraps = self._column >= last
        self._column = first if wraps else self._column + 1
        return wraps

    def _next_page(self) -> bool:
        first, last = self._page_window
        wraps = self._page >= last
        self._page = first if wraps else self._page + 1
        return wraps

    def _execute(self, code: int, values: list[int]) -> None:
        by_page = self._addressing == _BY_PAGE
        if code in (0x21, 0x22) if by_page else code < 0x20 or 0xB0 <= code < 0xB8:
            raise Breach(f"{code:02X} is for another addressing mode")
        if code == 0x20:
            self._addressing = values[0]
        elif code == 0x21:
            self._column_window, self._column = values, values[0]
        elif code == 0x22:
            self._page_window, self._page = values, values[0]
        elif code in (0x2E, 0x2F):
            self._scrolling = code == 0x2F
        elif code == 0x8D:
            self.view = self.view._replace(supplied=values == [0x14])
        else:
            super()._execute(code, values)


class SH1106(Controller):
    """Page addressing only, and two columns on each side that are not on the screen."""

    ram_width = 132
    supplied_at_reset = True
    commands: ClassVar[Commands] = {
        **_SHARED,
        **dict.fromkeys([0x18, 0x30, 0x31, 0x32, 0x33], ()),  # columns from 128; pump voltages
        0xA8: (range(_HEIGHT),),
        0xAD: ((0x8A, 0x8B),),
        0xDA: ((0x02, 0x12),),
    }

    def _execute(self, code: int, values: list[int]) -> None:
        if code != 0xAD:
            super()._execute(code, values)
        elif self.view.on:
            raise Breach("the voltage converter was set while the panel was on")
        else:
            self.view = self.view._replace(supplied=values == [0x8B])
