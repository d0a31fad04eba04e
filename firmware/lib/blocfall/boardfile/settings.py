"""Every setting of a board file, with its default and the values it may take."""

from blocfall.boardfile.chips import CHIPS
from blocfall.boardfile.spelling import nearest
from blocfall.core import MODES, RULE_SETS, rule_set

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

# fmt: off
NAMES = (
    "CHIP", "DISPLAY", "ROTATION",
    "LCD_SPI", "LCD_CLOCK", "LCD_DATA", "LCD_CS", "LCD_RESET", "LCD_HZ",
    "OLED_I2C", "OLED_SCL", "OLED_SDA", "OLED_ADDRESS", "OLED_HZ",
    "STICK_X", "STICK_Y", "STICK_SWITCH", "ADC_FULL_SCALE_MV",
    "BUTTON_CW", "BUTTON_CCW", "BUTTON_NEW", "PIEZO",
    "RULES", "MODE", "LEVEL",
)
# fmt: on

_NEEDED = object()  # in place of a default
_LCD_STEADY_HZ = 500_000  # above this, many panels drop bytes


class BoardError(ValueError):
    """A board file that cannot work. The message names the file, the setting and the mend."""


class Board:
    """A board file's settings as attributes, with the defaults filled in.

    Settings of the display that is not chosen need not be there, and are then None.
    """

    def __init__(self, values: dict[str, object], filename: str) -> None:
        self.filename = filename
        self.warnings: list[str] = []
        self._values = values
        self._refuse_unknown_names()

        self.CHIP: str = self._choice("CHIP", sorted(CHIPS))
        chip = CHIPS[self.CHIP]
        self.DISPLAY: str = self._choice("DISPLAY", ("st7920", "ssd1306", "sh1106"), "st7920")
        self.ROTATION: int = self._choice("ROTATION", (0, 90, 180, 270), 90)

        self.has_lcd = self.DISPLAY == "st7920"
        for_lcd, for_oled = (_NEEDED, None) if self.has_lcd else (None, _NEEDED)
        self.LCD_SPI: int = self._choice("LCD_SPI", sorted(chip.spi_miso), for_lcd)
        self.LCD_CLOCK: int = self._pin("LCD_CLOCK", for_lcd)
        self.LCD_DATA: int = self._pin("LCD_DATA", for_lcd)
        self.LCD_CS: int = self._pin("LCD_CS", for_lcd)
        self.LCD_RESET: int | None = self._pin("LCD_RESET", None)
        self.LCD_HZ: int = self._number("LCD_HZ", 50_000, 1_000_000, 200_000)
        self.OLED_I2C: int = self._choice("OLED_I2C", chip.i2c_buses, 0)
        self.OLED_SCL: int = self._pin("OLED_SCL", for_oled)
        self.OLED_SDA: int = self._pin("OLED_SDA", for_oled)
        self.OLED_ADDRESS: int = self._take(
            "OLED_ADDRESS", 0x3C, (0x3C, 0x3D), "0x3C (printed as 0x78) or 0x3D (0x7A)"
        )
        self.OLED_HZ: int = self._number("OLED_HZ", 100_000, 400_000, 400_000)

        self.STICK_X: int = self._pin("STICK_X")
        self.STICK_Y: int = self._pin("STICK_Y")
        self.STICK_SWITCH: int | None = self._pin("STICK_SWITCH", None)
        self.ADC_FULL_SCALE_MV: int = self._number(
            "ADC_FULL_SCALE_MV", 2000, 3600, chip.adc_full_scale_mv
        )
        self.BUTTON_CW: int = self._pin("BUTTON_CW")
        self.BUTTON_CCW: int = self._pin("BUTTON_CCW")
        self.BUTTON_NEW: int = self._pin("BUTTON_NEW")
        self.PIEZO: int | None = self._pin("PIEZO", None)

        self.RULES: str = self._choice("RULES", RULE_SETS, "standard")
        self.MODE: str = self._choice("MODE", MODES, "marathon")
        self.LEVEL: int | None = None
        if values.get("LEVEL") is not None:  # or a rule set would be loaded for nothing
            lowest, highest = rule_set(self.RULES).levels
            self.LEVEL = self._number("LEVEL", lowest, highest, None)

        if self.has_lcd and self.LCD_HZ > _LCD_STEADY_HZ:
            self.warn("LCD_HZ", "is too fast for many panels", "if the picture breaks up, lower it")

    def error(self, name: str, problem: str, mend: str) -> BoardError:
        return BoardError(self._message(name, problem, mend))

    def warn(self, name: str, problem: str, mend: str) -> None:
        self.warnings.append(self._message(name, problem, mend))

    def _message(self, name: str, problem: str, mend: str) -> str:
        if name in self._values:
            name += " = " + repr(self._values[name])
        return f"{self.filename}: {name} {problem}; {mend}"

    def _refuse_unknown_names(self) -> None:
        for name in sorted(self._values):
            if name not in NAMES and not name.startswith("__"):
                meant = nearest(name, NAMES)
                mend = f"did you mean {meant}?" if meant else "remove that line"
                raise self.error(name, "is not a setting", mend)

    def _choice(self, name: str, choices: "Sequence[object]", default: object = _NEEDED) -> "Any":
        *others, last = (repr(each) for each in choices)
        wanted = ", ".join(others) + " or " + last if others else last
        return self._take(name, default, choices, wanted)

    def _number(self, name: str, lowest: int, highest: int, default: object) -> "Any":
        wanted = f"a whole number from {lowest} to {highest}"
        return self._take(name, default, range(lowest, highest + 1), wanted)

    def _pin(self, name: str, default: object = _NEEDED) -> "Any":
        highest = CHIPS[self.CHIP].highest
        wanted = f"a GPIO number from 0 to {highest}" + (", or None" if default is None else "")
        return self._take(name, default, range(highest + 1), wanted)

    def _take(self, name: str, default: object, allowed: "Sequence[object]", wanted: str) -> "Any":
        value = self._values.get(name, default)
        if value is default is None:
            return None
        # Types are compared because True and 1.0 both equal 1.
        if type(value) is type(allowed[0]) and _among(value, allowed):
            return value
        raise self._refusal(name, value, allowed, wanted)

    def _refusal(
        self, name: str, value: object, allowed: "Sequence[object]", wanted: str
    ) -> BoardError:
        if value is _NEEDED:
            return self.error(name, "is missing", f"add a line that sets it to {wanted}")
        mend = f"set it to {wanted}"
        if isinstance(value, str) and isinstance(allowed[0], int):
            mend += ", with no quotes"
        elif isinstance(value, str) and (meant := nearest(value, [str(each) for each in allowed])):
            mend += f" (did you mean '{meant}'?)"
        return self.error(name, "is not allowed", mend)


def _among(value: "Any", allowed: "Sequence[object]") -> bool:
    if isinstance(allowed, range):  # MicroPython's `in` would count through it
        return bool(allowed.start <= value < allowed.stop)
    return value in allowed
