"""Again and again: quit to the title, pick the next rule set in the menu, and play a little."""

from blocfall.keys import CW, LEFT, NEW, RIGHT, UP
from blocfall_tools.sim.unixport.rig import games, probe


def tap(app, *keys):
    for key in keys:
        yield key
        for _ in range(8):
            yield 0
        while app.busy:
            yield 0


def direct(app, rounds):
    yield from games.settle()
    for _ in range(rounds):
        yield from tap(app, CW, RIGHT, NEW, LEFT, CW)
        probe.report(rules=app.screen.game.rules.name, live=probe.live_bytes())
        yield from tap(app, NEW, UP, CW)
