"""Checks a board file: on the host before it is copied, and on a board if it has changed since.

The wording of a refusal is in `advice`, which a board loads only if it has one to make.
"""

from . import parts
from .chips import ANY_CHIP, CHIPS, FAST_SPI_PINS, MISSING, NO_PULL_UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from ..core import Rules
    from .parts import Part

_OTHER_SETTINGS = "CHIP DISPLAY CONTROLS BUTTON_LABELS FREE_PINS PULLED_UP_PINS RULES MODE LEVEL"
_FACTS = "button_pins display_wiring has_stick link_uart"
_FACTS_OF_A_DISPLAY = "bus clock_idles driver face matrix"


class BoardError(ValueError):
    """A board file that cannot work. Each line names the file, a setting and the fix."""


class Board:
    """A board file's settings as attributes, with the defaults filled in.

    `parts` are those that it names, the display first. The settings of any other part need not be
    there, and its pins are free. Making one checks all but the game, and notes its `mistakes`, by
    setting. A setting that is wrong is then None, and whatever depends on it is not checked.
    """

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> "Any": ...

    def __init__(self, values: dict[str, object], filename: str) -> None:
        self.filename = filename
        self.values = values
        self.mistakes: dict[str, str] = {}
        known = names()
        for name in sorted(values):
            if name not in known and not name.startswith("__"):
                self._refuse("unknown", name, known)

        self.chip = CHIPS.get(self._take("CHIP", parts.NEEDED, sorted(CHIPS)), ANY_CHIP)
        display = self._take("DISPLAY", "st7920", sorted(parts.DISPLAYS))
        self.display = parts.DISPLAYS[display or "st7920"]
        self.parts = ([self.display] if display else []) + self._controls()
        self.has_stick = parts.STICK in self.parts
        for part in self.parts:
            self._take_part(part, True)
        for part in parts.EVERY_PART:
            self._take_part(part, False)

        self.ADC_FULL_SCALE_MV: int = self.ADC_FULL_SCALE_MV or self.chip.adc_full_scale_mv
        labels: Any = values.get("BUTTON_LABELS", "CW CCW NEW HOLD")
        if not isinstance(labels, str) or len(labels.split()) != len(parts.BUTTONS.pins):
            self._refuse("labels", "BUTTON_LABELS")
        self.BUTTON_LABELS = labels
        self.FREE_PINS = self._take_pins("FREE_PINS")
        self.PULLED_UP_PINS = self._take_pins("PULLED_UP_PINS")
        if self.display.driver == "tft.Tft":
            self._check_tft()
        for name in ("LINK_TX", "LINK_RX"):
            wanted = self.OPPONENT == "cable" or self.LINK_TX is not self.LINK_RX
            if wanted and getattr(self, name) is None:
                self._refuse("needs_link", name)
        self._check_pins()
        self.link_uart = self.chip.uart(self.LINK_TX or 0)
        self.button_pins = [getattr(self, pin[0]) for pin in parts.BUTTONS.pins + parts.DPAD.pins]
        self.display_wiring = self._display_wiring()

    def check_game(
        self, names: "Sequence[str]" = (), find: "Callable[[str], Rules | None] | None" = None
    ) -> None:
        """This is apart because it loads the core, and a board sets up its screen before that.

        `names` and `find` are all the rule sets, if any have been added. Raises BoardError.
        """
        from ..core import MODES, RULE_SETS, rule_set

        usual = "matrix" if self.display.matrix else "standard"
        name = self._take("RULES", usual, names or RULE_SETS)
        rules = name and (find or rule_set)(name)
        self._take("MODE", "marathon", MODES)
        if rules and self.LED_MODULES and self.ROTATION is not None and not self.fits(rules):
            self._refuse("too_big", "RULES", rules)
        lowest, highest = rules.levels if rules else (0, 99)  # A damaged file is skipped.
        self._take("LEVEL", None, range(lowest, highest + 1))
        self.require_valid()

    def facts(self) -> "dict[str, Any]":
        """All that the rest of the firmware may use, as plain data. See launch.py."""
        kept = [name for name in names() if hasattr(self, name)] + _FACTS.split()
        display = {name: getattr(self.display, name) for name in _FACTS_OF_A_DISPLAY.split()}
        display["pins"] = [pin[:2] for pin in self.display.pins if pin[1] == "pwm"]
        return dict({name: getattr(self, name) for name in kept}, display=display)

    def require_valid(self) -> None:
        """Raises BoardError, with every mistake so far."""
        if self.mistakes:
            raise BoardError("\n".join(sorted(line for line in self.mistakes.values() if line)))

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

    def unfit(self, job: str, pin: int, name: str = "") -> str:
        """Why the pin cannot do this job; nothing if it can. A bus's job needs its setting."""
        chip = self.chip
        for reason, pins in chip.taken.items():
            if pin in pins and (pin not in self.FREE_PINS or reason == MISSING):
                return reason
        if job == "analog":
            if pin not in chip.analog:
                return "cannot read the stick, as it has no usable ADC"
        elif job == "switch":
            if pin in chip.input_only and pin not in self.PULLED_UP_PINS:
                return NO_PULL_UP
        elif pin in chip.input_only and job != "rx":
            return "is an input only"
        if chip.bus_pins and job in ("tx", "rx"):
            if pin % 4 != (job == "rx"):
                return "cannot be a UART's " + job.upper()
            tx = None if job == "tx" or "LINK_TX" in self.mistakes else self.LINK_TX
            if tx is not None and chip.uart(pin) != chip.uart(tx):
                return "is not on the UART of LINK_TX"
        if job in chip.bus_pins:
            setting = "WII_I2C" if name.startswith("WII") else self.display.options[0][0]
            bus = getattr(self, setting)
            if bus is not None and pin not in chip.bus_pins[job][bus]:
                return f"cannot carry that signal when {setting} = {bus}"
        return ""

    def is_clock_over(self, hz: int) -> bool:
        """Whether a colour panel's is, on pins that a classic ESP32 holds to 26.7 MHz."""
        wired = self.TFT_CLOCK, self.TFT_DATA
        if self.CHIP != "esp32" or self.display.driver != "tft.Tft" or None in wired:
            return False
        return (self.TFT_HZ or 0) > hz and FAST_SPI_PINS.get(self.TFT_SPI, wired) != wired

    def _controls(self) -> "list[Part]":
        """Beside a pad or a module, a stick or a d-pad is there only if it has a pin."""
        name: Any = self.values.get("CONTROLS")
        self.CONTROLS = name
        if not (name is None or is_module_name(name)):
            self._refuse("module_name", "CONTROLS")
        found = [part for each, part in parts.PADS.items() if each == name]
        for part in (parts.DPAD, parts.STICK):
            is_wired = any(self.values.get(pin[0]) is not None for pin in part.pins)
            if is_wired or (part is parts.STICK and name is None):
                found.append(part)
                break
        return found + [parts.BUTTONS, parts.PIEZO, parts.LINK]

    def _take_part(self, part: "Part", used: bool) -> None:
        chip = self.chip
        for name, default, allowed in part.options:
            buses = chip.spi_buses if part.bus == "spi" else chip.i2c_buses
            unneeded = default is parts.NEEDED and not used
            if name == "TFT_SIZE" and not used:  # It may be the size of any kind of panel.
                allowed = sorted(parts.TFT_OFFSETS)
            if not hasattr(self, name):  # Several parts may have the same setting.
                self._take(name, None if unneeded else default, allowed or buses)
        if self.CONTROLS is not None and part in (parts.DPAD, parts.BUTTONS):
            used = False  # Any of these keys may come from the pad instead.
        for name, _, _, needed in part.pins:
            if not hasattr(self, name):
                self._take(name, parts.NEEDED if needed and used else None, range(chip.highest + 1))

    def _take(self, name: str, default: object, allowed: "Sequence[object]") -> "Any":
        value: Any = self.values.get(name, default)
        if isinstance(allowed, range):  # MicroPython's `in` would count through it.
            fits = type(value) is int and allowed.start <= value < allowed.stop
        else:  # Types are compared because True and 1.0 both equal 1.
            fits = type(value) is type(allowed[0]) and value in allowed
        if not (fits or value is default is None):
            self._refuse("bad_value", name, default, allowed)
            value = None
        setattr(self, name, value)
        return value

    def _take_pins(self, name: str) -> "Sequence[int]":
        given: Any = self.values.get(name, ())
        pins: Sequence[int] = given if isinstance(given, (tuple, list)) else (given,)
        if not all(type(pin) is int and 0 <= pin <= self.chip.highest for pin in pins):
            self._refuse("pin_list", name)
        return pins

    def _display_wiring(self) -> "tuple[Any, ...]":
        """Its bus and clock, the bus's pins by job, its outputs, and its driver's arguments."""
        part, signals, outputs = self.display, {}, []
        for name, job, _, _ in part.pins:
            if job == "pwm" and self.BACKLIGHT_ON == "low":
                job = "inverted"
            if job in ("low", "high", "pwm", "inverted"):
                outputs.append((job, getattr(self, name)))
            else:
                signals[job] = getattr(self, name)
        bus, hz = (getattr(self, option[0]) for option in part.options[:2])
        return bus, hz, signals, outputs, [getattr(self, name, None) for name in part.arguments]

    def _check_tft(self) -> None:
        if self.TFT_CS is self.TFT_RESET is None and "TFT_CS" not in self.mistakes:
            self._refuse("needs_reset", "TFT_RESET")
        # The clock is rounded to 80 MHz over a whole number, so 33 MHz still gives 26.7.
        if self.is_clock_over(33_333_333):
            self._refuse("too_fast", "TFT_HZ")
        if not self.TFT_SIZE:
            return
        width, height = (int(side) for side in self.TFT_SIZE.split("x"))
        is_st7735 = self.DISPLAY == "st7735"
        across, down = (162, 132) if is_st7735 else (320, 240)
        spare = -height % 8  # The picture is whole blocks, so it runs this far past either edge.
        x, y = parts.TFT_OFFSETS[self.TFT_SIZE]
        x = self._take("TFT_X_OFFSET", x, range(across + 1 - width))
        y = self._take("TFT_Y_OFFSET", y, range(spare, down + 1 - height - spare))
        if is_st7735 and not (x or y):  # Such a module has its chip set to just that much memory.
            across, down = width, height
        self.tft_area = (x, y, width, height, across, down)

    def _check_pins(self) -> None:
        pins = self.pins()
        buttons = [getattr(self, pin[0]) for pin in parts.BUTTONS.pins]
        # The stick's switch may serve as one of the buttons.
        if self.STICK_SWITCH in buttons and self.BUTTONS_CLOSE_TO != "3V3":
            pins = [pin for pin in pins if pin[0] != "STICK_SWITCH"]
        if self.CONTROLS == "wii" and self.display.bus == "i2c" and self.WII_I2C == self.OLED_I2C:
            if (self.WII_SCL, self.WII_SDA) != (self.OLED_SCL, self.OLED_SDA):
                self._refuse("shared_bus", "WII_I2C")
            pins = [pin for pin in pins if not pin[0].startswith("WII")]
        for at, (name, job, pin) in enumerate(pins):
            problem = self.unfit(job, pin, name)
            for other, _, its_pin in pins[at + 1 :]:
                if its_pin == pin:
                    problem = problem or "is also the pin of " + other
            closes_high = self.BUTTONS_CLOSE_TO == "3V3" and name.startswith("BUTTON")
            if closes_high and pin in self.PULLED_UP_PINS:
                self._refuse("always_high", name)
            elif problem:
                self._refuse("bad_pin", name, job, problem)

    def _refuse(self, kind: str, name: str, *details: object) -> None:
        from . import advice

        if name not in self.mistakes:
            self.mistakes[name] = getattr(advice, kind)(self, name, *details)


def is_module_name(name: object) -> bool:
    """Whether `import` could be given it, by itself."""
    if not isinstance(name, str) or not name or name[0].isdigit():
        return False
    return all(letter == "_" or letter.isdigit() or "a" <= letter.lower() <= "z" for letter in name)


def names() -> set[str]:
    """Every setting that a board file may have."""
    found = {row[0] for part in parts.EVERY_PART for row in part.pins + part.options}
    return found.union(_OTHER_SETTINGS.split())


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
    board = Board(values, filename)
    board.require_valid()
    return board
