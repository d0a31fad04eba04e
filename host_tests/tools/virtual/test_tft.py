"""The colour panels' model: it draws what the datasheets say, and reports each breach."""

import pytest

from blocfall_tools.sim.virtual.tft import Module, Tft

RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)
ILI9341 = Module("ili9341", (320, 240), inverted=False, bgr=True, mirrored=True)


def send(panel, script, hz=10_000_000, mode=3):
    """Commands joined by commas, each with its parameters in hex; `+N` waits N ms."""
    now_us = 0
    panel.set_cs(0, 0)
    panel.set_backlight(0, 1)
    for step in script.split(","):
        if step.strip().startswith("+"):
            now_us += 1000 * int(step)
            continue
        data = bytes.fromhex(step)
        for is_data, part in enumerate((data[:1], data[1:])):
            if part:
                panel.set_dc(now_us, is_data)
                panel.receive(now_us, part, hz, mode)
    return panel


def dot(order, x, y, inversion=21):
    window = f"2A {x:04X} {x:04X}, 2B {y:04X} {y:04X}"
    return f"+120, 11, +120, 3A 55, {inversion}, 29, 36 {order}, {window}, 2C F800"


# The turns and offsets of st7789py, and of Adafruit's drivers.
@pytest.mark.parametrize(
    ("module", "script", "corner"),
    [
        (Module(), dot("60", 0, 0), (0, 0)),
        (Module(), dot("00", 0, 0), (0, 239)),
        (Module(), dot("A0", 80, 0), (239, 239)),
        (Module(), dot("C0", 0, 80), (239, 0)),
        (Module(size=(240, 135), offset=(40, 53)), dot("60", 40, 53), (0, 0)),
        (Module(size=(240, 135), offset=(40, 53)), dot("00", 52, 40), (0, 134)),
        (Module(size=(320, 170), offset=(0, 35)), dot("60", 0, 35), (0, 0)),
        (Module("st7735", (160, 128), memory=(160, 128)), dot("A0", 0, 0), (159, 127)),
        (Module("st7735", (160, 128), (1, 2), memory=(162, 132)), dot("C0", 2, 1), (159, 0)),
        (ILI9341, dot("28", 0, 0, 20), (0, 0)),
        (ILI9341, dot("48", 0, 0, 20), (0, 239)),
    ],
)
def test_a_well_known_drivers_origin_is_a_corner(module, script, corner):
    panel = send(Tft(module), script)
    assert panel.picture().getpixel(corner) == RED
    assert not panel.faults


@pytest.mark.parametrize(
    ("more", "colour"),
    [("20", (0, 255, 255)), ("36 68", BLUE), ("28", BLACK), ("+120, 10", BLACK), ("01", BLACK)],
)
def test_the_modes_change_the_look(more, colour):
    assert send(Tft(Module()), f"{dot('60', 0, 0)}, {more}").picture().getpixel((0, 0)) == colour


def test_cold_memory_is_random_and_a_warm_chip_is_lit():
    assert send(Tft(Module()), "+5, 29").picture().getbbox() is None
    assert len(send(Tft(Module()), "+120, 11, +120, 29").picture().getcolors(1 << 16)) > 1000
    assert send(Tft(Module(), warm=True), "00").picture().getbbox()


@pytest.mark.parametrize(
    ("script", "fault"),
    [
        ("+4, 29", "within 5 ms"),
        ("+120, 11, +4, 29", "within 5 ms"),
        ("+120, 11, +119, 29", "within 120 ms of the Sleep Out"),
        ("+119, 11", "within 120 ms"),
        ("+120, 01, +119, 11", "within 120 ms"),
        ("+120, 11, +119, 10", "within 120 ms"),
        ("+5, 2C 0000", "format"),
        ("+5, 3A 55, 2A 0000 00F0, 2C 0000", "not in the memory"),
        ("+5, 3A 55, 2A 0000 0000, 2B 0000 0000, 2C 0000 0000", "more pixels"),
        ("+5, 2A 00, 29", "all of its parameters"),
        ("+5, 29 00", "no command was waiting"),
        ("+5, FE", "not a command"),
    ],
)
def test_a_breach_is_reported(script, fault):
    (reported,) = send(Tft(Module()), script).faults
    assert fault in reported


def test_the_wires_are_checked():
    assert "over 10 MHz" in send(Tft(Module("ili9341")), "+5, 00", hz=11e6).faults[0]
    assert "mode 3" in send(Tft(Module(has_cs=False)), "+5, 00", mode=0).faults[0]
    panel = Tft(Module())
    panel.receive(9000, b"\0", 1e6)
    panel.set_reset(9000, 0)
    panel.set_reset(9009, 1)
    assert "CS high" in panel.faults[0]
    assert "less than 10 us" in panel.faults[1]
