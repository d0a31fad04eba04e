"""A whole handheld, driven one step at a time."""

import math
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from PIL import Image

from blocfall.boardfile.check import BoardError
from blocfall_tools import paths
from blocfall_tools.config import boards
from blocfall_tools.sim.virtual import stdlib
from blocfall_tools.sim.virtual.circuit import Circuit
from blocfall_tools.sim.virtual.clock import Clock
from blocfall_tools.sim.virtual.controls import KEYS, Controls
from blocfall_tools.sim.virtual.flash import Filesystem, Flash, FolderFlash
from blocfall_tools.sim.virtual.machine import SoftReset, machine_module
from blocfall_tools.sim.virtual.panels import cold_panel
from blocfall_tools.sim.virtual.runner import PowerCut, Runner
from blocfall_tools.sim.virtual.sandbox import Sandbox

if TYPE_CHECKING:  # Each board loads the firmware for itself.
    from blocfall.remote import Remote

_LONGEST_FRAME_US = 60_000_000
_CTRL_C_PATIENCE_MS = 1000


class FirmwareCrash(Exception):
    """main.py ended on an exception, which is this one's cause; or it stopped making frames."""


class VirtualBoard:
    """The firmware on virtual parts. Power comes on at the first `run`, `frames` or `tap`.

        with VirtualBoard("esp32", ROTATION=0) as board:
            board.frames(40)
            board.tap("new")
            print(*board.screen(), sep="\\n")

    `board` is a name or a file, and upper-case keywords are added to it as settings. `flash`
    is a folder or a `Flash`; by default it is empty and thrown away. `panel` replaces the
    cold display, which is made with `seed` and `accept_early`. `uptime_us` is where the ticks
    start. `main` and `package` are the firmware. Hooks for faults are on `circuit`, and
    voltages and contacts on `controls`.
    """

    def __init__(
        self,
        board: str | Path = "pico",
        *,
        flash: Path | Flash | None = None,
        panel: Any = None,
        accept_early: bool = False,
        uptime_us: int = 0,
        seed: int = 0,
        main: Path = paths.MAIN,
        package: Path = paths.PACKAGE,
        **overrides: object,
    ) -> None:
        file = boards.load(str(board), any_rules=True)
        self.settings = file.settings
        with suppress(BoardError):  # It is for the firmware to refuse a wrong setting.
            self.settings = boards.check_values(file.values | overrides, file.path.name)
        source = file.source + "".join(f"\n{name} = {v!r}" for name, v in overrides.items())

        self.frame_count = self.soft_resets = 0
        self.controls = Controls(self.settings.has_stick)
        self.clock = Clock(self._hold, uptime_us)
        self.circuit = Circuit(self.settings, self.clock, self.controls, seed)
        self.panel = self.circuit.panel = panel or cold_panel(self.settings, seed, accept_early)

        self._cleanup = ExitStack()
        if flash is None:
            flash = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()))
        storage = FolderFlash(flash) if isinstance(flash, Path) else flash
        self.files = files = Filesystem(storage, self.circuit, source.encode(), package)
        self.flash_writes = files.writes

        self._serial = stdlib.Serial()
        self.sandbox = sandbox = Sandbox(package)
        sandbox.read_from_flash = files.read_text
        sandbox.builtins.update(open=files.open, print=self._serial.print)
        sandbox.built_in.update(
            stdlib.plain_modules(),
            machine=machine_module(self.circuit),
            os=files.os_module(),
            sys=stdlib.sys_module(self.circuit.chip.platform, sandbox, self._serial),
            time=stdlib.time_module(self.circuit, self._after_sleep),
        )
        self._runner = Runner(lambda: self._run_main(main))
        self._last_frame = math.inf
        self._rests = 0

    def __enter__(self) -> "VirtualBoard":
        return self

    def __exit__(self, *exception: object) -> None:
        """Cut the power."""
        self.circuit.powered = False
        self._runner.stop()
        self._cleanup.close()

    def run(self, ms: float) -> None:
        """Let exactly this much time pass, even if that stops in the middle of a frame."""
        end_us = self.clock.now_us + ms * 1000
        self._resume(end_us)
        if self.ending and self.circuit.powered:
            self.circuit.run_timers(end_us)
        self.clock.now_us = max(self.clock.now_us, end_us)

    def frames(self, count: int = 1) -> None:
        """Run until `count` more frames have ended, or main.py has."""
        last_frame = self.frame_count + count
        while self.frame_count < last_frame and not self.ending:
            before = self.frame_count
            self._resume(self.clock.now_us + _LONGEST_FRAME_US, last_frame)
            if self.frame_count == before and not self.ending:
                raise FirmwareCrash("the firmware has stopped making frames")

    def press(self, key: str) -> None:
        """Hold down left, right, up, down, cw, ccw, new or hold."""
        self.controls.press(key)

    def release(self, key: str) -> None:
        self.controls.release(key)

    def tap(self, key: str, frames: int = 2) -> None:
        """Hold a key for `frames`, then let go of it for as many."""
        self.press(key)
        self.frames(frames)
        self.release(key)
        self.frames(frames)

    def stall(self, ms: float) -> None:
        """Let time pass with the firmware standing still."""
        self.clock.now_us += ms * 1000

    def interrupt(self) -> None:
        """Send Ctrl-C, and give main.py a second to end."""
        self._resume(self.clock.now_us + _CTRL_C_PATIENCE_MS * 1000, throw=KeyboardInterrupt())

    def module(self, name: str) -> Any:
        """Import a module as the firmware would. This does not start main.py."""
        return self.sandbox.load(name)

    def screen(self) -> Any:
        """The picture as the player sees it, turned as the firmware is turning it.

        It is rows of `#` and `.`, or a colour panel's image.
        """
        try:
            degrees = self.app.device.display.canvas.rotation
        except (AttributeError, KeyError):  # The firmware has not got that far.
            degrees = self.settings.ROTATION
        rows = self.panel.picture()
        if isinstance(rows, Image.Image):
            return rows.rotate(-degrees, expand=True) if degrees else rows
        if degrees >= 180:
            rows = [row[::-1] for row in reversed(rows)]
        if degrees % 180:
            rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        return rows

    @property
    def app(self) -> Any:
        return self.sandbox.modules["blocfall.launch"].app

    @property
    def remote(self) -> "Remote":
        remote: Remote = self.module("blocfall.remote").Remote(self.app, self._idle_frame)
        return remote

    @property
    def now_ms(self) -> float:
        return self.clock.now_us / 1000

    @property
    def serial(self) -> list[str]:
        return list(self._serial.lines)

    @property
    def tone_hz(self) -> int:
        """What the piezo is sounding, or 0."""
        return self.circuit.piezo_hz

    @property
    def tone_level(self) -> float:
        """How loud that is, from 0 to 1."""
        return self.circuit.piezo_level

    @property
    def ending(self) -> Literal["returned", "interrupted", "power cut", "crashed", None]:
        """How main.py ended, or None if it has not."""
        if not self._runner.ended:
            return None
        match self._error():
            case KeyboardInterrupt():
                return "interrupted"
            case PowerCut():
                return "power cut"
            case None:
                return "returned"
        return "crashed"

    def _run_main(self, main: Path) -> None:
        sandbox = self.sandbox
        while True:
            try:
                return sandbox.execute(
                    sandbox.new_module("__main__", str(main)), main.read_text("utf-8")
                )
            except SoftReset:
                sandbox.modules.clear()
                self.soft_resets += 1

    def _resume(
        self, alarm_us: float, last_frame: float = math.inf, throw: BaseException | None = None
    ) -> None:
        if self.ending:
            return
        self.clock.alarm_us, self._last_frame = alarm_us, last_frame
        self._runner.resume(throw)
        self.clock.alarm_us = self._last_frame = math.inf
        if self.ending == "crashed":
            raise FirmwareCrash(repr(self._error())) from self._error()

    def _error(self) -> BaseException | None:
        """What ended main.py, even if it caught that, printed it and left quietly."""
        error = self._runner.error
        return self._serial.exception if error is None or isinstance(error, SystemExit) else error

    def _idle_frame(self) -> None:
        if self.ending:
            raise FirmwareCrash("the firmware has stopped")
        for key in KEYS:
            self.release(key)
        self.frames(1)

    def _hold(self) -> None:
        self._runner.pause()

    def _after_sleep(self) -> None:
        """The firmware counts the sleeps that end a frame. In another program, they all do."""
        if "blocfall" in self.sandbox.modules:
            app = getattr(self.sandbox.modules.get("blocfall.launch"), "app", None)
            before, self._rests = self._rests, app.rests if app else 0
            if self._rests in (0, before):
                return
        self.frame_count += 1
        if self.frame_count >= self._last_frame:
            self._hold()
