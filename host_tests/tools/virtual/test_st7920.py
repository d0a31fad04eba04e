"""The LCD model: proved on another driver's wires, then shown each breach of the datasheet."""

import csv
from pathlib import Path

import pytest

from blocfall_tools.sim.virtual.st7920 import ST7920

DATA = Path(__file__).parents[2] / "data"
BLANK = ["." * 128] * 64


def play_capture(lcd):
    with (DATA / "u8g2_capture.csv").open() as file:
        for time_us, signal, value in csv.reader(file):
            if signal == "byte":
                lcd.receive(int(time_us), bytes([int(value)]))
            else:
                {"cs": lcd.set_cs, "reset": lcd.set_reset}[signal](int(time_us), int(value))
    return lcd


def test_the_capture_leaves_its_picture_when_early_bytes_are_accepted():
    lcd = play_capture(ST7920(accept_early=True))
    assert lcd.picture() == (DATA / "u8g2_picture.txt").read_text().split()
    assert all("changes RE together with G" in fault for fault in lcd.faults)


def test_the_capture_is_too_fast_for_the_strict_model():
    lcd = play_capture(ST7920())
    assert sum("early" in fault for fault in lcd.faults) > 100
    assert lcd.picture() != (DATA / "u8g2_picture.txt").read_text().split()


class Wire:
    """Talks to a panel at 200 kHz, from 50 ms after power-on."""

    def __init__(self, lcd):
        self.lcd, self.now_us = lcd, 50_000
        lcd.set_cs(self.now_us, 0)
        lcd.set_cs(self.now_us, 1)

    def raw(self, *wire, step_us=40):
        self.lcd.receive(self.now_us, bytes(wire), step_us)
        self.now_us += len(wire) * step_us

    def send(self, start, payload, **timing):
        self.raw(start, *(half & 0xF0 for byte in payload for half in (byte, byte << 4)), **timing)

    def commands(self, *payload):
        self.send(0xF8, payload)

    def data(self, *payload, **timing):
        self.send(0xFA, payload, **timing)

    def word(self, y, x, *payload):
        self.commands(0x80 | y, 0x80 | x)
        self.data(*payload)

    def pulse_reset(self, low_us):
        self.lcd.set_reset(self.now_us, 0)
        self.now_us += low_us
        self.lcd.set_reset(self.now_us, 1)


@pytest.fixture
def wire():
    """The wire to a panel that shows blank graphics."""
    wire = Wire(ST7920())
    wire.commands(0x30, 0x0C, 0x34)
    for y in range(32):
        wire.word(y, 0, *bytes(32))
    wire.commands(0x36)
    assert (wire.lcd.picture(), wire.lcd.first_picture, wire.lcd.faults) == (BLANK, BLANK, [])
    return wire


def ink(lcd):
    return {(x, y) for y, row in enumerate(lcd.picture()) for x, c in enumerate(row) if c == "#"}


def test_the_lower_half_lies_to_the_right_and_x_wraps_in_its_row(wire):
    wire.word(3, 15, 0x00, 0x01, 0x80, 0x00)
    assert ink(wire.lcd) == {(127, 35), (0, 3)}
    assert wire.lcd.faults == []


BREACHES = {
    "early": lambda w: w.data(0xFF, 0xFF, step_us=35),
    "CS low": lambda w: (w.lcd.set_cs(w.now_us, 0), w.commands(0x36)),
    "CS fell in the middle": lambda w: (w.raw(0xF8, 0x30), w.lcd.set_cs(w.now_us, 0)),
    "start byte came in the middle": lambda w: w.raw(0xF8, 0x30, 0xF8),
    "not a start byte for writing": lambda w: w.raw(0xFC),
    "no start byte": lambda w: (w.lcd.set_cs(0, 0), w.lcd.set_cs(0, 1), w.raw(0x30)),
    "low four bits": lambda w: w.raw(0xF8, 0x31, 0x60),
    "00 is not defined": lambda w: w.raw(0xF8, 0x30, 0x60, 0, 0),
    "00 is not an instruction": lambda w: w.commands(0x32, 0x00),
    "0C is not defined": lambda w: w.commands(0x0C),
    "45 is not defined": lambda w: w.commands(0x02, 0x45),
    "30 changes RE together": lambda w: w.commands(0x30),
    "22 changes RE together": lambda w: w.commands(0x22),
    "36 came between the two halves": lambda w: w.commands(0x80, 0x36),
    "data came between the two halves": lambda w: (w.commands(0x80), w.data(0)),
    "two bytes of a word": lambda w: (w.word(0, 0, 0xFF), w.commands(0x36)),
    "address 16 is out of range": lambda w: w.commands(0x80, 0x90),
    "address 64 is out of range": lambda w: w.commands(0xC0),
    "reset was low for less": lambda w: w.pulse_reset(9),
    "during reset": lambda w: (w.lcd.set_reset(w.now_us, 0), w.commands(0x36)),
}


@pytest.mark.parametrize("words", BREACHES)
def test_each_breach_is_reported_once(wire, words):
    BREACHES[words](wire)
    assert len(wire.lcd.faults) == 1
    assert words in wire.lcd.faults[0]


def test_an_early_byte_is_dropped(wire):
    wire.commands(0x80, 0x80)
    wire.data(0x80, 0xFF, 0x01, step_us=20)
    assert ink(wire.lcd) == {(0, 0), (15, 0)}


@pytest.mark.parametrize(("wait_us", "faults"), [(1400, 1), (1600, 0)])
def test_clear_takes_longer(wire, wait_us, faults):
    wire.commands(0x32, 0x01)
    wire.now_us += wait_us
    wire.commands(0x06)
    assert len(wire.lcd.faults) == faults


def test_it_is_deaf_just_after_power_on():
    wire = Wire(ST7920())
    wire.now_us = 39_000
    wire.commands(0x0C, 0x34, 0x36)
    assert "power-on" in wire.lcd.faults[0]
    assert wire.lcd.first_picture is None


def test_graphics_start_random_and_clear_leaves_them():
    pictures = []
    for seed in (1, 1, 2):
        wire = Wire(ST7920(seed=seed))
        wire.commands(0x0C, 0x01)
        wire.now_us += 2000
        wire.commands(0x34, 0x36)
        assert 3500 < len(ink(wire.lcd)) < 4700
        pictures.append(wire.lcd.first_picture)
    assert pictures[0] == pictures[1] != pictures[2]


def test_text_is_xored_over_the_picture_until_clear(wire):
    wire.word(0, 0, 0x80, 0x00)
    wire.commands(0x32, 0x80)
    wire.data(ord("A"))
    assert ink(wire.lcd) == {(x, y) for x in range(8) for y in range(16)} - {(0, 0)}
    wire.commands(0x01)
    assert ink(wire.lcd) == {(0, 0)}


def test_scroll_moves_the_picture_up(wire):
    wire.word(9, 0, 0x80, 0x00)
    wire.commands(0x03, 0x42)
    assert wire.lcd.picture()[7] == "#" + "." * 127


def test_reverse_is_a_toggle(wire):
    wire.commands(0x04)
    assert {y for _, y in ink(wire.lcd)} == {*range(16), *range(32, 48)}
    wire.commands(0x04)
    assert wire.lcd.picture() == BLANK


@pytest.mark.parametrize(
    ("off", "on"), [([0x01], [0x02]), ([0x34], [0x36]), ([0x32, 0x08], [0x0C])]
)
def test_standby_and_switching_off_hide_the_picture(wire, off, on):
    wire.word(0, 0, 0x80, 0x00)
    wire.commands(*off)
    assert wire.lcd.picture() == BLANK
    wire.commands(*on)
    assert (ink(wire.lcd), wire.lcd.faults) == ({(0, 0)}, [])


def test_reset_restores_the_modes_and_keeps_the_graphics(wire):
    wire.word(0, 0, 0x80, 0x00)
    wire.commands(0x04, 0x03, 0x45)
    wire.pulse_reset(10)
    assert wire.lcd.picture() == BLANK
    wire.commands(0x0C, 0x34, 0x36)
    assert (ink(wire.lcd), wire.lcd.faults) == ({(0, 0)}, [])


def test_a_warm_panel_is_in_mid_byte_with_its_modes_astray():
    careless = ST7920(warm=True)
    careless.receive(0, b"\xf8")
    assert "middle of a byte" in careless.faults[0]

    wire = Wire(ST7920(warm=True))
    wire.commands(0x03, 0x40)
    for y in range(32):
        wire.word(y, 0, *bytes(32))
    assert wire.lcd.faults == []
    assert len(ink(wire.lcd)) == len("warm") * 8 * 16


def test_only_visible_changes_are_timed(wire):
    wire.lcd.changes_us.clear()
    wire_bytes = wire.lcd.wire_bytes
    wire.word(0, 0, 0x00, 0x00)
    wire.word(40, 0, 0xFF, 0xFF)
    wire.word(0, 0, 0x00, 0x01)
    assert list(wire.lcd.changes_us) == [wire.now_us - 40]
    assert wire.lcd.wire_bytes - wire_bytes == 30


def test_the_fault_list_stops_growing(wire):
    wire.raw(*[0xFC] * 5000)
    assert len(wire.lcd.faults) == 1000
