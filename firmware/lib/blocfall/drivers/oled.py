"""SSD1306 and SH1106 128x64 OLEDs on I2C. Only the columns that changed are sent.

Both are driven in page mode, the only one that the SH1106 has.

A tile is 16 columns of one 8-row page. There are 64, numbered as text is read, so
`tile & 56` is its top row and `tile & 7` its word in each row.
"""

from time import sleep_ms

import micropython
from micropython import const

from .canvas import Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import I2C, Pin

# A control byte says what follows it in the same write.
_COMMANDS = const(0x00)
_ONE_COMMAND = const(0x80)
_DATA = const(0x40)

_COLUMN_LOW = const(0x00)
_COLUMN_HIGH = const(0x10)
_ADDRESSING = const(0x20)  # SSD1306 only
_STOP_SCROLL = const(0x2E)  # SSD1306 only
_START_LINE = const(0x40)
_CONTRAST = const(0x81)
_CHARGE_PUMP = const(0x8D)  # SSD1306 only
_MIRROR_COLUMNS = const(0xA1)
_SHOW_RAM = const(0xA4)
_NOT_INVERTED = const(0xA6)
_MULTIPLEX = const(0xA8)
_DC_DC = const(0xAD)  # SH1106 only
_OFF = const(0xAE)
_ON = const(0xAF)
_PAGE = const(0xB0)
_MIRROR_ROWS = const(0xC8)
_ROW_OFFSET = const(0xD3)
_CLOCK = const(0xD5)
_ROW_PINS = const(0xDA)
_NOP = const(0xE3)

# fmt: off
_MODES = bytes((
    _COMMANDS,
    _NOP,  # taken as its value by a command that a restart cut short
    _CONTRAST, 0xCF,
    _MULTIPLEX, 63,
    _ROW_OFFSET, 0,
    _START_LINE,
    _ROW_PINS, 0x12,  # alternating, as a 64-row screen is wired
    _MIRROR_COLUMNS, _MIRROR_ROWS,  # puts the origin top left, with the module's pins on top
    _SHOW_RAM, _NOT_INVERTED,
))
# fmt: on
_CONTRAST_AT = const(3)
_CONTRASTS = b"\x01\x14\x38\x78\xcf"  # for each level of brightness
_TRIES = const(40)  # a module with a slow supply or reset circuit may take 2 s to answer
_TRY_MS = const(50)

_FLUSH_US = const(12_000)
# The processor's time is counted as well as the wire's. These are for a Pico, the slowest board.
_COMPARE_US = const(90)
_TURN_US = const(160)
_CLOCKS_PER_BYTE = const(9)  # eight bits and the acknowledgement
_HEADER_BYTES = const(7)
_FRAMING_BYTES = const(2)  # the address; then start, stop and the pause between writes
_TILE_WIDTH = const(16)
_TILES = const(64)
_ALL_COLUMNS = const(0xFFFF)
_URGENT = const(0)
_REST = const(64)
_UNTOUCHED = bytes(128)
_FLUSHES_PER_REFRESH = const(4)  # a tile at a time: the whole panel in 4.3 s

ptr8 = bytearray  # for CPython and mypy; viper knows the name itself


class _Oled:
    """Draw on `canvas`, which marks what it changes, and call `flush` once a frame."""

    _first_column = 0
    _own_modes = b""
    _power_up = b""  # allowed only while the panel is off
    _power_down = b""

    def __init__(self, i2c: "I2C", reset: "Pin | None", address: int, hz: int) -> None:
        self.pixels = bytearray(1024)
        self.touched = bytearray(128)
        self.canvas = Canvas(self.pixels, self.touched)
        self._shadow = bytearray(1024)
        self._i2c = i2c
        self._reset = reset
        self._address = address
        self._byte_us = (_CLOCKS_PER_BYTE * 1_000_000 + hz - 1) // hz
        self._tile_us = self._cost_us(_TILE_WIDTH)
        self._resume = bytearray(2)  # for each lane, so that every tile gets its turn
        self._flushes = 0
        self._lost = False  # a write has failed, so the panel may have lost its supply
        self._owed = 0  # tiles to send again at once, after that

        header = (_ONE_COMMAND, 0, _ONE_COMMAND, 0, _ONE_COMMAND, 0, _DATA)
        self._packet = bytearray(bytes(header) + bytes(_TILE_WIDTH))
        view = memoryview(self._packet)
        self._columns = view[_HEADER_BYTES:]
        # A slice allocates, so one of each length is made now.
        self._packets = [view[: _HEADER_BYTES + width] for width in range(_TILE_WIDTH + 1)]
        self._healing = bytearray(_MODES + self._own_modes + bytes((_ON,)))

        for _ in range(_TRIES):
            self._pulse_reset()
            if self._tell(bytes((_COMMANDS, _NOP))):
                return
            sleep_ms(_TRY_MS)
        raise OSError(
            f"no OLED answers at address 0x{address:02X}: check its wires, or set "
            f"OLED_ADDRESS = 0x{address ^ 1:02X} in the board file, or OLED_RESET if it has RST"
        )

    def start(self) -> None:
        """Set up a cold or a warm panel, and switch it on once it holds all of `pixels`."""
        self._command(bytes((_OFF,)) + self._healing[1:-1] + self._power_up)
        self._lost = False
        for tile in range(_TILES):
            self._send(tile, _ALL_COLUMNS)
        self._command(bytes((_ON,)))

    def flush(self) -> bool:
        """Send up to 12 ms of changes, the urgent first. True if some are left for next time."""
        if self._lost:
            self._pulse_reset()
            self._lost, self._owed = False, _TILES
            self.heal()
            return True
        room_us = _FLUSH_US
        try:
            if self.touched != _UNTOUCHED:
                # One tile's time is held back, so that a busy urgent lane cannot starve the other.
                room_us = self._drain(_URGENT, room_us - self._tile_us) + self._tile_us
                room_us = self._drain(_REST, room_us)
            while self._owed and room_us >= self._tile_us:
                self._owed -= 1
                room_us -= self._send(self._owed, _ALL_COLUMNS)
            if room_us >= self._tile_us:
                self._refresh()
        except OSError:  # noise or a loose wire must not end the game
            self._lost = True
        return self.touched != _UNTOUCHED

    def heal(self) -> None:
        """Send the modes again, in case noise or a dip in power changed them."""
        self._tell(self._healing)

    wake = heal

    def sleep(self) -> None:
        self._tell(bytes((_COMMANDS, _OFF)) + self._power_down)

    def dim(self, level: int) -> None:
        self._healing[_CONTRAST_AT] = _CONTRASTS[level - 1]
        self._tell(self._healing[: _CONTRAST_AT + 1])

    def _pulse_reset(self) -> None:
        if self._reset:
            for level in (0, 1):
                self._reset.value(level)
                sleep_ms(1)  # datasheets: 3 to 10 us

    def _tell(self, data: "bytes | bytearray") -> bool:
        try:
            self._i2c.writeto(self._address, data)
        except OSError:
            self._lost = True
            return False
        return True

    def _command(self, commands: bytes) -> None:
        self._i2c.writeto(self._address, bytes((_COMMANDS,)) + commands)

    def _drain(self, lane: int, room_us: int) -> int:
        """Send a lane's tiles while a whole one would fit. Returns the time left."""
        which = lane // _REST
        while room_us >= self._tile_us:
            tile = _next_touched(self.touched, lane, self._resume[which])
            if tile < 0:
                self._resume[which] = 0
                break
            self._resume[which] = (tile + 1) % _TILES
            room_us -= self._send(tile, 0)
        return room_us

    def _refresh(self) -> None:
        self._flushes = (self._flushes + 1) % (_TILES * _FLUSHES_PER_REFRESH)
        if self._flushes % _FLUSHES_PER_REFRESH == 0:
            self._send(self._flushes // _FLUSHES_PER_REFRESH, _ALL_COLUMNS)

    def _send(self, tile: int, columns: int) -> int:
        """Send these columns of a tile, and any that changed. Returns the time it takes."""
        columns |= _take_changes(self.pixels, self._shadow, self.touched, tile)
        if not columns:
            return _COMPARE_US
        span = _turn(self.pixels, tile, columns, self._columns)  # type: ignore[arg-type]
        column, width = (span >> 8) + self._first_column, span & 0xFF
        packet = self._packet
        packet[1] = _PAGE | tile >> 3
        packet[3] = _COLUMN_LOW | column & 0x0F
        packet[5] = _COLUMN_HIGH | column >> 4
        self._i2c.writeto(self._address, self._packets[width])
        return self._cost_us(width)

    def _cost_us(self, width: int) -> int:
        return _COMPARE_US + _TURN_US + (_FRAMING_BYTES + _HEADER_BYTES + width) * self._byte_us


class SSD1306(_Oled):
    """The usual controller of 0.96-inch modules."""

    # Page addressing; the clock as at reset; the charge pump on.
    _own_modes = bytes((_STOP_SCROLL, _ADDRESSING, 0x02, _CLOCK, 0x80, _CHARGE_PUMP, 0x14))
    _power_down = bytes((_CHARGE_PUMP, 0x10))


class SH1106(_Oled):
    """The usual controller of 1.3-inch modules. The screen shows the middle of its 132 columns."""

    _first_column = 2
    _own_modes = bytes((_CLOCK, 0x50))  # as at reset
    _power_up = bytes((_DC_DC, 0x8B))  # on


@micropython.viper
def _next_touched(touched: ptr8, lane: int, start: int) -> int:
    """A lane's first touched tile from `start` on, going round; or -1."""
    for step in range(9):  # the first page comes twice: from `start`, and at last all of it
        page = ((start >> 3) + step) & 7
        words = 0
        for row in range(8):
            words |= touched[lane + (page << 3) + row]
        word = start & 7 if step == 0 else 0
        while words >> word:
            if (words >> word) & 1:
                return (page << 3) + word
            word += 1
    return -1


@micropython.viper
def _take_changes(pixels: ptr8, shadow: ptr8, touched: ptr8, tile: int) -> int:
    """Bring a tile's shadow up to date, and clear its marks in both lanes.

    Returns the columns that differed: bit 15 is the leftmost.
    """
    word = tile & 7
    others = 0xFF ^ (1 << word)
    columns = 0
    for row in range(8):
        y = (tile & 56) + row
        at = (y << 4) + (word << 1)
        columns |= (pixels[at] ^ shadow[at]) << 8 | (pixels[at + 1] ^ shadow[at + 1])
        shadow[at] = pixels[at]
        shadow[at + 1] = pixels[at + 1]
        touched[y] = touched[y] & others
        touched[y + 64] = touched[y + 64] & others
    return columns


@micropython.viper
def _turn(pixels: ptr8, tile: int, columns: int, out: ptr8) -> int:
    """Write the span that covers `columns` to `out`: a byte a column, top row in the low bit.

    Returns the span's first x, times 256, plus its width.
    """
    first = 0
    while not columns & (0x8000 >> first):
        first += 1
    last = 15
    while not columns & (0x8000 >> last):
        last -= 1
    left = ((tile & 7) << 4) + first
    width = last - first + 1
    for i in range(width):
        at = ((tile & 56) << 4) + ((left + i) >> 3)
        shift = 7 - ((left + i) & 7)
        column = 0
        for row in range(8):
            column |= ((pixels[at + (row << 4)] >> shift) & 1) << row
        out[i] = column & 0xFF
    return left << 8 | width
