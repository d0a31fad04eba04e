"""What differs between the chips, as their MicroPython ports define it."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

_ESP32_PWM_HZ = range(1, 40_000_001)

Curve = tuple[tuple[float, float], ...]  # volts, and the 12-bit reading that they give


@dataclass(frozen=True)
class Chip:
    platform: str  # as sys.platform gives it
    pins: Container[int]
    adc_pins: Container[int]
    default_miso: Mapping[int, int]  # by SPI id
    i2c_ids: Container[int] = (0, 1)
    input_only: Container[int] = ()  # these have no pull-ups either
    adc_curve: Curve = ((0, 0), (3.3, 4095))
    spi_gap_clocks: int = 0  # idle clocks between bytes
    slowest_spi_hz: int = 0
    pwm_hz: range = _ESP32_PWM_HZ
    fast_spi_pins: Mapping[int, tuple[int, int]] | None = None  # Others stop at 26.7 MHz.


CHIPS = {
    "rp2": Chip(
        platform="rp2",
        pins=range(30),
        adc_pins=range(26, 30),
        default_miso={0: 16, 1: 8},
        spi_gap_clocks=2,
        pwm_hz=range(8, 62_500_001),
    ),
    "esp32": Chip(
        platform="esp32",
        pins={*range(24), 25, 26, 27, *range(32, 40)},
        adc_pins={0, 2, 4, *range(12, 16), 25, 26, 27, *range(32, 40)},
        default_miso={1: 12, 2: 19},
        input_only=range(34, 40),
        fast_spi_pins={1: (14, 13), 2: (18, 23)},
        # From ESP-IDF's calibration line and table, for 11 dB and a reference of 1.1 V.
        adc_curve=((0.142, 0), (2.462, 2880), (2.678, 3200), (2.868, 3520), (3.134, 4095)),
    ),
    "esp32s3": Chip(
        platform="esp32",
        pins={*range(22), 26, *range(33, 49)},
        adc_pins=range(1, 21),
        default_miso={1: 13, 2: 37},
        adc_curve=((0, 0), (3.1, 4095)),  # its stated range; its bend is left out
        slowest_spi_hz=78_125,
    ),
    "esp32c3": Chip(
        platform="esp32",
        pins={*range(14), *range(18, 22)},
        adc_pins=range(6),
        default_miso={1: 2},
        i2c_ids=(0,),
        # From ESP-IDF's error polynomial for 11 dB, for a chip that reads 2.5 V as 3,600.
        adc_curve=((0, 0), (1.0, 1407), (1.65, 2340), (2.0, 2851), (2.5, 3600), (2.812, 4095)),
    ),
}
