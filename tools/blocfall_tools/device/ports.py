"""Finds the board's serial port, and says why one cannot be used."""

import errno
import time

import serial
from serial.tools.list_ports import comports
from serial.tools.list_ports_common import ListPortInfo

from blocfall_tools.device import bootsel
from blocfall_tools.errors import UserError

# A board that has just been plugged in or reset takes a moment to appear. The port of an ESP32-S3
# or C3 with no firmware comes and goes every 2.5 s, so these looks take longer than that.
LOOKS = 12
_LOOK_AGAIN_S = 0.25
_RASPBERRY_PI = 0x2E8A  # This is Raspberry Pi's USB vendor ID.

_START_AFRESH = "hold BOOTSEL (or an ESP32's BOOT) while you replug it, and run `blocfall flash`"
# A Pico's USB starts only after boot.py.
_NO_BOARD = (
    "no board found; plug it in with a USB cable that carries data. If it is new, or its boot.py "
    f"never finishes, {_START_AFRESH}"
)


class NoAnswer(UserError):
    """The port opens, but no MicroPython answers there."""


def choose(asked: str | None) -> str:
    """The port that was asked for, or else the only USB serial port."""
    found = choose_port_or_drive(asked)
    if isinstance(found, bootsel.Drive):
        raise _absent(_NO_BOARD, found)
    return found


def choose_port_or_drive(asked: str | None) -> str | bootsel.Drive:
    """As `choose`, or a Pico in BOOTSEL mode if there is no port."""
    if asked:
        return bootsel.at(asked) or asked
    for _ in range(LOOKS):
        found = _usb_ports()
        if len(found) == 1:
            return found[0].device
        drive = bootsel.find()
        if found:
            listed = [f"{port.device} ({port.description})" for port in found]
            listed += [f"{drive.folder} (a Pico in BOOTSEL mode)"] if drive else []
            raise UserError(
                f"several boards are connected: {', '.join(listed)}; choose one with --port"
            )
        if drive:
            return drive
        time.sleep(_LOOK_AGAIN_S)
    raise _absent(_NO_BOARD)


def is_pico(port: str) -> bool:
    return any(found.device == port and found.vid == _RASPBERRY_PI for found in comports())


def why_silent(port: str) -> UserError:
    """mpremote gives one message for every port that will not open, so try it again here."""
    try:
        serial.serial_for_url(port, exclusive=True).close()
    except (OSError, ValueError) as error:
        if _comes_and_goes():
            return UserError(
                f"the board on {port} keeps restarting, as an ESP32-S3 or C3 with no firmware "
                "does; hold its BOOT button while you replug it, and run `blocfall flash`"
            )
        return _why_closed(port, error)
    return NoAnswer(
        f"MicroPython does not answer on {port}; close any serial monitor and replug the board. "
        "If it is new, or a boot.py or main.py ignores Ctrl-C, install MicroPython 1.24 or later "
        f"afresh: {_START_AFRESH}"
    )


def _comes_and_goes() -> bool:
    """Whether the USB ports change twice, which plugging or unplugging a board does not do."""
    before, changes, looks_left = _usb_ports(), 0, LOOKS
    while looks_left and changes < 2:
        time.sleep(_LOOK_AGAIN_S)
        now = _usb_ports()
        changes, looks_left = (changes, looks_left - 1) if now == before else (changes + 1, LOOKS)
        before = now
    return changes == 2


def _usb_ports() -> list[ListPortInfo]:
    return sorted(port for port in comports() if port.vid is not None)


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


def _absent(message: str, drive: bootsel.Drive | None = None) -> UserError:
    if drive or bootsel.find():
        return UserError(
            "the Pico is in BOOTSEL mode; run plain `blocfall flash` to install MicroPython and "
            "the game, or replug it without the button"
        )
    if device := bootsel.unmounted():
        return UserError(
            "the Pico is in BOOTSEL mode, but its drive was not found; mount it with "
            f"`udisksctl mount -b {device}`, or give its folder to `blocfall flash --port`"
        )
    return UserError(message)
