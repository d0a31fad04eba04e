"""A strict chain of MAX7219 modules. It sees only its wires, and reports each datasheet breach."""

import random

from blocfall_tools.sim.virtual.display import Display

FASTEST_HZ = 10_000_000
DECODE, INTENSITY, SCAN_LIMIT, RUNNING, TEST = 0x9, 0xA, 0xB, 0xC, 0xF

_NO_OP = 0x0
_DIGITS = range(0x1, 0x9)
_REGISTERS = (*_DIGITS, DECODE, INTENSITY, SCAN_LIMIT, RUNNING, TEST)
_FEWEST_COOL_DIGITS = 4  # with fewer scanned, a digit's driver takes too much power
_CODE_B = bytes.fromhex("7e 30 6d 79 33 5b 5f 70 7f 7b 01 4f 37 0e 67 00")  # 0 to 9, -EHLP, blank

# For each LED_WIRING, what drives a module's rows from the top and its columns from the left, with
# its input on the right. A digit is its number, and a segment its letter; P is the point.
_SEGMENTS = "GFEDCBAP"  # from bit 0 up
_WIRINGS = {
    1: ("01234567", "PABCDEFG"),  # FC-16
    2: ("01234567", "GFEDCBAP"),  # Parola
    3: ("76543210", "PABCDEFG"),
    4: ("76543210", "GFEDCBAP"),  # ICStation
    5: ("GFEDCBAP", "76543210"),
    6: ("PABCDEFG", "76543210"),  # generic, with the chip beside the LEDs
    7: ("GFEDCBAP", "01234567"),
    8: ("PABCDEFG", "01234567"),
}


class LedChain(Display):
    """The modules, just powered; or, if `warm`, as another program might have left them.

    `chips` holds each one's registers, the nearest first.
    """

    def __init__(self, modules: int, wiring: int = 1, *, seed: int = 0, warm: bool = False) -> None:
        super().__init__()
        self._random = random.Random(seed)
        self.chips = [self._powered_up(warm) for _ in range(modules)]
        rows, columns = _WIRINGS[wiring]
        self._leds = [[_led(row, column) for column in columns] for row in rows]
        self._shifted = bytes(2 * modules)  # the furthest chip's word first
        self._unlatched = 0
        self._cs = 1
        self._off_until_us = 0.0
        self._lost_power = False  # Power was lost since the last latch.
        self._picture = self._render()

    def picture(self) -> list[str]:
        """The chain lying with its input on the right: 8 rows, `#` lit and `.` dark."""
        return self._picture

    @property
    def brightness(self) -> float:
        """The share of the time for which the nearest module's LEDs are driven."""
        chip = self.chips[0]
        if chip[TEST] & 1:
            return 31 / 32
        return (2 * (chip[INTENSITY] & 0xF) + 1) / 32 if chip[RUNNING] & 1 else 0

    def lose_supply(self, time_us: float, for_us: float) -> None:
        """Cut the power. The firmware cannot know, so a write that is cut short is no fault."""
        self.chips = [self._powered_up(warm=False) for _ in self.chips]
        self._shifted = bytes(len(self._shifted))
        self._off_until_us = time_us + for_us
        self._lost_power = True
        self._note_picture(time_us)

    def receive(self, time_us: float, data: bytes, hz: int, mode: int = 0) -> None:
        """A MAX7219 shifts whatever the level of CS. Its twin, the MAX7221, needs it low."""
        self.wire_bytes += len(data)
        if time_us < self._off_until_us:
            return
        if hz > FASTEST_HZ:
            self._fault(time_us, f"the clock is {hz} Hz, and at most {FASTEST_HZ} is allowed")
        if mode:
            self._fault(time_us, f"SPI mode {mode} was used, and not mode 0")
        if self._cs:
            self._fault(time_us, "data was sent while CS was high")
        self._shifted = (self._shifted + data)[-len(self._shifted) :]
        self._unlatched += len(data)

    def set_cs(self, time_us: float, level: int) -> None:
        """As CS rises, each chip takes the word that is in its shift register.

        It rises once with nothing sent, as the pin is made an output.
        """
        rises, self._cs = level > self._cs, level
        if not rises or time_us < self._off_until_us:
            return
        count, self._unlatched = self._unlatched, 0
        if count not in (0, len(self._shifted)) and not self._lost_power:
            self._fault(time_us, f"{count} bytes were latched, not two for each chip")
        self._lost_power = False
        words = zip(self._shifted[::2], self._shifted[1::2], strict=True)
        for chip, (address, value) in zip(reversed(self.chips), words, strict=True):
            self._write(time_us, chip, address & 0xF, value)
        self._note_picture(time_us)

    def _powered_up(self, warm: bool) -> dict[int, int]:
        """The datasheet resets the control registers, and promises nothing of the digits."""
        return {
            register: self._random.randrange(256) if warm or register in _DIGITS else 0
            for register in _REGISTERS
        }

    def _write(self, time_us: float, chip: dict[int, int], register: int, value: int) -> None:
        if register in chip:
            chip[register] = value
        elif register != _NO_OP:
            self._fault(time_us, f"there is no register {register:X}")
        scanned = (chip[SCAN_LIMIT] & 7) + 1
        overheats = chip[RUNNING] & 1 and scanned < _FEWEST_COOL_DIGITS
        if overheats and register in (RUNNING, SCAN_LIMIT):
            self._fault(time_us, f"it runs with only {scanned} of its digits scanned")

    def _note_picture(self, time_us: float) -> None:
        picture = self._render()
        if picture != self._picture:
            self._picture = picture
            self.changes_us.append(time_us)
            self.first_picture = self.first_picture or picture

    def _render(self) -> list[str]:
        modules = [_driven(chip) for chip in reversed(self.chips)]
        return [
            "".join(".#"[digits[digit] >> bit & 1] for digits in modules for digit, bit in row)
            for row in self._leds
        ]


def _led(row: str, column: str) -> tuple[int, int]:
    """The digit and the bit that light the LED where these two lines cross."""
    digit, segment = (row, column) if row.isdigit() else (column, row)
    return int(digit), _SEGMENTS.index(segment)


def _driven(chip: dict[int, int]) -> list[int]:
    """The segments that are lit in each digit."""
    if chip[TEST] & 1:
        return [0xFF] * 8
    lit = [0] * 8
    if chip[RUNNING] & 1:
        for digit in range((chip[SCAN_LIMIT] & 7) + 1):
            value = chip[_DIGITS[digit]]
            lit[digit] = value & 0x80 | _CODE_B[value & 0xF] if chip[DECODE] >> digit & 1 else value
    return lit
