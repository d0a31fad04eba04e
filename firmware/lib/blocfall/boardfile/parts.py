"""One row for each kind of part: its pins, its other settings and their limits.

The board check, hardware.py, the wiring diagrams and the virtual board all read this table.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Pins = tuple[tuple[str, str, str, bool], ...]
    Options = tuple[tuple[str, object, "Sequence[object] | None"], ...]

NEEDED = ...  # A setting that has no default has this in its place.


class Part:
    """A pin is (setting, job, the name printed beside it, whether it is needed). Its job is a
    bus's signal, "analog", "switch", "pwm", or an output that starts "low" or "high".

    An option is (setting, default, allowed values). A part on a bus has that first, and the chip
    says which buses there are. A display's second is its clock. Its driver is called with the
    bus, the outputs, and the values of the settings named in `arguments`.
    """

    bus = ""  # It is "spi" or "i2c" for a part on a bus, as every display is.
    clock_idles = 0  # 0 means SPI mode 0, and 1 means mode 3.
    five_volts = False  # It takes 5 V, where other parts take 3.3 V.
    matrix = False  # On a chain of 8x8 LEDs text scrolls, and only a small well fits.
    driver = face = ""  # Each is a module, a dot and a class.
    arguments: tuple[str, ...] = ()

    def __init__(self, title: str, pins: "Pins", options: "Options" = (), **facts: "Any") -> None:
        self.title = title
        self.pins = pins
        self.options = options
        for name, value in facts.items():
            setattr(self, name, value)


_UPRIGHT = ("ROTATION", 90, (0, 90, 180, 270))
_BACKLIGHT_ON = ("BACKLIGHT_ON", "high", ("high", "low"))

# Each colour panel's size, and where its screen usually starts in the chip's memory.
TFT_OFFSETS = {
    "160x128": (0, 0),
    "240x135": (40, 53),
    "240x240": (0, 0),
    "280x240": (20, 0),
    "320x170": (0, 35),
    "320x240": (0, 0),
}


def _oled(chip: str) -> Part:
    return Part(
        chip + " OLED",
        (
            ("OLED_SCL", "scl", "SCL or SCK", True),
            ("OLED_SDA", "sda", "SDA", True),
            ("OLED_RESET", "high", "RST or RES", False),
        ),
        (
            ("OLED_I2C", 0, None),
            ("OLED_HZ", 400_000, range(100_000, 400_001)),
            ("OLED_ADDRESS", 0x3C, (0x3C, 0x3D)),
            _UPRIGHT,
        ),
        bus="i2c",
        driver="oled." + chip,
        arguments=("OLED_ADDRESS", "OLED_HZ"),
        face="mono.MonoFace",
    )


def _tft(chip: str, hz: int, size: str) -> Part:
    """The defaults suit the usual module: an ST7789's is IPS, and an ILI9341's is reversed."""
    sizes = [each for each in sorted(TFT_OFFSETS) if (each == "160x128") == (chip == "ST7735")]
    return Part(
        chip + " panel",
        (
            ("TFT_CLOCK", "sck", "SCL or SCK", True),
            ("TFT_DATA", "mosi", "SDA, SDI or DIN", True),
            ("TFT_DC", "low", "DC", True),
            ("TFT_CS", "high", "CS", False),
            ("TFT_RESET", "high", "RES or RST", False),
            ("TFT_BACKLIGHT", "pwm", "BLK, BL or LED", False),
        ),
        (
            ("TFT_SPI", NEEDED, None),
            ("TFT_HZ", hz, range(4_000_000, 62_500_001)),
            ("TFT_SIZE", size, sizes),
            ("TFT_X_OFFSET", None, range(81)),  # None is the usual offset for the size.
            ("TFT_Y_OFFSET", None, range(106)),
            ("TFT_INVERT", chip == "ST7789", (True, False)),
            ("TFT_BGR", chip == "ILI9341", (True, False)),
            ("TFT_MIRROR", chip == "ILI9341", (True, False)),
            _BACKLIGHT_ON,
            ("ROTATION", 0, _UPRIGHT[2]),
        ),
        bus="spi",
        clock_idles=1,  # A module with no CS needs this.
        driver="tft.Tft",
        arguments=("tft_area", "TFT_INVERT", "TFT_BGR", "TFT_MIRROR"),
        face="colour.ColourFace",
    )


DISPLAYS = {
    "st7920": Part(
        "ST7920 LCD",
        (
            ("LCD_CLOCK", "sck", "6 E", True),
            ("LCD_DATA", "mosi", "5 R/W", True),
            ("LCD_CS", "low", "4 RS", True),
            ("LCD_RESET", "high", "17 RST", False),
            ("LCD_BACKLIGHT", "pwm", "20 BLK (backlight -)", False),
        ),
        (
            ("LCD_SPI", NEEDED, None),
            ("LCD_HZ", 200_000, range(50_000, 1_000_001)),
            ("LCD_MODULE", "plain", ("plain", "reprap")),  # Only the wiring differs.
            _BACKLIGHT_ON,
            _UPRIGHT,
        ),
        bus="spi",
        five_volts=True,
        driver="st7920.ST7920",
        arguments=("LCD_HZ",),
        face="mono.MonoFace",
    ),
    "ssd1306": _oled("SSD1306"),
    "sh1106": _oled("SH1106"),
    "st7789": _tft("ST7789", 24_000_000, "240x240"),
    "st7735": _tft("ST7735", 12_000_000, "160x128"),
    "ili9341": _tft("ILI9341", 10_000_000, "320x240"),
    "max7219": Part(
        "MAX7219 LED matrix",
        (
            ("LED_DATA", "mosi", "DIN", True),
            ("LED_CS", "high", "CS or LOAD", True),
            ("LED_CLOCK", "sck", "CLK", True),
        ),
        (
            ("LED_SPI", NEEDED, None),
            ("LED_HZ", 1_000_000, range(100_000, 10_000_001)),
            ("LED_MODULES", 1, range(1, 5)),
            ("LED_WIRING", 1, range(1, 9)),
            _UPRIGHT,
        ),
        bus="spi",
        five_volts=True,
        matrix=True,
        driver="max7219.MAX7219",
        arguments=("LED_MODULES", "LED_WIRING"),
        face="led.LedFace",
    ),
}

STICK = Part(
    "Stick",
    (
        ("STICK_X", "analog", "VRx", True),
        ("STICK_Y", "analog", "VRy", True),
        ("STICK_SWITCH", "switch", "SW", False),
    ),
    (("ADC_FULL_SCALE_MV", None, range(2000, 3601)),),  # None is the chip's own figure.
)

DPAD = Part(
    "D-pad",
    (
        ("BUTTON_LEFT", "switch", "Left", True),
        ("BUTTON_RIGHT", "switch", "Right", True),
        ("BUTTON_DOWN", "switch", "Down", True),
        ("BUTTON_UP", "switch", "Up", False),
    ),
)

BUTTONS = Part(
    "Buttons",
    (
        ("BUTTON_CW", "switch", "CW", True),
        ("BUTTON_CCW", "switch", "CCW", False),
        ("BUTTON_NEW", "switch", "NEW", False),
        ("BUTTON_HOLD", "switch", "HOLD", False),
    ),
    (("BUTTONS_CLOSE_TO", "GND", ("GND", "3V3")),),
)

PIEZO = Part("Piezo (optional)", (("PIEZO", "pwm", "+, through 330 ohms", False),))

LINK = Part(
    "Cable (optional)",
    (("LINK_TX", "tx", "other board's RX", False), ("LINK_RX", "rx", "other board's TX", False)),
    (("OPPONENT", "bot", ("bot", "cable")),),
)

# CONTROLS names one of these, or else a module of the builder's own.
PADS = {
    "wii": Part(
        "Wii controller",
        (("WII_SCL", "scl", "SCL or c", True), ("WII_SDA", "sda", "SDA or d", True)),
        (("WII_I2C", 0, None),),
        bus="i2c",
    ),
    "nes": Part(
        "NES pad",
        (
            ("NES_CLOCK", "high", "CLK", True),
            ("NES_LATCH", "low", "OUT (latch)", True),
            ("NES_DATA", "switch", "D0 (data)", True),
        ),
    ),
}

EVERY_PART = list(DISPLAYS.values()) + list(PADS.values()) + [STICK, DPAD, BUTTONS, PIEZO, LINK]
