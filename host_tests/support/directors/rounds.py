"""Again and again: quit to the title, pick the next rule set in the menu, and play a little."""

from blocfall.core import RULE_SETS
from blocfall.keys import CW, DOWN, LEFT, NEW, UP
from blocfall_tools.sim.unixport.rig import games, probe


def tap(remote, *keys):
    for key in keys:
        yield key
        for _ in range(8):
            yield 0
        while remote.app.busy:
            yield 0


def go_to(remote, label):
    page = remote.app.screen.page()
    way = [row[0] for row in page.rows].index(label) - page.chosen
    return tap(remote, *[DOWN if way > 0 else UP] * abs(way))


def direct(remote, rounds):
    yield from games.settle()
    for count in range(rounds):
        name = RULE_SETS[count % len(RULE_SETS)]
        for label in ["rules"] + ["museum"] * (name in RULE_SETS[4:9]) + [name]:
            yield from tap(remote, CW)
            yield from go_to(remote, label)
        yield from tap(remote, NEW, LEFT, CW)
        probe.report(rules=remote.game().rules.name, live=probe.live_bytes())
        yield from tap(remote, NEW, UP, CW)
