"""The model of the LED modules, against the datasheet and the wirings that other drivers know."""

import pytest

from blocfall_tools.sim.virtual.max7219 import DECODE, RUNNING, SCAN_LIMIT, TEST, LedChain


def send(chain, *data, hz=1_000_000, mode=0, time_us=0):
    chain.set_cs(time_us, 0)
    chain.receive(time_us, bytes(data), hz, mode)
    chain.set_cs(time_us, 1)


def blank(modules=1, wiring=1):
    chain = LedChain(modules, wiring)
    for word in [*((digit, 0) for digit in range(1, 9)), (SCAN_LIMIT, 7), (RUNNING, 1)]:
        send(chain, *word * modules)
    return chain


def lit(chain):
    rows = chain.picture()
    return {(x, y) for y, row in enumerate(rows) for x, led in enumerate(row) if led == "#"}


def test_it_is_dark_until_it_is_set_running():
    chain = LedChain(1)
    send(chain, 1, 0xFF)
    assert (lit(chain), chain.brightness) == (set(), 0)


def test_the_first_word_reaches_the_furthest_chip_and_a_no_op_leaves_one_alone():
    chain = blank(3)
    send(chain, 0, 0xFF, 0, 0xFF, 3, 0x01)
    send(chain, 1, 0x80, 0, 0, 0, 0)
    assert (lit(chain), chain.faults) == ({(0, 0), (23, 2)}, [])


@pytest.mark.parametrize(
    ("wiring", "place"),
    [(1, (0, 1)), (2, (7, 1)), (4, (7, 6)), (6, (6, 0))],
    ids=["FC-16", "Parola", "ICStation", "generic"],
)
def test_where_the_point_of_digit_one_is(wiring, place):
    chain = blank(1, wiring)
    send(chain, 2, 0x80)
    assert lit(chain) == {place}


def test_nothing_happens_until_cs_rises():
    chain = blank()
    chain.set_cs(0, 0)
    chain.receive(0, b"\x01\x80", 1_000_000)
    assert not lit(chain)
    chain.set_cs(0, 1)
    assert lit(chain) == {(0, 0)}


def test_the_control_registers_change_the_picture():
    chain = blank()
    send(chain, 8, 0x01)
    send(chain, DECODE, 0x80)
    assert lit(chain) == {(2, 7), (3, 7)}  # segments B and C
    send(chain, SCAN_LIMIT, 6)
    assert not lit(chain)
    send(chain, RUNNING, 0)
    send(chain, TEST, 1)
    assert len(lit(chain)) == 64


@pytest.mark.parametrize(
    ("data", "wire", "fault"),
    [
        ((1, 0), {}, "2 bytes were latched"),
        ((1, 0, 1, 0, 1, 0), {}, "6 bytes were latched"),
        ((1, 0, 1, 0), {"hz": 10_000_001}, "the clock is"),
        ((1, 0, 1, 0), {"mode": 3}, "mode 3"),
        ((0xD, 0, 1, 0), {}, "no register D"),
        ((SCAN_LIMIT, 2, 1, 0), {}, "only 3 of its digits"),
    ],
)
def test_breaches_are_reported(data, wire, fault):
    chain = blank(2)
    send(chain, *data, **wire)
    assert len(chain.faults) == 1
    assert fault in chain.faults[0]


def test_data_needs_cs_low():
    chain = blank()
    chain.receive(0, b"\x01\x00", 1_000_000)
    assert "CS was high" in chain.faults[0]


def test_with_no_supply_it_forgets_and_hears_nothing():
    chain = blank()
    send(chain, 1, 0xFF)
    chain.lose_supply(0, 1000)
    send(chain, TEST, 1, time_us=500)
    assert not lit(chain)
