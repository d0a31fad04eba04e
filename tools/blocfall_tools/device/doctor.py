"""Runs the firmware's self-test on a connected board, and puts its readings into plain words."""

import base64
import re
from collections.abc import Iterator
from dataclasses import dataclass

from blocfall_tools.device import link
from blocfall_tools.packaging.identity import Identity
from blocfall_tools.packaging.image import MAIN, MAIN_MARK

_FRAMES = 75  # the stick is judged over the first 30, and reported within 15 more
_SELF_TEST = f"""
import sys
try:
    from blocfall import launch
    launch.run({_FRAMES}, "self_test")
    while launch.app and launch.app.screen.kind == "notice":
        print("NOTICE", launch.app.screen.page().text)
        launch.app.follow(launch.app.screen.back)
        launch.app.run({_FRAMES})
    if launch.app and launch.app.device.controls.trouble() == "wii":
        print("SELF-TEST wii=silent")
except Exception as error:
    sys.print_exception(error)
"""

_STICK_FAULTS = {
    "rail": "is held over, or a wire is off; let it go, and check VRx, VRy, GND and its supply",
    "5v": "seems to be fed 5 V, which can damage the board; move its supply wire to 3V3",
    "wandering": "wanders, as a loose wire does; let it go, and check VRx, VRy and GND",
}
_NO_WII = "No Wii controller answers; check its plug, 3V3, GND, SCL and SDA"
_STUCK = "reads as pressed all the time"
_LCD_CHECKS = """\
The LCD cannot be read, so look at it: it should show the title. If it is blank:
  1. Contrast. Turn the pot, or the trimmer on the LCD's back, slowly from end to end.
  2. PSB. LCD pin 15 must be at ground. Before you ground it, unplug the LCD and measure from
     PSB to VCC: some modules link the two, and that link must be removed first.
  3. CS. LCD pin 4 (RS) must go to GPIO {cs}. Then check R/W, E and RST against
     `blocfall wiring --board NAME`.
  4. Supply. Measure 5 V from LCD pin 1 to pin 2. Some ESP32-S3 boards give none until the
     pads marked IN-OUT are bridged, and a Pico's VBUS gives none on a battery."""

_TFT_CHECKS = """\
The panel cannot be read, so look at it: it should show the title, in colour on black.
  1. Dark: check VCC, GND and the backlight's wire, or reverse BACKLIGHT_ON.
  2. Lit but blank: check DC, CS, RES, clock and data against `blocfall wiring --board NAME`.
  3. In the board file, for a white ground reverse TFT_INVERT; for a blue letter B, TFT_BGR; and
     for mirrored text, TFT_MIRROR. For a lost edge or a black band, set TFT_SIZE, or else
     TFT_X_OFFSET and TFT_Y_OFFSET. For specks, lower TFT_HZ."""
_OLED_CHECKS = """\
The OLED answers, so look at it: it should show the title. If it is dark, or shifted with noise
along one edge, set DISPLAY to the other of "ssd1306" and "sh1106"."""
_LED_CHECKS = """\
The LEDs cannot be read, so look at them: they should scroll BLOCFALL.
  1. Dark, or all lit: check 5 V, GND, DIN, CS and CLK against `blocfall wiring --board NAME`,
     at the end of the chain that is marked DIN. If only some modules work, set LED_MODULES.
  2. Mirrored, sideways or in pieces: hold NEW as you switch on. Set LED_WIRING to the number that
     reads properly, with its dots at the bottom left. If the modules' dots do not count up from
     the top or the left, change ROTATION by 180 first.
  3. Flickering or stray LEDs: shorten the wires, lower LED_HZ, or add a level shifter."""
_CHECKS = {
    "max7219": _LED_CHECKS,
    "st7920": _LCD_CHECKS,
    "st7789": _TFT_CHECKS,
    "st7735": _TFT_CHECKS,
    "ili9341": _TFT_CHECKS,
    "ssd1306": _OLED_CHECKS,
    "sh1106": _OLED_CHECKS,
}


@dataclass(frozen=True)
class Finding:
    text: str
    fault: bool = False


@dataclass(frozen=True)
class Report:
    identity: Identity
    findings: list[Finding]
    advice: str  # what only the builder's eyes can check


def examine(port: str) -> Report:
    calls = [link.call("read", MAIN), _SELF_TEST]
    identity, (main, printed) = link.session(port, calls, reset=True)
    if not (main and base64.b64decode(main[0]).startswith(MAIN_MARK)):
        fault = "Blocfall's main.py is not on the board; run `blocfall flash`"
        return Report(identity, [Finding(fault, fault=True)], "")
    if any("out of memory" in line for line in printed):
        fault = "Blocfall runs out of memory; install the compiled build with `blocfall flash`"
        return Report(identity, [Finding(fault, fault=True)], "")
    if link.exception_in(printed):
        return Report(identity, [Finding(_explain(printed), fault=True)], "")
    if not any("buttons=" in line for line in printed):
        fault = "The self-test did not report; switch the board off and on, and run this again"
        return Report(identity, [Finding(fault, fault=True)], "")
    return Report(identity, *judge(printed))


def judge(printed: list[str]) -> tuple[list[Finding], str]:
    """The findings and the advice that follow from what the self-test printed."""
    lines = [dict(re.findall(r"(\w+)=(\S+)", line)) for line in printed if "SELF-TEST" in line]
    last = {name: value for line in lines for name, value in line.items()}
    readings = [set(line["buttons"].split(",")) for line in lines if "buttons" in line]
    display = ("a " if last["display"] == "max7219" else "an ") + last["display"].upper()
    findings = [
        Finding(f"Blocfall {last['version']} runs, set for {display} display"),
        *([] if last["stick"] == "none" else [_stick(last["stick"], last["x"], last["y"])]),
        *[Finding(_NO_WII, fault=True)] * ("wii" in last),
        *_buttons(set.intersection(*readings) - {"none"}),
        *[Finding(line[7:], fault=True) for line in printed if line.startswith("NOTICE ")],
    ]
    return findings, _CHECKS.get(last["display"], "").format(cs=last.get("cs"))


def _explain(printed: list[str]) -> str:
    """The error that ends this traceback. Its message may have several lines."""
    last = max(at for at, line in enumerate(printed) if line.lstrip().startswith('File "'))
    place, exception = printed[last].strip(), "\n".join(printed[last + 1 :])
    kind, _, message = exception.partition(": ")
    if ".mpy" in message:
        return "The .mpy files were built for another chip or MicroPython; run `blocfall flash`"
    if kind == "ControlsError":
        return f"Your controls module fails: {message}"
    if kind == "ImportError":
        return f"Part of Blocfall is missing ({message}); run `blocfall flash`"
    if kind in ("BoardError", "OSError"):  # The firmware words these messages for the user.
        return f"Blocfall cannot start: {message}"
    if '.py", line' in place:
        return f"Blocfall stops with {exception}, at {place}; fix that, or run `blocfall flash`"
    return f"Blocfall stops with {exception}; run `blocfall flash`"


def _stick(state: str, x: str, y: str) -> Finding:
    reads = f"X reads {x}% and Y {y}% of 3.3 V"
    if state in _STICK_FAULTS:
        return Finding(f"The stick {_STICK_FAULTS[state]} ({reads}; expect about 50%)", fault=True)
    return Finding(f"The stick is at rest: {reads}")


def _buttons(stuck: set[str]) -> Iterator[Finding]:
    if not stuck:
        yield Finding("No button is stuck")
    for name in sorted(stuck):
        if name == "HOLD":
            yield Finding(f"HOLD {_STUCK}; check the stick's SW wire, or that button", fault=True)
        else:
            fix = "use two legs that are diagonally opposite, and look for a short to ground"
            yield Finding(f"The {name} button {_STUCK}; {fix}", fault=True)
