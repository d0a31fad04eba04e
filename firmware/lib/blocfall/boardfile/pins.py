"""Checks that each pin can do the job that the board file gives it."""

from blocfall.boardfile.chips import CHIPS
from blocfall.boardfile.settings import Board

_LCD = ("LCD_CLOCK", "LCD_DATA", "LCD_CS", "LCD_RESET")
_OLED = ("OLED_SCL", "OLED_SDA")
_ANALOG = ("STICK_X", "STICK_Y")
_SWITCHES = ("STICK_SWITCH", "BUTTON_CW", "BUTTON_CCW", "BUTTON_NEW")


def check_pins(board: Board) -> None:
    """Raise BoardError for a pin that cannot work, and warn of one that may not."""
    names = (_LCD if board.has_lcd else _OLED) + _ANALOG + _SWITCHES + ("PIEZO",)
    pins = [(name, getattr(board, name)) for name in names]
    for name, pin in pins:
        if pin is None:
            continue
        problem = _unfit(board, name, pin) or _shared(name, pin, pins)
        if problem:
            raise board.error(name, problem, _mend(board, name, pins))
        risk = _risk(board, pin)
        if risk:
            board.warn(name, risk, "if that gives trouble, " + _mend(board, name, pins))


def _unfit(board: Board, name: str, pin: int) -> str | None:
    chip = CHIPS[board.CHIP]
    for reason, pins in chip.taken.items():
        if pin in pins:
            return reason
    if name in _ANALOG:
        if pin not in chip.analog:
            return "cannot read the stick, as it has no usable ADC"
    elif pin in chip.input_only:
        return "has no pull-up, which a switch needs" if name in _SWITCHES else "is an input only"
    if name in chip.bus_pins:
        setting = "LCD_SPI" if board.has_lcd else "OLED_I2C"
        bus = getattr(board, setting)
        if pin not in chip.bus_pins[name][bus]:
            return f"cannot carry that signal when {setting} = {bus}"
    if board.has_lcd and pin == chip.spi_miso[board.LCD_SPI]:
        return f"is claimed by SPI bus {board.LCD_SPI} as its MISO, and must stay free"
    return None


def _shared(name: str, pin: int, pins: list[tuple[str, int]]) -> str | None:
    for other, its_pin in pins:
        if its_pin == pin and other != name:
            return f"is also the pin of {other}"
    return None


def _risk(board: Board, pin: int) -> str | None:
    for reason, pins in CHIPS[board.CHIP].risky.items():
        if pin in pins:
            return reason
    return None


def _mend(board: Board, name: str, pins: list[tuple[str, int]]) -> str:
    """Name the best pins that would do."""
    fit = [pin for pin in range(CHIPS[board.CHIP].highest + 1) if not _unfit(board, name, pin)]
    used = [pin for _, pin in pins]
    free = [pin for pin in fit if pin not in used]
    safe = [pin for pin in free if not _risk(board, pin)]
    if safe:
        advice = "move it to a free pin"
    elif free:
        advice = "move it to a free pin, though each has a risk"
    else:
        advice = "free one of these for it"
    return advice + ": " + ", ".join(str(pin) for pin in safe or free or fit)
