"""The ST7920 driver alone, on a virtual Pico's wires, against the strict model."""

import random

import pytest

from blocfall_tools.sim.virtual import VirtualBoard
from support.handheld import as_picture

URGENT, LATER = 0, 64


class Rig:
    def __init__(self, board, hz):
        machine, wiring = board.module("machine"), board.settings
        clock, data = machine.Pin(wiring.LCD_CLOCK), machine.Pin(wiring.LCD_DATA)
        spi = machine.SPI(wiring.LCD_SPI, hz, sck=clock, mosi=data)
        cs = machine.Pin(wiring.LCD_CS, machine.Pin.OUT, value=0)
        self.board = board
        self.byte_ms = 10 * 1000 / hz  # a Pico idles for two clocks after each
        self.lcd = board.module("blocfall.drivers.st7920").ST7920(spi, cs, None, None, hz)
        self.lcd.start()
        self.writes = []
        board.circuit.noise = lambda data: self.writes.append(data) or data

    def flip(self, row, words, lane=LATER, bits=0x8001):
        for word in words:
            at = row * 16 + word * 2
            self.lcd.pixels[at] ^= bits >> 8
            self.lcd.pixels[at + 1] ^= bits & 0xFF
            self.lcd.touched[lane + row] |= 1 << word

    def flush(self):
        """One frame: whether some is left over. `writes` then holds what went on the wire."""
        self.writes.clear()
        self.board.stall(4)
        return self.lcd.flush()

    def wrong_rows(self):
        shown, drawn = self.board.panel.picture(), as_picture(self.lcd.pixels)
        return [row for row in range(64) if shown[row] != drawn[row]]


@pytest.fixture
def rig(request):
    with VirtualBoard() as board:
        yield Rig(board, getattr(request, "param", board.settings.LCD_HZ))
        assert board.panel.faults == []


@pytest.mark.parametrize("seed", range(5))
def test_random_drawings_arrive_exactly(rig, seed):
    chance = random.Random(seed)
    for _ in range(12):
        for _ in range(chance.randrange(1, 5)):  # more is drawn while some is still to go
            for _ in range(chance.choice((1, 5, 60))):
                words = chance.sample(range(8), chance.randrange(1, 9))
                lane = chance.choice((URGENT, LATER))
                rig.flip(chance.randrange(64), words, lane, chance.getrandbits(16))
            rig.flush()
        assert not all(rig.flush() for _ in range(15))
        assert rig.wrong_rows() == []


@pytest.mark.parametrize(
    ("changes", "wire_bytes"),
    [
        ({5: [3]}, 10),
        ({5: [3, 4]}, 14),
        ({40: range(8)}, 38),
        ({5: [0, 7]}, 20),
        ({0: [0], 31: [7], 32: [0], 63: [6, 7]}, 44),
    ],
)
def test_a_frame_is_ten_bytes_a_word_and_four_for_the_next(rig, changes, wire_bytes):
    for row, words in changes.items():
        rig.flip(row, words)
    assert not rig.flush()
    assert sum(map(len, rig.writes)) == wire_bytes
    assert rig.wrong_rows() == []


def test_a_word_that_is_drawn_as_it_was_is_not_sent(rig):
    rig.flip(9, [2], bits=0)
    assert not rig.flush()
    assert rig.writes == []
    assert not any(rig.lcd.touched)


@pytest.mark.parametrize("rig", [50_000, 200_000], indirect=True)
def test_a_frame_gets_12_ms_of_wire_and_the_rest_is_carried_over(rig):
    for row in range(64):
        rig.flip(row, range(8))
    wire_ms, more = [], True
    while more and len(wire_ms) < 60:
        more = rig.flush()
        wire_ms.append(sum(map(len, rig.writes)) * rig.byte_ms)
    assert max(wire_ms) <= 12
    assert min(wire_ms[:-1]) > 10
    assert rig.wrong_rows() == []


def test_the_urgent_lane_goes_first(rig):
    for row in range(63):
        rig.flip(row, range(8))
    for _ in range(5):
        rig.flip(63, [1], URGENT)
        assert rig.flush()
        assert 63 not in rig.wrong_rows()


def test_busy_rows_do_not_starve_the_others(rig):
    rig.flip(50, [0])
    for frame in range(4):
        for row in range(16):
            rig.flip(row, range(8), bits=1 << frame)
        assert rig.flush()
    assert 50 not in rig.wrong_rows()


def test_the_refresh_waits_for_changes_and_then_catches_up(rig):
    ram = rig.board.panel.controller.graphics_ram
    ram[:] = b"\xff" * len(ram)
    for _ in range(64):
        for row in range(6):  # 228 of a frame's 240 bytes
            rig.flip(row, range(8))
        assert not rig.flush()
        assert sum(map(len, rig.writes)) == 228
    assert rig.wrong_rows() == list(range(6, 64))

    for _ in range(5 * 60 - 64):
        assert not rig.flush()
    assert rig.wrong_rows() == []
