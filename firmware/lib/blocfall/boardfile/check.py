"""Checks a board file: on the host before it is copied, and on a board if it has changed since.

The wording of a refusal is in `advice`, which a board loads only if it has one to make.
"""

from . import parts
from .chips import CHIPS, MISSING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from ..core import Rules
    from .parts import Part

_GAME = ("RULES", "MODE", "LEVEL")


class BoardError(ValueError):
    """A board file that cannot work. The message names the file, the setting and the fix."""


class Board:
    """A board file's settings as attributes, with the defaults filled in.

    `parts` are those that it names, the display first. The settings of any other part need not be
    there, and its pins are free. Making one checks all but the game, which `check_game` does.
    The rest of the firmware may use only `display` and the plain attributes: see checked.py.
    """

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> "Any": ...

    def __init__(self, values: dict[str, object], filename: str) -> None:
        self.filename = filename
        self.values = values
        known = names()
        for name in sorted(values):
            if name not in known and not name.startswith("__"):
                raise self._refusal("unknown", name, known)

        self.chip = CHIPS[self._take("CHIP", parts.NEEDED, sorted(CHIPS))]
        self.display = parts.DISPLAYS[self._take("DISPLAY", "st7920", sorted(parts.DISPLAYS))]
        has_dpad = any(values.get(pin[0]) is not None for pin in parts.DPAD.pins)
        unused = parts.STICK if has_dpad else parts.DPAD
        self.parts = [self.display] + [part for part in parts.CONTROLS if part is not unused]
        for part in _every_part():
            if part not in self.parts:
                self._take_part(part, False)
        for part in self.parts:  # These go last, since another part may share a setting.
            self._take_part(part, True)

        self.ADC_FULL_SCALE_MV: int = self.ADC_FULL_SCALE_MV or self.chip.adc_full_scale_mv
        labels = values.get("BUTTON_LABELS", "CW CCW NEW HOLD")
        if not isinstance(labels, str) or len(labels.split()) != len(parts.BUTTONS.pins):
            raise self._refusal("labels", "BUTTON_LABELS")
        self.BUTTON_LABELS = labels
        free = values.get("FREE_PINS", ())
        self.FREE_PINS = free = free if isinstance(free, (tuple, list)) else (free,)
        if not all(type(pin) is int and 0 <= pin <= self.chip.highest for pin in free):
            raise self._refusal("free_pins", "FREE_PINS")
        if self.display.driver == "tft.Tft":
            self._check_tft()
        for name in ("LINK_TX", "LINK_RX"):
            wanted = self.OPPONENT == "cable" or self.LINK_TX is not self.LINK_RX
            if wanted and getattr(self, name) is None:
                raise self._refusal("needs_link", name)
        self._check_pins()
        self.link_uart = self.chip.uart(self.LINK_TX or 0)

    def check_game(
        self, names: "Sequence[str]" = (), find: "Callable[[str], Rules | None] | None" = None
    ) -> None:
        """This is apart because it loads the core, and a board sets up its screen before that.

        `names` and `find` are all the rule sets, if any have been added.
        """
        from ..core import MODES, RULE_SETS, rule_set

        usual = "matrix" if self.display.matrix else "standard"
        rules = (find or rule_set)(self._take("RULES", usual, names or RULE_SETS))
        self._take("MODE", "marathon", MODES)
        if rules and not self.fits(rules):
            raise self._refusal("too_big", "RULES", rules)
        lowest, highest = rules.levels if rules else (0, 99)  # A damaged file is skipped.
        self._take("LEVEL", None, range(lowest, highest + 1))

    def fits(self, rules: "Rules") -> bool:
        """Whether the display has room for this well. Only LEDs may have too little."""
        along, across = rules.width, rules.height
        if self.ROTATION % 180:
            along, across = across, along
        return not self.display.matrix or (along <= 8 * self.LED_MODULES and across <= 8)

    def pins(self) -> list[tuple[str, str, int]]:
        """The setting, job and number of each pin that is wired."""
        wired = ((pin[0], pin[1], getattr(self, pin[0])) for p in self.parts for pin in p.pins)
        return [pin for pin in wired if pin[2] is not None]

    def unfit(self, job: str, pin: int) -> str:
        """Why the pin cannot do this job; nothing if it can."""
        chip = self.chip
        for reason, pins in chip.taken.items():
            if pin in pins and (pin not in self.FREE_PINS or reason == MISSING):
                return reason
        if job == "analog":
            if pin not in chip.analog:
                return "cannot read the stick, as it has no usable ADC"
        elif pin in chip.input_only and job != "rx":
            return "has no pull-up, which a switch needs" if job == "switch" else "is an input only"
        if chip.bus_pins and job in ("tx", "rx"):
            if pin % 4 != (job == "rx"):
                return "cannot be a UART's " + job.upper()
            if job == "rx" and chip.uart(pin) != chip.uart(self.LINK_TX or 0):
                return "is not on the UART of LINK_TX"
        setting = self.display.options[0][0]
        bus = getattr(self, setting)
        if job in chip.bus_pins and pin not in chip.bus_pins[job][bus]:
            return f"cannot carry that signal when {setting} = {bus}"
        return ""

    def _take_part(self, part: "Part", used: bool) -> None:
        chip = self.chip
        for name, default, allowed in part.options:
            buses = chip.spi_buses if part.bus == "spi" else chip.i2c_buses
            unneeded = default is parts.NEEDED and not used
            self._take(name, None if unneeded else default, allowed or buses)
        for name, _, _, needed in part.pins:
            default = parts.NEEDED if needed and used else None
            self._take(name, default, range(chip.highest + 1))

    def _take(self, name: str, default: object, allowed: "Sequence[object]") -> "Any":
        value: Any = self.values.get(name, default)
        if isinstance(allowed, range):  # MicroPython's `in` would count through it.
            fits = type(value) is int and allowed.start <= value < allowed.stop
        else:  # Types are compared because True and 1.0 both equal 1.
            fits = type(value) is type(allowed[0]) and value in allowed
        if not (fits or value is default is None):
            raise self._refusal("bad_value", name, default, allowed)
        setattr(self, name, value)
        return value

    def _check_tft(self) -> None:
        width, height = (int(side) for side in self.TFT_SIZE.split("x"))
        odd = height & 1  # Such a screen is sent one row more than it has.
        x = self._take("TFT_X_OFFSET", 40 * odd, range(321 - width))
        y = self._take("TFT_Y_OFFSET", 53 * odd, range(odd, 241 - height - odd))
        self.tft_area = (x, y, width, height)
        if self.TFT_CS is self.TFT_RESET is None:
            raise self._refusal("needs_reset", "TFT_RESET")

    def _check_pins(self) -> None:
        pins = self.pins()
        buttons = [getattr(self, pin[0]) for pin in parts.BUTTONS.pins]
        # The stick's switch may serve as one of the buttons.
        if self.STICK_SWITCH in buttons and self.BUTTONS_CLOSE_TO == "GND":
            pins = [pin for pin in pins if pin[0] != "STICK_SWITCH"]
        for name, job, pin in pins:
            problem = self.unfit(job, pin)
            for other, _, its_pin in pins:
                if its_pin == pin and other != name:
                    problem = problem or "is also the pin of " + other
            if problem:
                raise self._refusal("bad_pin", name, job, problem)

    def _refusal(self, kind: str, *details: object) -> BoardError:
        from . import advice

        return BoardError(getattr(advice, kind)(self, *details))


def _every_part() -> "list[Part]":
    return list(parts.DISPLAYS.values()) + list(parts.CONTROLS)


def names() -> set[str]:
    """Every setting that a board file may have."""
    found = {row[0] for part in _every_part() for row in part.pins + part.options}
    return found.union(("CHIP", "DISPLAY", "BUTTON_LABELS", "FREE_PINS") + _GAME)


def check(values: dict[str, object], filename: str, *rule_sets: "Any") -> Board:
    """The board that a board file's values describe, wholly checked. Raises BoardError."""
    board = Board(values, filename)
    board.check_game(*rule_sets)
    return board


def read_and_check(filename: str) -> Board:
    """Run the board's own file, in any encoding that Notepad offers. Raises BoardError."""
    lines = []
    try:
        with open(filename, "rb") as file:
            for line in file:
                # Settings are ASCII. The rest is a BOM, UTF-16's zeros, a no-break space or
                # part of a comment.
                if max(line) > 127 or not min(line):
                    line = bytes(code for code in line if 0 < code < 128)
                lines.append(line)
    except OSError:
        raise BoardError(filename + " is missing; run `blocfall flash`, or copy a board file to it")
    values: dict[str, object] = {}
    try:
        exec(b"".join(lines), values)
    except (SyntaxError, NameError) as error:
        from .advice import unreadable

        raise BoardError(unreadable(filename, lines, error))
    return Board(values, filename)
