"""`st7920.py` in someone else's program: on real MicroPython, against the strict model."""

import shutil
import subprocess
from pathlib import Path

import pytest

from blocfall_tools import paths
from blocfall_tools.config import boards
from blocfall_tools.packaging import image
from blocfall_tools.sim.virtual.st7920 import ST7920
from support.bridge import Board
from support.handheld import as_picture

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "docs/examples/st7920_counter.py"

# These parts print what happens to them, and allocate nothing. Time passes only on the wire, which
# has no gaps, and in sleeps.
PARTS = """
class Pin:
    OUT = 1
    def __init__(self, number, mode=None):
        self.number = number
    def value(self, level):
        print("pin", self.number, level)
class SPI:
    def __init__(self, number, hz, sck, mosi):
        self.byte_us = 8_000_000 // hz
    def write(self, data):
        assert len(data), "an ESP32 refuses an empty write"
        for byte in data:
            print("byte", byte, self.byte_us)
def sleep_us(us):
    print("sleep", us)
def sleep_ms(ms):
    sleep_us(ms * 1000)
"""
START = """
import micropython, random
from machine import SPI, Pin
from st7920 import ST7920
lcd = ST7920(spi=SPI(0, 200_000, sck=Pin(18), mosi=Pin(19)), cs=Pin(17, Pin.OUT), reset=None)
def show():
    micropython.heap_lock()
    lcd.show()
    micropython.heap_unlock()
    print("shown", *lcd.buffer)
"""


@pytest.fixture(params=["source", "compiled build"])
def run(request, micropython, tmp_path):
    """Runs a program beside the one file. Gives the wire bytes that each `show()` took."""
    if request.param == "source":
        shutil.copy(paths.ST7920, tmp_path)
    else:
        files = image.build(boards.load("pico").source, "x64")
        (tmp_path / "st7920.mpy").write_bytes(files["lib/st7920.mpy"])
    for name in ("machine.py", "time.py"):
        (tmp_path / name).write_text(PARTS)

    def run(program, warm=False):
        (tmp_path / "program.py").write_text(program)
        command = [micropython, "program.py"]
        printed = subprocess.check_output(command, cwd=tmp_path, env={"MICROPYPATH": "."})
        panel, now_us, sent = ST7920(warm=warm, settle_us=10_000), 0, [0]
        for kind, *words in map(str.split, printed.decode().splitlines()):
            numbers = list(map(int, words))
            if kind == "pin":
                (panel.set_cs if numbers[0] == 17 else panel.set_reset)(now_us, numbers[1])
            elif kind == "shown":
                assert panel.picture() == as_picture(bytes(numbers))
                sent.append(0)
            else:
                now_us += numbers[-1]
            if kind == "byte":
                panel.receive(now_us, bytes(numbers[:1]))
                sent[-1] += 1
        assert panel.faults == []
        return sent[:-1]

    return run


@pytest.mark.parametrize("warm", [False, True])
def test_any_drawing_arrives_exactly_and_show_allocates_nothing(run, warm):
    program = """
show()
random.seed(1)
for size in (2, 10, 128) * 5:
    x, y, w, h = (random.randrange(most) for most in (128, 64, size, size))
    lcd.ellipse(x, y, w, h, size != 10, True)
    lcd.scroll(size // 100, 0)
    show()
"""
    assert len(run(START + program, warm)) == 16


def test_only_what_changed_is_sent_until_it_is_started_again(run):
    program = """
show(); show()
lcd.pixel(127, 63, 1); show()
lcd.pixel(5, 5, 1); lcd.pixel(5, 5, 0); show()
lcd.fill(1); show()
lcd.start(); show()
"""
    first, *sent = run(START + program)
    assert sent == [0, 10, 0, 64 * 38, first]


def test_the_example_runs(run):
    assert run(EXAMPLE.read_text() + "print('shown', *lcd.buffer)")


def test_mip_installs_it_alone_as_the_manual_says(micropython, tmp_path, monkeypatch):
    line = "mpremote mip install docs/examples/st7920.json"
    assert line in (ROOT / "docs/st7920.md").read_text("utf-8")
    monkeypatch.chdir(ROOT)
    board = Board(micropython, tmp_path / "board")
    board.plug_in()
    try:
        board.mpremote(*line.split()[1:]).check_returncode()
    finally:
        board.unplug()
    assert board.files() == {"lib/st7920.py": paths.ST7920.read_bytes()}
