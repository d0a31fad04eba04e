"""Builds the parts that the board file describes. Only this and the pads import `machine`.

Each driver is imported where it is built, so that a board loads only those that it needs.
"""

from machine import ADC, I2C, PWM, SPI, Pin, soft_reset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .boardfile.check import Board
    from .drivers.controls import Controls
    from .saves.store import Store
    from .screens.device import Display, Face

__all__ = ("soft_reset",)

# The duty for each of the piezo's volumes. Each is about 6 dB below the next.
_DUTIES = (1300, 2600, 5300, 10900, 32768)


class Piezo:
    def __init__(self, pin: int | None) -> None:
        self._pwm = None if pin is None else PWM(Pin(pin), freq=1000, duty_u16=0)
        self._volume = 0  # It is 0 in silence.

    def tone(self, hz: int, volume: int = 5) -> None:
        """Sound until the next call. 0 is silence.

        It makes one call, as an ESP32 may lose a second update in the same period, or stall on it.
        """
        if not self._pwm:
            return
        if not hz:
            self._pwm.duty_u16(0)
        elif volume == self._volume:
            self._pwm.freq(hz)
        else:
            self._pwm.init(freq=hz, duty_u16=_DUTIES[volume - 1])
        self._volume = hz and volume


def display(board: "Board") -> "Display":
    """Build the display. Raises OSError for a missing OLED."""
    part = board.display
    number, hz, pins, outputs, arguments = board.display_wiring
    signals: Any = {job: Pin(pin) for job, pin in pins.items()}
    # SPI takes a MISO pin unless told not to, and a Pico's does even then before MicroPython 1.25.
    # So every other pin is made after the bus, which takes it back.
    if part.bus == "spi":
        signals["miso"] = None
    bus = (
        SPI(number, baudrate=hz, polarity=part.clock_idles, phase=part.clock_idles, **signals)
        if part.bus == "spi"
        else I2C(number, freq=hz, **signals)
    )
    outputs = [None if pin is None else _output(job, pin) for job, pin in outputs]
    made: Display = _named("drivers.", part.driver)(bus, *(outputs + arguments))
    made.canvas.turn(board.ROTATION)
    return made


def keep_flushing(board: "Board", display: "Display") -> "Any":
    """Flush from a timer, and return that timer. It stops if it is collected."""
    from machine import Timer

    timer = Timer(-1 if board.CHIP == "rp2" else 0)
    timer.init(period=17, callback=lambda _: display.flush())  # type: ignore[arg-type]
    return timer


def face(board: "Board", display: "Display") -> "Face":
    made: Face = _named("faces.", board.display.face)(display.canvas)
    return made


def controls(board: "Board", store: "Store") -> "Controls":
    from .drivers.controls import BUTTONS, Controls
    from .keys import DOWN, FIRM, LEFT, RIGHT, UP

    closed = int(board.BUTTONS_CLOSE_TO == "3V3")
    pull = Pin.PULL_DOWN if closed else Pin.PULL_UP
    keys = BUTTONS + (LEFT, RIGHT, DOWN, UP | FIRM)
    numbers = board.button_pins
    pins = {number: Pin(number, Pin.IN, pull) for number in numbers if number is not None}
    buttons = [(key, pins[number]) for key, number in zip(keys, numbers) if number is not None]
    stick = click = None
    if board.has_stick:
        from .drivers.stick import Stick
        from .saves.settings import Calibration

        x, y = _adc(board, board.STICK_X), _adc(board, board.STICK_Y)
        click = pins.get(board.STICK_SWITCH)
        if not click and board.STICK_SWITCH is not None:
            click = Pin(board.STICK_SWITCH, Pin.IN, Pin.PULL_UP)
        calibration = Calibration(store)
        calibration.load()
        stick = Stick(x, y, board.ADC_FULL_SCALE_MV, calibration)
    if board.CONTROLS:
        from .drivers.pads import WithPad

        return WithPad(board, buttons, closed, stick, click)
    return Controls(buttons, closed, stick, click)


def link_port(board: "Board") -> "Any":
    """The cable's UART. The pull-up keeps the line quiet while the cable is out."""
    from machine import UART

    rx = Pin(board.LINK_RX, Pin.IN, Pin.PULL_UP)
    return UART(board.link_uart, 115_200, tx=Pin(board.LINK_TX), rx=rx)


def _output(job: str, pin: int) -> "Any":
    if job in ("low", "high"):
        return Pin(pin, Pin.OUT, value=int(job == "high"))
    dark = 0xFFFF * (job == "inverted")
    # This is too fast to see, and is no note of the piezo's, whose timer it might share.
    light = PWM(Pin(pin), freq=5000, duty_u16=dark)
    if not dark:
        return light

    class Inverted:  # An ESP32's PWM has no `invert` in MicroPython 1.24.
        def duty_u16(self, duty: int) -> None:
            light.duty_u16(dark - duty)

    return Inverted()


def _adc(board: "Board", pin: int) -> ADC:
    if board.CHIP == "rp2":
        return ADC(Pin(pin))
    # Without this an ESP32 saturates at 1.1 V. The stubs lack it.
    return ADC(Pin(pin), atten=ADC.ATTN_11DB)  # type: ignore[call-arg, attr-defined]


def _named(package: str, dotted: str) -> "Any":
    """The class that a row of the parts table names."""
    module, name = dotted.split(".")
    return getattr(__import__("blocfall." + package + module, None, None, (name,)), name)
