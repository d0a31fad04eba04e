"""The OLED models, against byte sequences written from the datasheets."""

import pytest

from blocfall_tools.sim.virtual.oled import panel_for

DARK = ["." * 128] * 64
BOTH = pytest.mark.parametrize("name", ["ssd1306", "sh1106"])


def send(panel, *writes):
    for write in writes:
        panel.receive(1000, bytes.fromhex(write))


def blank(name):
    """Switched on, the right way up, and dark."""
    panel = panel_for(name, 0x3C)
    send(panel, "00 A1 C8")
    for page in range(8):
        send(panel, f"00 B{page} 00 10", "40" + "00" * panel.controller.ram_width)
    send(panel, "00 8D 14 AF" if name == "ssd1306" else "00 AF", "00 B0 00 10")
    assert (panel.faults, panel.picture()) == ([], DARK)
    return panel


def lit(panel):
    rows = panel.picture()
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"}


@pytest.mark.parametrize(("name", "x"), [("ssd1306", 0x23), ("sh1106", 0x21)])
def test_a_byte_is_a_column_of_a_page_with_its_low_bit_on_top(name, x):
    panel = blank(name)
    send(panel, "80 B2 80 03 80 12 40 01 80")
    assert lit(panel) == {(x, 16), (x + 1, 23)}
    assert not panel.faults


def test_the_sh1106_hides_two_columns_on_each_side_and_has_no_more():
    panel = blank("sh1106")
    send(panel, "40 FF FF 01", "00 01 18", "40 02 FF FF")
    assert (lit(panel), panel.faults) == ({(0, 0), (127, 1)}, [])
    send(panel, "40 FF")
    assert "column 132" in panel.faults[0]


@pytest.mark.parametrize(
    ("setup", "expected"),
    [
        ("0F 17", {(127, 0), (0, 0), (1, 0)}),
        ("20 00 21 04 05 22 01 02", {(4, 8), (5, 8), (4, 16)}),
        ("20 01 21 04 05 22 01 02", {(4, 8), (4, 16), (5, 8)}),
    ],
    ids=["page", "horizontal", "vertical"],
)
def test_the_ssd1306_addressing_modes(setup, expected):
    panel = blank("ssd1306")
    send(panel, "00" + setup, "40 01 01 01")
    assert (lit(panel), panel.faults) == (expected, [])


@pytest.mark.parametrize(
    ("command", "expected"),
    [("C0", {(0, 63)}), ("41", {(0, 63)}), ("D3 02", {(0, 62)}), ("A0", {(0, 0)}), ("AE", set())],
)
def test_modes_move_what_is_already_there(command, expected):
    panel = blank("ssd1306")
    send(panel, "40 01", "00" + command)
    assert lit(panel) == expected


def test_the_column_mirror_applies_to_later_data():
    panel = blank("ssd1306")
    send(panel, "00 A0", "40 01")
    assert lit(panel) == {(127, 0)}


@BOTH
def test_memory_starts_random_and_the_first_picture_is_kept(name):
    panel = panel_for(name, 0x3C)
    assert panel.picture() == DARK
    send(panel, "00 8D 14 AF" if name == "ssd1306" else "00 AF")
    assert 3000 < len(lit(panel)) < 5000
    first = panel.picture()
    send(panel, "00 A7")
    assert panel.first_picture == first != panel.picture()


@BOTH
def test_only_writes_that_change_the_picture_are_noted(name):
    panel = blank(name)
    panel.changes_us.clear()
    for time_us, write in enumerate(["40 00 00 00", "40 01", "00 A6", "00 A7"]):
        panel.receive(time_us, bytes.fromhex(write))
    assert list(panel.changes_us) == [1, 3]


@pytest.mark.parametrize(
    ("name", "writes", "fault"),
    [
        *[
            ("sh1106", [f"00 {code}"], f"{code} is not a command of the SH1106")
            for code in ("20", "21", "22", "26", "2E", "2F", "8D", "A3")
        ],
        ("sh1106", ["00 AD 8B"], "while the panel was on"),
        ("sh1106", ["00 AE AD 8A AF"], "converter off"),
        ("ssd1306", ["00 AD"], "AD is not a command of the SSD1306"),
        ("ssd1306", ["00 18"], "18 is not a command"),
        ("ssd1306", ["00 AE 8D 10 AF"], "converter off"),
        ("ssd1306", ["00 20 03"], "03 is not a value for the command 20"),
        ("ssd1306", ["00 21 00 7F"], "another addressing mode"),
        ("ssd1306", ["00 20 00 B1"], "another addressing mode"),
        ("ssd1306", ["00 2F", "40 01"], "during a scroll"),
        ("ssd1306", ["00 A8 1F"], "64 rows"),
        ("ssd1306", ["00 DA 02"], "64 rows"),
        ("ssd1306", ["00 81", "40 01"], "before the command 81 was whole"),
        ("ssd1306", ["01 E3"], "01 is not a control byte"),
        ("ssd1306", ["80 E3 80"], "nothing followed"),
    ],
)
def test_breaches_are_reported(name, writes, fault):
    panel = blank(name)
    send(panel, *writes)
    assert len(panel.faults) == 1
    assert fault in panel.faults[0]
