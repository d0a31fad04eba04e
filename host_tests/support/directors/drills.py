"""Watches the solutions of drills, with the heap locked until each has been judged."""

import micropython

from blocfall_tools.sim.unixport.rig import games, probe

DOWN = 4


def direct(remote, drills):
    yield from games.settle()
    for fields, ticks in drills:
        remote.try_drill("added", "drill", fields)
        for keys in (0, DOWN, 0):
            yield keys
            for _ in range(10):
                yield keys
            while remote.app.busy:
                yield 0
        played = remote.app.screen.round
        micropython.heap_lock()
        while played.game.ticks < ticks:
            yield 0
        micropython.heap_unlock()
        probe.report(solved=played.verdict == 1)
