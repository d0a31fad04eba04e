"""What a board says it is: its chip, its MicroPython and the compiled code that it accepts."""

import json
import re
from dataclasses import dataclass

from blocfall_tools.errors import UserError
from blocfall_tools.packaging.image import CHIP_ARCHES

INSTALL_MICROPYTHON = "install MicroPython 1.24 or later from https://micropython.org/download"
OLDEST = (1, 24)

# `sys.implementation._mpy` packs these, as MicroPython's page on .mpy files describes.
_VERSION_MASK = 0xFF
_SUBVERSION_SHIFT, _SUBVERSION_MASK = 8, 0x3
_ARCH_SHIFT, _ARCH_MASK = 10, 0xF
_ARCHES = {
    1: "x86",
    2: "x64",
    3: "armv6",
    4: "armv6m",
    5: "armv7m",
    6: "armv7em",
    7: "armv7emsp",
    8: "armv7emdp",
    9: "xtensa",
    10: "xtensawin",
    11: "rv32imc",
}


@dataclass(frozen=True)
class Identity:
    chip: str  # as a board file's CHIP
    machine: str  # such as "Raspberry Pi Pico with RP2040"
    version: str
    mpy_format: str  # such as "6.3"
    arch: str | None  # for mpy-cross; None if it is newer than our table
    boot_loops: bool = False  # its boot.py had to be stopped, so main.py would never run

    def __str__(self) -> str:
        return f"{self.machine}, MicroPython {self.version}"


def parse(answer: str) -> Identity:
    """Read the answer to `onboard.identify`, and refuse a board that cannot run the game."""
    name, numbers, platform, machine, mpy = json.loads(answer)
    version = ".".join(map(str, numbers))
    if name != "micropython":
        raise UserError(f"the board runs {name}, not MicroPython; {INSTALL_MICROPYTHON}")
    if tuple(numbers) < OLDEST:
        raise UserError(f"MicroPython {version} on the board is too old; {INSTALL_MICROPYTHON}")
    chip = _chip(platform, machine)
    if chip not in CHIP_ARCHES:
        raise UserError(
            f"Blocfall does not run on this board ({machine}); "
            "use a Pico, an ESP32, an ESP32-S3 or an ESP32-C3"
        )
    arch = mpy >> _ARCH_SHIFT & _ARCH_MASK
    if not arch:
        raise UserError(
            "this build of MicroPython cannot run the display driver's machine code; "
            "install the newest from https://micropython.org/download"
        )
    mpy_format = f"{mpy & _VERSION_MASK}.{mpy >> _SUBVERSION_SHIFT & _SUBVERSION_MASK}"
    return Identity(chip, machine, version, mpy_format, _ARCHES.get(arch))


def _chip(platform: str, machine: str) -> str:
    """Every ESP32 has one platform name. Its kind follows the board's name: "... with ESP32S3"."""
    kind = re.search(r" with esp32-?([chps]\d)", machine.lower())
    return platform + kind[1] if kind else platform
