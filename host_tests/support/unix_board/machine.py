"""A real-time `machine` for MicroPython's unix port, whose inputs a test sets through a file."""

import random
import select
import struct
import sys

RESET_STATUS = 3
WANDERING = 255

_levels = open("levels", "rb")  # noqa: SIM115 - a byte a pin, in % of 3.3 V
_readings = open("readings", "r+b")  # noqa: SIM115 - a count, so that a test can keep in step
_console = select.poll()
_console.register(sys.stdin, select.POLLIN)


def _level(number):
    # A board raises Ctrl-C between bytecodes. The unix port would raise it from a signal handler,
    # even from inside its allocator, so here it comes in band, whenever a pin is read.
    while _console.poll(0):
        if sys.stdin.read(1) in ("\x03", ""):
            raise KeyboardInterrupt
    _levels.seek(number)
    level = _levels.read(1)[0]
    return random.randrange(25, 75) if level == WANDERING else level


def reset():
    sys.exit(RESET_STATUS)


class Pin:
    IN, OUT, PULL_UP = 0, 1, 1

    def __init__(self, number, mode=None, pull=None, value=None):
        self.number = number

    def value(self, level=None):
        return int(_level(self.number) > 0) if level is None else None


class ADC:
    ATTN_11DB = 3
    count = 0

    def __init__(self, pin, atten=None):
        self.pin = pin

    def read_u16(self):
        ADC.count += 1
        _readings.seek(0)
        _readings.write(struct.pack("<I", ADC.count))
        return _level(self.pin.number) * 65535 // 100


class SPI:
    def __init__(self, bus, **settings):
        pass

    def write(self, data):
        pass


class I2C:
    """A bus with nothing on it."""

    def __init__(self, bus, **settings):
        pass

    def scan(self):
        return []

    def writeto(self, address, data):
        raise OSError(19)

    writevto = writeto


class PWM:
    def __init__(self, pin, **settings):
        pass

    def freq(self, hz):
        pass

    def duty_u16(self, duty):
        pass
