"""Again and again: quit to the title, pick the next rule set in the menu, and play a little."""

from blocfall.keys import CW, LEFT, NEW, RIGHT, UP
from blocfall_tools.sim.unixport.rig import games, probe


def tap(remote, *keys):
    for key in keys:
        yield key
        for _ in range(8):
            yield 0
        while remote.app.busy:
            yield 0


def direct(remote, rounds):
    yield from games.settle()
    for _ in range(rounds):
        yield from tap(remote, CW, RIGHT, NEW, LEFT, CW)
        probe.report(rules=remote.game().rules.name, live=probe.live_bytes())
        yield from tap(remote, NEW, UP, CW)
