"""A Pico's flash in a folder, real MicroPython to run it, and a strict display on its wire."""

import functools
import json
import os
import re
import shutil
import struct
import subprocess
import tempfile
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

from blocfall import keys
from blocfall.boardfile.check import Board, check
from blocfall_tools.config import boards
from blocfall_tools.errors import UserError
from blocfall_tools.packaging import image
from blocfall_tools.sim.unixport import rig
from blocfall_tools.sim.unixport.rig import trace
from blocfall_tools.sim.unixport.rig.machine import RESET_STATUS
from blocfall_tools.sim.virtual.panels import cold_panel
from blocfall_tools.sim.virtual.st7920 import ST7920
from blocfall_tools.sim.virtual.tft import Tft, module_for

HOW_TO_GET = (
    "install it with `micromamba create -p DIR -c conda-forge micropython=1.29.0`, "
    "and add DIR/bin to PATH"
)
# The live heap in play here, over that on an emulated Pico W: see docs/performance.md.
SIZE_HERE = 1.40
# A classic ESP32 has the least heap: 193 KB, in pieces. This much in one piece stands for it.
BOARD_HEAP_BYTES = round(185_000 * SIZE_HERE)
PICO_W_BYTES = round(205_000 * SIZE_HERE)
_BLOCK_BYTES = 32  # `mem_info` counts the heap here in blocks of this size.
_ROOM_FOR_THE_RIG = 150_000
_AMPLE_BYTES = 2_000_000

_TRACED = {
    "LCD_CS": trace.SELECT,
    "LCD_RESET": trace.RESET,
    "LED_CS": trace.SELECT,
    "TFT_CS": trace.SELECT,
    "TFT_RESET": trace.RESET,
    "TFT_DC": trace.IS_DATA,
}
SWITCHES = {  # With no stick, a frame begins by reading the first of these.
    **{f"BUTTON_{name}": getattr(keys, name) for name in ("CW", "CCW", "NEW", "HOLD")},
    **{f"BUTTON_{name}": getattr(keys, name) for name in ("LEFT", "RIGHT", "DOWN", "UP")},
    "STICK_SWITCH": keys.HOLD,
}
_HEADER = struct.Struct(trace.HEADER)
_NATIVE_ARCHES = {1: "x86", 2: "x64"}  # The key is the top bits of sys.implementation._mpy.
_RIG = Path(rig.__file__).parent
_TOOLS = _RIG.parents[3]


class FirmwareStopped(Exception):
    """main.py ended before its director did. The message is the end of the serial output."""


class SoftRestart(FirmwareStopped):
    """The firmware asked for one. The next `run` finds the saves as it left them."""


@dataclass(frozen=True)
class Mark:
    """From the director's `probe.mark` or `probe.report`."""

    time_us: int
    value: int
    data: bytes

    @property
    def facts(self) -> dict[str, Any]:
        return json.loads(self.data) if self.value < 0 else {}


def find_micropython() -> str:
    """A unix port that can run the firmware. Raises UserError."""
    path = shutil.which("micropython")
    if path is None:
        raise UserError(f"there is no micropython on PATH; {HOW_TO_GET}")
    _arch(path)
    return path


class UnixBoard:
    """The compiled firmware on the pins of a board file.

    A board that lacks a key gets a d-pad and all four buttons.

    A director is a file that MicroPython runs beside the firmware. Its generator
    `direct(remote, **arguments)` yields the keys to hold in each frame. The run ends when it does.

    `uptime_us` is where the ticks start. With no `lcd` the wire goes nowhere, which is quicker.
    `heap_bytes` is all that is free as main.py starts; by default there is plenty.
    `under` is a command to run MicroPython with. `saves` are on the flash at the first run.
    """

    def __init__(
        self,
        board: str = "pico",
        *,
        uptime_us: int = 0,
        heap_bytes: int = 0,
        lcd: bool = True,
        compiled: bool = True,
        under: Sequence[str] = (),
        saves: image.Files | None = None,
    ) -> None:
        file = boards.load(board)
        pins = file.settings
        complete = None not in (pins.STICK_SWITCH, pins.BUTTON_CCW, pins.BUTTON_NEW)
        complete = complete and not pins.CONTROLS
        changes = ({} if complete else boards.as_dpad(pins)) | boards.without_own_rules(pins)
        source = file.source + "".join(f"\n{name} = {v!r}" for name, v in changes.items())
        self.settings = check(file.values | changes, file.path.name)
        self.panel = traced_panel(self.settings)
        self.serial: list[str] = []  # It is filled once the run has ended.
        self._uptime_us = uptime_us
        self._lcd = lcd
        self._has_run = False
        self._saves = saves or {}
        micropython = find_micropython()
        self._files = _compiled(source, _arch(micropython) if compiled else None)
        self._heap_bytes = heap_bytes
        whole = heap_bytes + _ROOM_FOR_THE_RIG if heap_bytes else _AMPLE_BYTES
        self._command = [*under, micropython, "-X", f"heapsize={whole}"]

    def run(self, director: Path, *helpers: Path, **arguments: object) -> Iterator[Mark]:
        """Power on. While each mark is being looked at, `panel` is as it was at that moment.

        `helpers` are the modules of this package that the director imports, besides the rig.
        """
        if self._has_run:
            self.panel = traced_panel(self.settings)  # The clock starts again.
        self._has_run = True
        with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as serial:
            read_end, write_end = os.pipe()
            with open(read_end, "rb") as pipe:
                try:
                    job = self._job(write_end, arguments)
                    self._lay_out(Path(scratch), director, helpers, job)
                    process = self._start(scratch, write_end, serial)
                finally:
                    os.close(write_end)
                try:
                    finished = yield from self._follow(pipe)
                    process.wait()
                finally:
                    process.kill()
                    process.wait()
            restarting = process.returncode == RESET_STATUS
            saves = Path(scratch).glob("saves/*") if restarting else ()
            self._saves = {f"saves/{path.name}": path.read_bytes() for path in saves}
            serial.seek(0)
            self.serial = serial.read().decode(errors="replace").splitlines()
        if not finished:
            raise (SoftRestart if restarting else FirmwareStopped)("\n".join(self.serial[-20:]))

    def heaps(self) -> list[tuple[str, int, int]]:
        """For each `probe.print_heap`: its label, the free bytes and the largest gap."""
        found = re.findall(r"HEAP (\w*).*?free: (\d+).*?max free sz: (\d+)", " ".join(self.serial))
        return [(label, int(free), int(blocks) * _BLOCK_BYTES) for label, free, blocks in found]

    def _job(self, pipe: int, arguments: dict[str, object]) -> dict[str, object]:
        pins = self.settings
        wired = {name: pin for name, _, pin in pins.pins()}
        axes = [(pins.STICK_X, keys.LEFT, keys.RIGHT), (pins.STICK_Y, keys.DOWN, keys.UP)]
        return {
            "pipe": pipe,
            "heap_bytes": self._heap_bytes,
            "size_here": SIZE_HERE,
            "uptime_us": self._uptime_us,
            "tracing": self._lcd,
            "has_oled": pins.display.bus == "i2c",
            "traced": [(wired[n], kind) for n, kind in _TRACED.items() if n in wired and self._lcd],
            "axes": axes if "STICK_X" in wired else [],
            "buttons": [(wired[name], key) for name, key in SWITCHES.items() if name in wired],
            "arguments": arguments,
        }

    def _lay_out(
        self, folder: Path, director: Path, helpers: Sequence[Path], job: dict[str, object]
    ) -> None:
        for name, content in (self._files | self._saves).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        shutil.copytree(_RIG, folder.joinpath(*rig.__name__.split(".")))
        for helper in helpers:
            copy = folder / helper.relative_to(_TOOLS)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(helper, copy)
        shutil.copy(director, folder / "director.py")
        (folder / "job.json").write_text(json.dumps(job))

    def _start(self, folder: str, pipe: int, serial: IO[bytes]) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            [*self._command, "-m", f"{rig.__name__}.power_on"],
            cwd=folder,
            env={"MICROPYPATH": ":"},  # This keeps out the user's own modules.
            pass_fds=[pipe],
            stdin=subprocess.DEVNULL,
            stdout=serial,
            stderr=serial,
        )

    def _follow(self, pipe: IO[bytes]) -> Generator[Mark, None, bool]:
        panel, hz = self.panel, getattr(self.settings, self.settings.display.options[1][0])
        while header := pipe.read(_HEADER.size):
            kind, time_us, value, length = _HEADER.unpack(header)
            if kind == trace.SELECT:
                panel.set_cs(time_us, value)
            elif kind == trace.WIRE:
                pace = value / 1000 if isinstance(panel, ST7920) else hz
                panel.receive(time_us, pipe.read(length), pace)
            elif kind == trace.IS_DATA:
                panel.set_dc(time_us, value)
            elif kind == trace.I2C_WRITE:
                panel.receive(time_us, pipe.read(length))
            elif kind == trace.RESET:
                panel.set_reset(time_us, value)
            elif kind == trace.MARK:
                yield Mark(time_us, value, pipe.read(length))
            else:
                return True
        return False


def traced_panel(board: Board) -> Any:
    panel = cold_panel(board, seed=0, accept_early=False)
    if not isinstance(panel, Tft):
        return panel
    # The backlight is not traced. A board file may set a clock that the datasheet does not promise.
    return Tft(replace(module_for(board), has_backlight_pin=False), accept_early=True)


@functools.cache
def _arch(micropython: str) -> str:
    question = "import sys; print(sys.implementation._mpy >> 10)"
    answer = subprocess.run([micropython, "-c", question], capture_output=True, check=False).stdout
    arch = _NATIVE_ARCHES.get(int(answer)) if answer.strip().isdigit() else None
    if arch is None:
        raise UserError(f"{micropython} cannot run viper code; use an x86-64 build of MicroPython")
    return arch


_compiled = functools.cache(image.build)
