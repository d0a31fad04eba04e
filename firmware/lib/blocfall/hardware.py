"""Builds the parts that the board file describes. Nothing else imports `machine`."""

from machine import ADC, I2C, PWM, SPI, Pin

from ._unload import unload
from .drivers.controls import Controls
from .drivers.piezo import Piezo
from .drivers.stick import Stick
from .drivers.storage import Store
from .saves.calibration import Calibration
from .saves.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .boardfile import Board
    from .drivers.oled import SH1106, SSD1306
    from .drivers.st7920 import ST7920

    Display = ST7920 | SSD1306 | SH1106


class Hardware:
    """Raises ValueError for a bad board file, and OSError for a missing OLED."""

    def __init__(self, board_module: object) -> None:
        board = _checked(board_module)
        self.display_name = board.DISPLAY
        self.display = _display(board)
        self.piezo = Piezo(
            None if board.PIEZO is None else PWM(Pin(board.PIEZO), freq=1000, duty_u16=0)
        )
        self.store = Store("saves")
        self.settings = Settings(
            self.store,
            rules=board.RULES,
            mode=board.MODE,
            level=board.LEVEL,
            rotation=board.ROTATION,
        )
        x, y = _adc(board, board.STICK_X), _adc(board, board.STICK_Y)
        self.controls = Controls(
            Stick(x, y, board.ADC_FULL_SCALE_MV, Calibration(self.store)),
            _button(board.BUTTON_CW),
            _button(board.BUTTON_CCW),
            _button(board.BUTTON_NEW),
            None if board.STICK_SWITCH is None else _button(board.STICK_SWITCH),
        )


def _checked(board_module: object) -> "Board":
    from .boardfile import check

    unload("blocfall.boardfile")
    return check(board_module.__dict__, "board.py")


def _display(board: "Board") -> "Display":
    if board.DISPLAY == "st7920":
        from .drivers.st7920 import ST7920

        cs = Pin(board.LCD_CS, Pin.OUT, value=0)
        reset = None if board.LCD_RESET is None else Pin(board.LCD_RESET, Pin.OUT, value=1)
        clock, data = Pin(board.LCD_CLOCK), Pin(board.LCD_DATA)
        spi = SPI(board.LCD_SPI, baudrate=board.LCD_HZ, polarity=0, phase=0, sck=clock, mosi=data)
        return ST7920(spi, cs, reset, board.LCD_HZ)
    from .drivers.oled import SH1106, SSD1306

    i2c = I2C(board.OLED_I2C, scl=Pin(board.OLED_SCL), sda=Pin(board.OLED_SDA), freq=board.OLED_HZ)
    oled = SSD1306 if board.DISPLAY == "ssd1306" else SH1106
    return oled(i2c, board.OLED_ADDRESS, board.OLED_HZ)


def _adc(board: "Board", pin: int) -> ADC:
    if board.CHIP == "rp2":
        return ADC(Pin(pin))
    # Without this an ESP32 saturates at 1.1 V. The stubs lack it.
    return ADC(Pin(pin), atten=ADC.ATTN_11DB)  # type: ignore[call-arg, attr-defined]


def _button(pin: int) -> Pin:
    return Pin(pin, Pin.IN, Pin.PULL_UP)
