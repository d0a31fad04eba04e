"""What each chip's pins can do, by GPIO number."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Reasons = dict[str, Sequence[int]]

MISSING = "does not exist"
NO_PULL_UP = "has no pull-up, which a switch needs"
_FLASH = "is kept for the module's flash or RAM"
_USB = "carries USB"
_STRAPPING = "is a strapping pin, and can stop the board from starting"
_SERIAL_CHIP = "is the console on boards with a USB-to-serial chip"


class Chip:
    """One chip's pin facts. `taken` and `risky` map a reason to the pins it holds for."""

    def __init__(
        self,
        *,
        highest: int,
        taken: "Reasons",
        risky: "Reasons",
        analog: range,
        spi_buses: tuple[int, ...],
        i2c_buses: tuple[int, ...],
        input_only: "Sequence[int]" = (),
        bus_pins: "dict[str, tuple[tuple[int, ...], ...]] | None" = None,
        adc_full_scale_mv: int = 3300,
        console_rx: int | None = None,
    ) -> None:
        self.highest = highest
        self.taken = taken
        self.risky = risky
        self.analog = analog
        self.spi_buses = spi_buses
        self.i2c_buses = i2c_buses
        self.input_only = input_only  # These have no pull-ups either.
        # Where a signal cannot go on any pin, this lists its pins for each bus in turn.
        self.bus_pins = bus_pins or {}
        self.adc_full_scale_mv = adc_full_scale_mv
        self.console_rx = console_rx  # MicroPython reads its REPL here, even on a board with USB.

    def uart(self, pin: int) -> int:
        """The UART that serves a pin. On an ESP32 any can, and the first is the console."""
        return pin + 4 >> 3 & 1 if self.bus_pins else 1


CHIPS = {
    "rp2": Chip(
        highest=29,
        taken={"is used inside the Pico": (23, 24, 25, 29)},
        risky={},
        analog=range(26, 30),
        spi_buses=(0, 1),
        i2c_buses=(0, 1),
        bus_pins={
            "sck": ((2, 6, 18, 22), (10, 14, 26)),
            "mosi": ((3, 7, 19, 23), (11, 15, 27)),
            "scl": ((1, 5, 9, 13, 17, 21, 25, 29), (3, 7, 11, 15, 19, 23, 27)),
            "sda": ((0, 4, 8, 12, 16, 20, 24, 28), (2, 6, 10, 14, 18, 22, 26)),
        },
    ),
    "esp32": Chip(
        highest=39,
        taken={
            MISSING: (20, 24, 28, 29, 30, 31),
            _FLASH: (6, 7, 8, 9, 10, 11, 16, 17),
            "is the serial console": (1, 3),
        },
        risky={_STRAPPING: (0, 2, 5, 12, 15)},
        analog=range(32, 40),
        spi_buses=(1, 2),
        i2c_buses=(0, 1),
        input_only=range(34, 40),
        console_rx=3,
    ),
    "esp32s3": Chip(
        highest=48,
        taken={MISSING: range(22, 26), _FLASH: range(26, 38), _USB: (19, 20)},
        risky={_STRAPPING: (0, 3, 45, 46), _SERIAL_CHIP: (43, 44)},
        analog=range(1, 11),
        spi_buses=(1, 2),
        i2c_buses=(0, 1),
        console_rx=44,
    ),
    "esp32c3": Chip(
        highest=21,
        taken={_FLASH: range(11, 18), _USB: (18, 19)},
        risky={_STRAPPING: (2, 8, 9), _SERIAL_CHIP: (20, 21)},
        analog=range(5),
        spi_buses=(1,),
        i2c_buses=(0,),
        adc_full_scale_mv=2500,
        console_rx=20,
    ),
}

# With this in place of a chip that is misnamed, the rest of the file can still be checked.
ANY_CHIP = Chip(
    highest=48, taken={}, risky={}, analog=range(49), spi_buses=(0, 1, 2), i2c_buses=(0, 1)
)

# A classic ESP32's SPI goes over 26.7 MHz only on these pins: the clock and the data, by bus.
FAST_SPI_PINS = {1: (14, 13), 2: (18, 23)}
