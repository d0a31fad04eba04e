"""Stands by in a game against the strongest bot, with the heap locked until the last piece."""

import micropython

from blocfall_tools.sim.unixport.rig import games, probe


def direct(remote):
    yield from games.settle()
    settings = remote.device.settings
    settings.mode, settings.rules, settings.strength = "versus", "modern", 5
    remote.start()
    while remote.app.busy or not remote.game().ticks:
        yield 0
    game, seat = remote.game(), remote.app.screen.round
    micropython.heap_lock()
    while game.state.well.top > 9 and game.ticks < 20_000:
        yield 0
    micropython.heap_unlock()
    probe.report(received=seat.received, wide=probe.wide_integers(remote.app))
