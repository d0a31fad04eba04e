"""The OLED drivers, seen through the wire by the strict models."""

import os
import random
import subprocess
from contextlib import ExitStack

import pytest

from blocfall_tools import paths
from blocfall_tools.sim.virtual import VirtualBoard
from blocfall_tools.sim.virtual.oled import panel_for

URGENT, REST = 0, 64


class Rig:
    """A driver on the virtual board's bus, with nothing else of the firmware running."""

    def __init__(self, board, hz, address):
        machine = board.module("machine")
        i2c = machine.I2C(0, scl=machine.Pin(5), sda=machine.Pin(4), freq=hz)
        driver = getattr(board.module("blocfall.drivers.oled"), board.settings.DISPLAY.upper())
        self.board, self.panel, self.oled = board, board.panel, driver(i2c, None, address, hz)
        self.chance = random.Random(3)

    def flip(self, x, y, lane=REST):
        self.oled.pixels[y * 16 + x // 8] ^= 0x80 >> x % 8
        self.oled.touched[lane + y] |= 1 << x // 16

    def scribble(self, lane, rows=range(64)):
        for y in rows:
            self.oled.pixels[y * 16 : y * 16 + 16] = self.chance.randbytes(16)
            self.oled.touched[lane + y] = 0xFF

    def flush(self):
        before_ms = self.board.now_ms
        left_over = self.oled.flush()
        assert self.board.now_ms - before_ms <= 12
        assert left_over == any(self.oled.touched)
        return left_over

    def drawn(self):
        return picture_of(self.oled.pixels)


def picture_of(pixels):
    bits = "".join(f"{byte:08b}" for byte in pixels).replace("0", ".").replace("1", "#")
    return [bits[at : at + 128] for at in range(0, len(bits), 128)]


@pytest.fixture(params=["ssd1306", "sh1106"])
def name(request):
    return request.param


@pytest.fixture
def started(name):
    with ExitStack() as stack:

        def start(hz=400_000, address=0x3C, warm=False):
            panel = panel_for(name, 0x3C, warm=warm)
            rig = Rig(stack.enter_context(VirtualBoard(DISPLAY=name, panel=panel)), hz, address)
            rig.oled.pixels[:] = random.Random(1).randbytes(1024)
            rig.oled.start()
            return rig

        yield start


@pytest.mark.parametrize("warm", [False, True])
def test_the_first_picture_is_exact(started, warm):
    rig = started(warm=warm)
    assert rig.panel.first_picture == rig.panel.picture() == rig.drawn()
    assert not rig.panel.faults


def test_a_missing_oled_is_named_with_the_fix(started):
    with pytest.raises(OSError, match=r"no OLED answers at address 0x3D.*OLED_ADDRESS = 0x3C"):
        started(address=0x3D)


@pytest.mark.parametrize("hz", [100_000, 400_000])
def test_any_drawing_arrives_in_flushes_of_12_ms(started, hz):
    rig, chance = started(hz), random.Random(2)
    for count in (1, 3, 30, 300, 3000):
        for _ in range(count):
            rig.flip(chance.randrange(128), chance.randrange(64), chance.choice([URGENT, REST]))
        assert not all(rig.flush() for _ in range(20))
        assert rig.panel.picture() == rig.drawn()
    assert not rig.panel.faults


def test_only_the_columns_that_differ_are_sent(started):
    rig = started()
    before = rig.panel.wire_bytes
    rig.oled.touched[:] = b"\xff" * 128
    rig.flush()
    assert rig.panel.wire_bytes == before
    rig.flip(35, 9)
    rig.flip(37, 14)
    rig.flush()
    assert rig.panel.wire_bytes - before == 1 + 7 + 3  # address, position, columns
    assert rig.panel.picture() == rig.drawn()


def test_the_urgent_lane_goes_first(started):
    rig = started()
    rig.scribble(REST, range(56))
    rig.flip(127, 63, URGENT)
    assert rig.flush()
    assert rig.panel.picture()[63] == rig.drawn()[63]


@pytest.mark.parametrize("busy_lane", [URGENT, REST])
def test_a_lane_that_is_always_busy_starves_nothing(started, busy_lane):
    rig = started()
    rig.flip(127, 63, REST)
    rig.flip(0, 63, URGENT)
    for _ in range(5):
        rig.scribble(busy_lane, range(56))
        assert rig.flush()
    assert rig.panel.picture()[63] == rig.drawn()[63]


def test_spoilt_memory_is_mended_within_five_seconds_at_little_cost(started):
    rig = started()
    ram = rig.panel.controller.ram
    ram[:] = bytes(len(ram))
    before = rig.panel.wire_bytes
    for _ in range(300):
        rig.flush()
    assert rig.panel.picture() == rig.drawn()
    assert rig.panel.wire_bytes - before <= 6 * 300


def test_heal_restores_the_modes_without_redrawing(started):
    rig = started()
    rig.oled.heal()
    rig.panel.receive(0, bytes.fromhex("00 A7 A5 C0 45 D3 07 AE 81"))
    before = rig.panel.wire_bytes
    rig.oled.heal()
    assert rig.panel.picture() == rig.drawn()
    assert rig.panel.wire_bytes - before < 30
    assert not rig.panel.faults


def test_a_loose_wire_does_not_end_the_game(started):
    rig = started()
    rig.board.circuit.panel = None
    rig.scribble(REST)
    assert rig.flush()
    rig.oled.heal()
    rig.board.circuit.panel = rig.panel
    for _ in range(300):
        rig.flush()
    assert rig.panel.picture() == rig.drawn()


ON_MICROPYTHON = """
import micropython
from blocfall.drivers import oled

class Bus:
    def __init__(self):
        self.log, self.end = bytearray(40_000), 0
    def writeto(self, address, data):
        self.log[self.end] = len(data)
        for i in range(len(data)):
            self.log[self.end + 1 + i] = data[i]
        self.end += 1 + len(data)

def play(display):
    chance = 1
    micropython.heap_lock()
    for frame in range(60):
        for _ in range(200 if frame % 20 == 0 else 4):
            chance = chance * 75 % 65537
            at = chance % 1024
            display.pixels[at] ^= chance >> 8 & 0xFF
            display.touched[(chance >> 4 & 64) + at // 16] |= 1 << at % 16 // 2
        display.flush()
    display.heal()
    micropython.heap_unlock()

bus = Bus()
display = oled.NAME(bus, None, 0x3C, 400_000)
display.start()
play(display)
print(display.pixels.hex(), bus.log[: bus.end].hex())
"""


def test_real_micropython_sends_an_exact_picture_with_the_heap_locked(name, micropython):
    output = subprocess.check_output(
        [micropython, "-c", ON_MICROPYTHON.replace("NAME", name.upper())],
        env=os.environ | {"MICROPYPATH": str(paths.PACKAGE.parent)},
        text=True,
    )
    pixels, log = map(bytes.fromhex, output.split())
    panel = panel_for(name, 0x3C)
    while log:
        panel.receive(0, log[1 : 1 + log[0]])
        log = log[1 + log[0] :]
    assert panel.picture() == picture_of(pixels) != panel.first_picture
    assert not panel.faults
