"""Says what is wrong with a board file, and how to fix it."""

from .chips import FAST_SPI_PINS, MISSING, NO_PULL_UP
from .parts import NEEDED, PADS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, Protocol

    from ..core import Rules
    from .chips import Chip

    class Board(Protocol):
        """A board that is being checked. Each setting so far is an attribute of it."""

        chip: Chip
        filename: str
        values: dict[str, object]
        mistakes: dict[str, str]

        def __getattr__(self, name: str) -> Any: ...


_LONGEST_VALUE = 40


def unknown(board: "Board", name: str, known: "Iterable[str]") -> str:
    meant = nearest(name, known)
    if meant:
        if meant not in board.values:
            board.mistakes[meant] = ""  # That it is missing would be no news.
        return message(board, name, "is not a setting", f"did you mean {meant}?")
    family = name.upper().split("_")[0] + "_"
    akin = ", ".join(sorted(each for each in known if each.startswith(family)))
    fix = "remove that line" + (", or use one of " + akin if akin else "")
    return message(board, name, "is not supported", fix)


def pin_list(board: "Board", name: str) -> str:
    fix = f"give GPIO numbers from 0 to {board.chip.highest}, as in {name} = 16, 17"
    return message(board, name, "is not allowed", fix)


def labels(board: "Board", name: str) -> str:
    fix = "give four words in quotes, for CW, CCW, NEW and HOLD, such as 'A B Y X'"
    return message(board, name, "is not allowed", fix)


def module_name(board: "Board", name: str) -> str:
    fix = "give " + ", ".join(repr(pad) for pad in sorted(PADS))
    fix += " or the name of your module, in quotes and with no .py, such as 'my_pad'"
    return message(board, name, "is not allowed", fix)


def shared_bus(board: "Board", name: str) -> str:
    fix = "give WII_SCL and WII_SDA the OLED's pins"
    if len(board.chip.i2c_buses) > 1:
        fix += ", or set WII_I2C to the other bus"
    return message(board, name, "is the OLED's bus too, but on other pins", fix)


def always_high(board: "Board", name: str) -> str:
    fix = "wire the buttons to GND, and remove BUTTONS_CLOSE_TO"
    return message(board, name, "is pulled up, so closing it to 3V3 changes nothing", fix)


def too_fast(board: "Board", name: str) -> str:
    clock, data = FAST_SPI_PINS[board.TFT_SPI]
    problem = "is over the 26.7 MHz that an ESP32 allows on these pins, so it would keep restarting"
    fix = f"set it to 26_000_000 or less, or use TFT_CLOCK = {clock} and TFT_DATA = {data}"
    return message(board, name, problem, fix)


def needs_reset(board: "Board", name: str) -> str:
    fix = "wire RES to a free pin and name it here, or set TFT_CS"
    return message(board, name, "is needed by a panel with no CS", fix)


def too_big(board: "Board", name: str, rules: "Rules") -> str:
    return message(board, name, *no_room(board, rules))


def no_room(board: "Board", rules: "Rules") -> tuple[str, str]:
    """The problem and its fix, for a well that the LEDs cannot show."""
    from ..core import RULE_SETS, rule_set

    length = 8 * board.LED_MODULES
    size = f"8x{length}" if board.ROTATION % 180 else f"{length}x8"
    fix = "choose " + " or ".join(repr(name) for name in RULE_SETS if board.fits(rule_set(name)))
    if rules.width <= 8:
        fix += f", or stand {(rules.height + 7) // 8} or more modules upright"
        fix += " and set LED_MODULES and ROTATION = 90"
    return f"needs {rules.width}x{rules.height} LEDs, and the display has {size}", fix


def needs_link(board: "Board", name: str) -> str:
    fix = "give it a pin; or remove LINK_TX, LINK_RX and OPPONENT"
    return message(board, name, "is needed for the cable", fix)


def bad_value(board: "Board", name: str, default: object, allowed: "Sequence[object]") -> str:
    is_pin = (
        isinstance(allowed, range)
        and not allowed.start
        and name != "LEVEL"
        and "OFFSET" not in name
    )
    if is_pin:
        wanted = f"a GPIO number from 0 to {allowed[-1]}" + (", or None" if default is None else "")
    elif isinstance(allowed, range):
        wanted = f"a whole number from {allowed[0]} to {allowed[-1]}"
    elif name == "OLED_ADDRESS":
        wanted = "0x3C (printed as 0x78) or 0x3D (0x7A)"
    else:
        *others, last = (repr(each) for each in allowed)
        wanted = ", ".join(others) + " or " + last if others else last

    value = board.values.get(name, NEEDED)
    if value is NEEDED:
        return message(board, name, "is missing", f"add a line that sets it to {wanted}")
    fix = f"set it to {wanted}"
    if isinstance(value, str):
        if is_pin and pin_number(value):
            fix = f"write {name} = {pin_number(value)}, with no quotes or letters"
        elif isinstance(allowed[0], int):
            fix += ", with no quotes"
        elif meant := nearest(value, [str(each) for each in allowed]):
            fix += f" (did you mean '{meant}'?)"
        elif name in ("CHIP", "DISPLAY"):
            return message(board, name, "is not supported", fix)
        elif name == "RULES":
            fix += "; or add your own rule set of that name, with --add"
    return message(board, name, "is not allowed", fix)


def bad_pin(board: "Board", name: str, job: str, problem: str) -> str:
    fix, pin = better_pins(board, name, job), getattr(board, name)
    if problem in board.chip.taken and problem != MISSING:
        fix += f"; or, if it is free on your board, add FREE_PINS = {pin}"
    elif problem == NO_PULL_UP:
        fix += f"; or fit 10k from it to 3V3, and add PULLED_UP_PINS = {pin}"
    return message(board, name, problem, fix)


def unreadable(filename: str, lines: list[bytes], error: Exception) -> str:
    """For a file that would not run: the first line that does not, with those above it."""
    values: dict[str, object] = {}
    for number, line in enumerate(lines, 1):
        try:
            exec(line, values)
        except (SyntaxError, NameError):
            name, _, value = str(line, "ascii").split("#")[0].partition("=")
            return f"{filename}, line {number}: {not_plain(name.strip(), value.strip())}"
    return f"{filename}: {error}; write each setting as NAME = value"


def not_plain(name: str, text: str) -> str:
    """For a line whose value, written as `text`, is not a number, a quoted word or None."""
    if pin_number(text):
        return f"a pin is a plain number; write {name} = {pin_number(text)}"
    if name and text:
        return f"{name} needs a plain value; write a number, a word in quotes or None"
    return "this is not a setting; write NAME = value, or remove it"


def pin_number(text: str) -> str:
    """The digits of a pin's name, such as GP15, "GPIO15" or Pin(15); nothing for other text."""
    text = text.upper().replace(" ", "")
    for prefix in ("GPIO", "GP", "IO", "PIN(", "MACHINE.PIN("):
        digits = text[len(prefix) :].rstrip(")")
        if text.startswith(prefix) and 0 < len(digits) < 3 and not digits.strip("0123456789"):
            return str(int(digits))
    return ""


def message(board: "Board", name: str, problem: str, fix: str) -> str:
    if name in board.values:
        try:
            value = repr(board.values[name])
        except ValueError:  # CPython will not print a number of thousands of digits.
            value = "a huge number"
        name += " = " + (value if len(value) <= _LONGEST_VALUE else value[:_LONGEST_VALUE] + "...")
    return f"{board.filename}: {name} {problem}; {fix}"


def risk_of(board: "Board", pin: int) -> str:
    for reason, pins in board.chip.risky.items():
        if pin in pins and pin not in board.FREE_PINS:
            return reason
    return ""


def trouble_with(board: "Board", name: str, job: str, pin: int) -> str:
    """What will go wrong with this pin in this job, though the game starts."""
    if pin == board.chip.console_rx:
        sender = "the cable will" if job in ("tx", "rx") else "its signal may"
        return f"is where MicroPython reads its REPL, so {sender} send Ctrl-C and stop the game"
    if job in ("switch", "rx") and pin in board.chip.input_only:
        if pin in (36, 39) and board.has_stick:
            return "glitches low whenever the stick is read"
        if pin not in board.PULLED_UP_PINS:
            return "has no pull-up, so it picks up noise while the cable is out"
    if job == "pwm" and board.CHIP == "rp2" and name == "PIEZO":
        for other, its_job, its_pin in board.pins():
            # Two pins share each of the eight counters, and pins 16 apart share an output too.
            if its_job == "pwm" and other != name and not (pin ^ its_pin) & 14:
                light = f"{other} = {its_pin}"
                if (pin ^ its_pin) & 1:
                    return f"shares a PWM frequency with {light}, so low notes make that flicker"
                return f"is one PWM output with {light}, so the light will follow the sound"
    return ""


def better_pins(board: "Board", name: str, job: str) -> str:
    """Name the best pins that would do."""
    fit = [pin for pin in range(board.chip.highest + 1) if not board.unfit(job, pin, name)]
    fit = [pin for pin in fit if not trouble_with(board, name, job, pin)]
    used = [pin for _, _, pin in board.pins()]
    free = [pin for pin in fit if pin not in used]
    safe = [pin for pin in free if not risk_of(board, pin)]
    if safe:
        advice = "move it to a free pin"
    elif free:
        advice = "move it to a free pin, though each has a risk"
    else:
        advice = "free one of these for it"
    return advice + ": " + ", ".join(str(pin) for pin in safe or free or fit)


def nearest(word: str, known: "Iterable[str]") -> str | None:
    """The known word of which this is a misspelling. Other digits mean another part."""
    word = word[:_LONGEST_VALUE].upper()
    edits, best = min((_edits(word, each.upper()), each) for each in known)
    digits = [sorted(letter for letter in each if letter.isdigit()) for each in (word, best)]
    return best if edits <= 1 + len(best) // 10 and digits[0] == digits[1] else None


def _edits(word: str, other: str) -> int:
    """How many letters must be added, removed, changed or swapped; found a row at a time."""
    above = row = list(range(len(other) + 1))
    for at, letter in enumerate(word):
        before, above, row = above, row, [row[0] + 1]
        for i, wanted in enumerate(other):
            edits = min(row[i] + 1, above[i + 1] + 1, above[i] + (letter != wanted))
            swapped = at and i and letter == other[i - 1] and word[at - 1] == wanted
            row.append(min(edits, before[i - 1] + 1) if swapped else edits)
    return row[-1]
