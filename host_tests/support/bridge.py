"""A board for real mpremote to talk to: MicroPython's unix port behind a pseudo-terminal.

Its flash is a real littlefs, its REPL is MicroPython's own, and it runs main.py at each reset.
It takes the machine code of this computer, so `blocfall flash` really compiles for it.
"""

import contextlib
import json
import os
import re
import select
import shutil
import struct
import subprocess
import sys
import threading
import time
from pathlib import Path

from littlefs import LittleFS, UserContext

from blocfall_tools.sim.unixport import rig

POWER_ON = Path(__file__).with_name("bridged_board.py")
BLOCK_BYTES = 4096
PAGE_BYTES = 256
BLOCKS = 352
FILLER = "filler"
PINS = 64
AT_REST = 50  # reads as a centred stick, or a button that is up
WANDERING = 255
PATIENCE_S = 60  # reached only by a test that is failing

PICO = {"platform": "rp2", "_machine": "Raspberry Pi Pico with RP2040"}
PICO_NEW_BUTTON = 12


class PowerCut(Exception):
    """Raised by a `wire` to pull the board's cable out."""


class Board:
    """A Pico that holds `files`, and another file too if only `spare_blocks` are to be left.

    `levels` are the pins' voltages, in % of 3.3 V. `claims` replace `sys.platform` and parts of
    `sys.implementation`.
    """

    def __init__(self, micropython, folder, files=None, spare_blocks=None, levels=None, **claims):
        folder.mkdir(parents=True)
        self.port = str(folder / "port")
        self.wire = lambda data: data  # sees all that the host sends, and may spoil it
        self.console = b""  # all that it has printed since it last started
        self._bytes_heard = 0
        self._micropython, self._folder = micropython, folder
        self._claims = PICO | claims
        shutil.copytree(rig.__path__[0], folder.joinpath(*rig.__name__.split(".")))
        (folder / "readings").write_bytes(bytes(4))
        (folder / "levels").write_bytes(bytes((levels or {}).get(n, AT_REST) for n in range(PINS)))
        self._format(files or {}, spare_blocks)

    def files(self):
        """What the flash holds now."""
        flash = self._littlefs(bytearray((self._folder / "flash").read_bytes()))
        flash.mount()
        found = {}
        for folder, _, names in flash.walk("/"):
            for name in set(names) - {FILLER}:
                with flash.open(f"{folder}/{name}", "rb") as file:
                    found[f"{folder}/{name}".lstrip("/")] = file.read()
        return found

    def plug_in(self):
        import tty  # Windows has none, and skips these tests

        self._host_end, self._port_end = os.openpty()
        tty.setraw(self._port_end)
        # mpremote polls `port` as it does a USB port, but spares a known pseudo-terminal the wait.
        self.quick_port = os.ttyname(self._port_end)
        os.symlink(self.quick_port, self.port)
        self._plugged = True
        self._start(run_main=True)
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def unplug(self):
        self._plugged = False
        self._thread.join()

    def mpremote(self, *arguments):
        """Runs it on this board. It may take any time, so long as it goes on sending."""
        command = [sys.executable, "-m", "mpremote", "connect", self.quick_port, *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, text=True, **pipes) as process:
            while True:
                heard = self._bytes_heard
                try:
                    output = process.communicate(timeout=PATIENCE_S)
                    return subprocess.CompletedProcess(command, process.returncode, *output)
                except subprocess.TimeoutExpired:
                    if self._bytes_heard == heard:
                        process.kill()
                        raise

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < deadline, self.console.decode(errors="replace")
            time.sleep(0.005)

    def wait_for(self, text):
        self.wait_until(lambda: text.encode() in self.console)

    def wait_for_frames(self, frames=3):
        """Returns once main.py, and not a command from the host, has run that many more frames."""
        self.wait_until(lambda: self._in_main)
        goal = self._readings() + 8 * frames  # a frame reads no more pins than that
        self.wait_until(lambda: self._readings() >= goal)

    def start_a_game(self, new_button=PICO_NEW_BUTTON):
        """Tap NEW, and see the firmware answer."""
        self.wait_for_frames()
        with (self._folder / "levels").open("r+b", buffering=0) as levels:
            for level in (0, AT_REST):
                os.pwrite(levels.fileno(), bytes([level]), new_button)
                self.wait_for_frames()
        self.wait_for("NEW GAME")

    def _readings(self):
        return struct.unpack("<I", (self._folder / "readings").read_bytes())[0]

    def _littlefs(self, image):
        return LittleFS(
            UserContext(buffer=image),
            mount=False,
            block_size=BLOCK_BYTES,
            block_count=BLOCKS,
            read_size=PAGE_BYTES,
            prog_size=PAGE_BYTES,
            cache_size=BLOCK_BYTES,
        )

    def _format(self, files, spare_blocks):
        image = bytearray(b"\xff" * BLOCK_BYTES * BLOCKS)
        flash = self._littlefs(image)
        flash.format()
        flash.mount()
        for path, content in files.items():
            flash.makedirs(os.path.dirname(path), exist_ok=True)
            with flash.open(path, "wb") as file:
                file.write(content)
        if spare_blocks:
            with flash.open(FILLER, "wb") as file:
                file.write(bytes((BLOCKS - flash.used_block_count - spare_blocks) * BLOCK_BYTES))
        (self._folder / "flash").write_bytes(image)

    def _start(self, run_main):
        implementation = dict(self._claims)
        platform = implementation.pop("platform")
        settings = {"platform": platform, "implementation": implementation, "run_main": run_main}
        with (self._folder / "readings").open("r+b") as readings:
            readings.write(bytes(4))
        self.console, self._in_main = b"", run_main
        self._process = subprocess.Popen(
            [self._micropython, "-i", POWER_ON, json.dumps(settings)],
            cwd=self._folder,
            env={"MICROPYPATH": f":{self._folder}"},
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def _stop(self):
        with self._process:
            self._process.kill()

    def _serve(self):
        try:
            while self._plugged:
                ready = select.select([self._host_end, self._process.stdout], [], [], 0.02)[0]
                if self._process.stdout in ready:
                    self._from_board(self._process.stdout.read(4096))
                elif ready:
                    self._to_board(self.wire(os.read(self._host_end, 4096)))
        except PowerCut:
            pass
        finally:
            self._stop()
            os.unlink(self.port)
            os.close(self._host_end)
            os.close(self._port_end)

    def _to_board(self, data):
        self._bytes_heard += len(data)
        with contextlib.suppress(BrokenPipeError):  # like a real one, it is deaf as it restarts
            self._process.stdin.write(data)

    def _from_board(self, data):
        if data:
            self.console += data
            self._in_main &= b">>> " not in self.console
            os.write(self._host_end, re.sub(rb"(?<!\r)\n", b"\r\n", data))
            return
        # The unix port exits where a board would restart: with 0 after Ctrl-D in the raw REPL.
        soft = self._process.wait() == 0
        self._stop()
        self._start(run_main=not soft)
        if soft:
            os.write(self._host_end, b"MPY: soft reboot\r\n")
            self._to_board(b"\x01")
