"""Finds the board's serial port, and says why one cannot be used."""

import errno
import glob
import string
import sys
import time

import serial
from serial.tools.list_ports import comports

from blocfall_tools.device.identity import INSTALL_MICROPYTHON
from blocfall_tools.errors import UserError

# A board that has just been plugged in or reset takes a moment to appear.
LOOKS = 8
_LOOK_AGAIN_S = 0.25

# In BOOTSEL mode a Pico is a drive, labelled RPI-RP2 or RP2350, and has no serial port.
BOOTSEL_SIGNS = (
    [f"{letter}:/INFO_UF2.TXT" for letter in string.ascii_uppercase[3:]]
    if sys.platform == "win32"
    else [
        f"{folder}/{label}"
        for folder in ("/dev/disk/by-label", "/Volumes")
        for label in ("RPI-RP2", "RP2350")
    ]
)


def choose(asked: str | None) -> str:
    """The port that was asked for, or else the only USB serial port."""
    if asked:
        return asked
    for _ in range(LOOKS):
        found = sorted(port for port in comports() if port.vid is not None)
        if len(found) == 1:
            return found[0].device
        if found:
            listed = ", ".join(f"{port.device} ({port.description})" for port in found)
            raise UserError(f"several boards are connected: {listed}; choose one with --port")
        time.sleep(_LOOK_AGAIN_S)
    raise _absent("no board found; plug it in with a USB cable that carries data")


def why_silent(port: str) -> UserError:
    """mpremote gives one message for every port that will not open, so try it again here."""
    try:
        serial.serial_for_url(port, exclusive=True).close()
    except (OSError, ValueError) as error:
        return _why_closed(port, error)
    return UserError(
        f"MicroPython does not answer on {port}; close any serial monitor and replug the board, "
        f"or if the board is new, {INSTALL_MICROPYTHON}"
    )


def _why_closed(port: str, error: Exception) -> UserError:
    number = getattr(error, "errno", None)
    # On Windows pyserial gives no number, and "access is denied" means that the port is in use.
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return UserError(f"{port} is in use; close Thonny, or whichever program holds it")
    if number == errno.EACCES:
        return UserError(
            f"no permission to open {port}; join the group that `ls -l {port}` shows, "
            "usually with `sudo usermod -aG dialout $USER`, then log in again"
        )
    return _absent(f"there is no board on {port}; plug it in, or leave out --port to look for it")


def _absent(message: str) -> UserError:
    if any(glob.glob(sign) for sign in BOOTSEL_SIGNS):
        return UserError(
            "the Pico is in BOOTSEL mode; copy MicroPython's .uf2 file from "
            "https://micropython.org/download onto its drive, or replug it without the button"
        )
    return UserError(message)
