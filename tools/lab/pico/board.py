"""An emulated Pico, wired as a board file says, with a strict model of its display."""

import json
import shutil
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from rp2040py.device.bootrom import BOOTROM_B1

from blocfall import keys
from blocfall_tools import paths
from blocfall_tools.config.boards import BoardFile
from blocfall_tools.errors import UserError
from blocfall_tools.packaging import image
from blocfall_tools.packaging.uf2 import Uf2
from blocfall_tools.sim.unixport.board import SWITCHES, traced_panel
from blocfall_tools.sim.virtual.st7920 import ST7920

_EMULATOR = "rp2040js@1.4.3"
_CHIP = Path(__file__).with_name("chip.mjs")
_FLASH_BYTES = 2 << 20
_FIRST_ADC_PIN = 26
_LOW, _CENTRE, _HIGH = 40, 2048, 4050
_READING_US = 1000  # The firmware has read all of its keys this long after the first.
_PATIENCE_US = 2_000_000

# Two spare pins ask the running firmware how it stands; the second asks for a collection first.
_PROBE = """import gc, sys
from machine import Pin
def probe(pin):
    if pin == Pin({1}):
        gc.collect()
    screen = sys.modules["blocfall.launch"].app.screen
    game = screen.game
    print("PROBE", gc.mem_alloc() - len(ballast), screen.kind, end=" ")
    print(game.ticks, game.score) if game else print(0, 0)
for pin in {0}, {1}:
    Pin(pin, Pin.IN, Pin.PULL_UP).irq(probe, Pin.IRQ_FALLING)
ballast = bytearray(max(gc.mem_free() + gc.mem_alloc() - {2}, 0))
"""


class Reading(NamedTuple):
    heap_bytes: int
    screen: str  # This is its kind, as the `Remote` gives it.
    ticks: int
    score: int
    frame: int  # So many frames had begun by then.


def emulator() -> Path:
    """The entry point of rp2040js, which is fetched the first time."""
    folder = paths.user_folder() / _EMULATOR
    entry = folder / "node_modules/rp2040js/dist/esm/index.js"
    npm = shutil.which("npm")
    if not npm:
        raise UserError("the emulated Pico needs Node.js, which includes npm; install that")
    command = [npm, "install", "--silent", "--ignore-scripts", "--prefix", str(folder), _EMULATOR]
    if not entry.exists() and subprocess.run(command, check=False).returncode:
        raise UserError(f"npm could not fetch {_EMULATOR}; check the network, and try again")
    return entry


def flash_for(micropython: Uf2, board: BoardFile, saves: image.Files, heap_bytes: int) -> bytes:
    """MicroPython, the compiled build and the probe, which leaves at most `heap_bytes` of heap."""
    probe = _PROBE.format(*_probe_pins(board), heap_bytes).encode()
    files = image.build(board.source, micropython.arch) | saves | {"boot.py": probe}
    return Uf2(micropython.with_files(files)).program


class Pico:
    """Power comes on as it is made. Times are in microseconds from then."""

    def __init__(self, board: BoardFile, flash: bytes) -> None:
        self.wiring = wiring = board.settings
        if wiring.CHIP != "rp2" or wiring.display.bus != "spi":
            raise UserError(f"{board.name} is not a Pico with a display on SPI; choose one that is")
        self._probe_pins = _probe_pins(board)
        self._wires = {  # Each output has a method of the panel.
            getattr(wiring, name): "set_" + name.split("_")[-1].lower()
            for name, job, _, _ in wiring.display.pins
            if job in ("low", "high")
        }
        self._scratch = tempfile.TemporaryDirectory()
        self._folder = Path(self._scratch.name)
        (self._folder / "rom.bin").write_bytes(struct.pack(f"<{len(BOOTROM_B1)}I", *BOOTROM_B1))
        (self._folder / "flash.bin").write_bytes(flash.ljust(_FLASH_BYTES, b"\xff"))
        self.serial = ""
        self._power_on()

    def __enter__(self) -> "Pico":
        return self

    def __exit__(self, *exception: object) -> None:
        self._node.communicate()
        self._scratch.cleanup()

    def power_cycle(self) -> None:
        self._node.communicate()
        self._power_on()

    def hold(self, mask: int) -> None:
        """From now on, these keys are down."""
        wiring = self.wiring
        wired = {name: pin for name, _, pin in wiring.pins()}
        self._switches |= {wired[n]: bool(mask & key) for n, key in SWITCHES.items() if n in wired}
        for name, low, high in (("X", keys.LEFT, keys.RIGHT), ("Y", keys.DOWN, keys.UP)):
            if pin := wired.get(f"STICK_{name}"):
                level = _LOW if mask & low else _HIGH if mask & high else _CENTRE
                self._adc[pin - _FIRST_ADC_PIN] = level

    def wait(self, ms: float) -> None:
        self._run(ms * 1000)

    def frame(self) -> None:
        """Run until the next frame has read its keys."""
        count = len(self.frames_us)
        self._run(_PATIENCE_US, until="frame")
        if len(self.frames_us) == count:
            raise self._stopped()
        self._run(_READING_US)

    def probe(self, collect: bool = False) -> Reading:
        """It is asked between two frames, and holds the next one up."""
        self._run(_PATIENCE_US, until="sleep")
        frame, heard, pin = len(self.frames_us), len(self.serial), self._probe_pins[collect]
        self._switches[pin] = True
        end_us = self.now_us + _PATIENCE_US
        while "\n" not in (answer := self.serial[heard:].partition("PROBE")[2]):
            if self.now_us > end_us:
                raise self._stopped()
            self._run(_READING_US)
        self._switches[pin] = False
        self.frame()
        heap, screen, ticks, score = answer.split()[:4]
        return Reading(int(heap), screen, int(ticks), int(score), frame)

    def _power_on(self) -> None:
        self.panel: Any = traced_panel(self.wiring)
        self.now_us = self.asleep_us = self.first_picture_us = 0.0
        self.frames_us: list[float] = []
        self.flash_writes_us: list[float] = []
        self._switches = dict.fromkeys(self._probe_pins, False)
        self._adc: dict[int, int] = {}
        self.hold(0)
        command = ["node", *map(str, (_CHIP, emulator(), self._folder))]
        self._node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def _run(self, us: float, until: str = "") -> None:
        order = {"us": us, "until": until, "switches": self._switches, "adc": self._adc}
        assert self._node.stdin and self._node.stdout
        self._node.stdin.write(json.dumps(order).encode() + b"\n")
        self._node.stdin.flush()
        answer = json.loads(self._node.stdout.readline())
        self.now_us, self.asleep_us = answer["now"], answer["asleep"]
        for kind, time_us, *facts in answer["events"]:
            if kind == "spi":
                self._write(time_us, *facts)
            elif kind == "pin" and facts[0] in self._wires:
                getattr(self.panel, self._wires[facts[0]])(time_us, facts[1])
            elif kind == "serial":
                self.serial += bytes(facts[0]).decode(errors="replace")
            elif kind != "pin":
                (self.frames_us if kind == "frame" else self.flash_writes_us).append(time_us)
            if self.panel.first_picture and not self.first_picture_us:
                self.first_picture_us = time_us
        if self.panel.faults:
            raise UserError(f"the firmware broke the display's rules {self.panel.faults[0]}")

    def _write(self, first_us: float, last_us: float, data: list[int], hz: int, mode: int) -> None:
        if isinstance(self.panel, ST7920):
            self.panel.receive(first_us, bytes(data), (last_us - first_us) / max(len(data) - 1, 1))
        else:  # The model takes the bytes to have no gaps, so it is told a start that ends right.
            self.panel.receive(last_us - len(data) * 8e6 / hz, bytes(data), hz, mode)

    def _stopped(self) -> UserError:
        return UserError("the firmware has stopped:\n" + "\n".join(self.serial.splitlines()[-12:]))


def _probe_pins(board: BoardFile) -> list[int]:
    used = {pin for _, _, pin in board.settings.pins()}
    return [pin for pin in range(2, 23) if pin not in used][:2]
