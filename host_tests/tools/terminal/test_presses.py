import pytest

from blocfall.core import CW, DOWN, LEFT, UP
from blocfall_tools.play.terminal.presses import Holds, Taps


def hold(taps, key, a_second, ticks):
    """The masks that come out while a keyboard repeats a key."""
    masks = []
    for tick in range(ticks):
        for _ in range((tick + 1) * a_second // 60 - tick * a_second // 60):
            taps.press("key", key)
        masks.append(taps.keys())
    return masks


def wait(presses, ticks):
    return [presses.keys() for _ in range(ticks)]


def test_presses_that_arrive_together_each_count():
    taps = Taps()
    for key in (LEFT, LEFT, LEFT, CW):
        taps.press("key", key)
    assert wait(taps, 9) == [LEFT, 0, LEFT, 0, LEFT, 0, CW, 0, 0]


@pytest.mark.parametrize("a_second", [10, 25, 30, 60, 120])
def test_a_held_key_repeats_at_the_keyboards_rate_and_does_not_run_on(a_second):
    taps = Taps()
    assert hold(taps, LEFT, a_second, 120).count(LEFT) == pytest.approx(2 * min(a_second, 30), 0.05)
    assert LEFT not in wait(taps, 60)[4:]


@pytest.mark.parametrize("key", [DOWN, UP])
def test_a_key_held_through_a_lock_must_be_pressed_afresh(key):
    taps = Taps()
    hold(taps, key, 30, 20)
    taps.piece_locked()
    assert key not in hold(taps, key, 30, 60)
    wait(taps, 10)
    assert key in hold(taps, key, 30, 2)


def test_with_releases_a_key_stays_down_and_the_shortest_tap_is_seen():
    holds = Holds()
    holds.press("left", LEFT)
    holds.press("x", CW)
    holds.release("x")
    assert wait(holds, 4) == [LEFT, LEFT | CW, LEFT, LEFT]
    holds.release("left")
    assert wait(holds, 2) == [0, 0]
