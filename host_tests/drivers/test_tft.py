"""The colour panels' driver and canvas, seen through the wire by the strict model."""

import random
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from PIL import Image

from blocfall_tools.sim.virtual import VirtualBoard
from blocfall_tools.sim.virtual.tft import FASTEST_HZ, Module, Tft

SQUARE = Module()
SMALL = Module(size=(240, 135), offset=(40, 53))
LARGE = Module(size=(320, 240))
ILI9341 = Module("ili9341", (320, 240), inverted=False, bgr=True, mirrored=True)
ROUNDED = Module(size=(280, 240), offset=(20, 0))
LONG = Module(size=(320, 170), offset=(0, 35))
ST7735 = Module("st7735", (160, 128), inverted=False, memory=(160, 128))
OFFSET_ST7735 = Module("st7735", (160, 128), (1, 2), inverted=False, bgr=True, memory=(162, 132))
PALETTE = random.Random(1).randbytes(32)
COLOURS = Image.frombytes("RGB", (16, 1), PALETTE[::-1], "raw", "BGR;16")  # from the last ink
FALLING = 24
TILES = bytes(number % 16 for number in range(32) for _ in range(4))


class Rig:
    """The driver wired to a model, on the virtual board's clock. `drawn` is what it should show."""

    def __init__(self, board, module, rotation=0, warm=False, reset=True, hz=None):
        self.clock, self.panel = board.clock, Tft(module, warm=warm)
        self.hz = hz or min(24_000_000, FASTEST_HZ[module.chip])
        self.tft = board.module("blocfall.drivers.tft").Tft(
            SimpleNamespace(write=self.write),
            self.pin(self.panel.set_dc),
            self.pin(self.panel.set_cs) if module.has_cs else None,
            self.pin(self.panel.set_reset) if reset else None,
            SimpleNamespace(duty_u16=self.light) if module.has_backlight_pin else None,
            (*module.offset, *module.size, *module.memory),
            module.inverted,
            module.bgr,
            module.mirrored,
        )
        self.canvas = self.tft.canvas
        self.canvas.turn(rotation)
        self.canvas.palette[:] = PALETTE
        self.chance = random.Random(2)
        self.drawn = Image.new("P", (self.canvas.width, self.canvas.height))
        self.scribble()
        self.tft.start()

    def pin(self, wire):
        return SimpleNamespace(value=lambda level: wire(self.clock.now_us, level))

    def light(self, duty):
        self.panel.set_backlight(self.clock.now_us, duty / 0xFFFF)

    def write(self, data):
        self.panel.receive(self.clock.now_us, bytes(data), self.hz)
        self.clock.advance(len(data) * 8e6 / self.hz)

    def fill(self, x, y, width, height, ink):
        self.canvas.fill(x, y, width, height, ink)
        self.drawn.paste(ink, (x, y, x + width, y + height))

    def scribble(self):
        """Rectangles and sprites, some of them over the edges."""
        between = self.chance.randrange
        for _ in range(25):
            x, y = between(-20, self.canvas.width + 5), between(-20, self.canvas.height + 5)
            self.fill(x, y, between(50), between(50), between(16))
            x, y = between(-8, self.canvas.width + 2), between(-8, self.canvas.height + 2)
            rows, ink, paper = self.chance.randbytes(9), between(16), between(16)
            self.canvas.stamp(bytearray((7, 9)) + rows, x, y, ink, paper)
            self.drawn.paste(paper, (x, y, x + 7, y + 9))
            self.drawn.paste(ink, (x, y), Image.frombytes("1", (7, 9), rows))

    def frames(self, count):
        for _ in range(count):
            began_us = self.clock.now_us
            left_over = self.tft.flush()
            assert self.clock.now_us - began_us < 12_000
            self.clock.now_us = began_us + 16_667
        return left_over

    def expected(self):
        scale = 1 if self.panel.module.chip == "st7735" else 2
        image = self.drawn.resize(
            [scale * side for side in self.drawn.size], Image.Resampling.NEAREST
        )
        image.putpalette(COLOURS.transpose(Image.Transpose.FLIP_LEFT_RIGHT).tobytes())
        size = self.panel.module.size[:: -1 if self.canvas.rotation % 180 else 1]
        return image.convert("RGB").crop((0, 0, *size)).rotate(self.canvas.rotation, expand=True)

    def is_exact(self):
        return self.panel.picture() == self.expected() and not self.panel.faults


@pytest.fixture
def started():
    with ExitStack() as stack:
        yield lambda *given, **named: Rig(stack.enter_context(VirtualBoard()), *given, **named)


@pytest.mark.parametrize(
    "module", [SQUARE, SMALL, LARGE, ILI9341, ROUNDED, LONG, ST7735, OFFSET_ST7735]
)
def test_every_panel_is_exact_at_first_and_in_every_turn(started, module):
    rig = started(module, rotation=270)
    assert rig.panel.first_picture == rig.expected()
    for rotation in (0, 180, 90, 270):
        rig.canvas.turn(rotation)
        rig.canvas.clear()
        rig.drawn = Image.new("P", (rig.canvas.width, rig.canvas.height))
        rig.scribble()
        assert not rig.frames(20)
        assert rig.is_exact()


@pytest.mark.parametrize(
    ("module", "reset"),
    [(SQUARE, True), (SQUARE, False), (Module(has_cs=False, has_backlight_pin=False), True)],
)
@pytest.mark.parametrize("warm", [False, True])
def test_the_first_picture_is_exact_with_any_pins(started, module, reset, warm):
    rig = started(module, warm=warm, reset=reset)
    assert rig.panel.first_picture == rig.expected()
    assert rig.is_exact()


def test_an_idle_frame_is_cheap_and_a_change_costs_only_its_blocks(started):
    rig = started(SQUARE)
    rig.frames(16)
    before = rig.panel.wire_bytes
    rig.frames(16)
    idle = rig.panel.wire_bytes - before
    assert idle < 16 * 700
    rig.fill(0, 0, 4, 4, 1)
    rig.fill(0, 0, 4, 4, 2)
    rig.canvas.fill(119, 119, 1, 1, rig.drawn.getpixel((119, 119)))  # no change
    rig.frames(16)
    assert rig.panel.wire_bytes - before - 2 * idle == 11 + 128  # a window, and 8x8 pixels
    assert rig.is_exact()


def test_the_falling_piece_goes_first(started):
    rig = started(SQUARE)
    rig.frames(2)
    rig.fill(0, 0, 120, 120, 3)
    grid = bytearray((112, 116, 4, 2, 1, 16, 0))
    assert rig.canvas.tiles(TILES, bytearray((9, FALLING)), bytearray(2), grid)  # 9 must wait
    rig.drawn.paste(FALLING % 16, (116, 116, 120, 120))
    assert rig.frames(1)
    assert rig.panel.picture().getpixel((239, 239)) == rig.expected().getpixel((239, 239))
    assert not rig.is_exact()
    assert not rig.frames(6)
    assert rig.is_exact()


@pytest.mark.parametrize("module", [SQUARE, ILI9341, ST7735])
@pytest.mark.parametrize("phase", [0, 9, 240, 250])
def test_the_picture_is_back_within_5_s_of_losing_the_supply(started, module, phase):
    rig = started(module)
    rig.frames(phase + 1)
    rig.panel.lose_supply(rig.clock.now_us, 200_000)
    rig.frames(12)
    assert rig.panel.picture().getbbox() is None
    rig.frames(300)
    assert rig.is_exact()


def test_heal_undoes_stray_modes_in_the_next_frame(started):
    rig = started(SQUARE)
    rig.frames(3)
    for stray in (0x20, 0x28, 0x39):
        rig.panel.controller.command(stray)
    rig.panel.set_backlight(0, 0)
    rig.panel.set_backlight(0, 1)
    assert not rig.is_exact()
    rig.tft.heal()
    rig.frames(1)
    assert rig.is_exact()


@pytest.mark.parametrize("frames_asleep", [0, 1, 30])
def test_it_sleeps_in_the_dark_and_wakes_to_what_was_drawn_meanwhile(started, frames_asleep):
    rig = started(SQUARE)
    rig.tft.dim(3)
    for _ in range(2):
        rig.tft.sleep()
        before = rig.panel.wire_bytes
        rig.scribble()
        assert not frames_asleep or not rig.frames(frames_asleep)
        assert (rig.panel.brightness, rig.panel.controller.modes.awake) == (0, False)
        assert rig.panel.wire_bytes == before
        rig.tft.wake()
        assert not rig.frames(15 + 8)  # It needs 120 ms to wake.
        assert rig.is_exact()
        assert rig.panel.brightness == pytest.approx(0.25, abs=0.01)


def test_flushes_with_no_pause_between_them_keep_the_timing(started):
    rig = started(SQUARE)
    for _ in range(3):
        rig.tft.heal()
        rig.scribble()
        while rig.tft.flush():
            pass
    assert rig.is_exact()


def test_sleep_out_is_repeated_only_once_in_four_seconds(started):
    rig = started(SQUARE)
    codes, command = [], rig.panel.controller.command
    rig.panel.controller.command = lambda code: codes.append(code) or command(code)
    for _ in range(10):
        rig.tft.heal()
        rig.frames(48)
    assert codes.count(0x11) == 1
    assert rig.is_exact()
