"""Takes every block of the heap and keeps them, and then opens the menu."""

from blocfall.keys import CW
from blocfall_tools.sim.unixport.rig import games

kept = None


def direct(remote):
    global kept
    yield from games.settle()
    try:
        while True:
            kept = (kept,)
    except MemoryError:
        pass
    for _ in range(30):
        yield CW
