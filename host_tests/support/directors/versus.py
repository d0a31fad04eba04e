"""Stands by in a game against the strongest bot, with the heap locked until the last piece."""

import micropython

from blocfall_tools.sim.unixport.rig import games, probe


def direct(app):
    yield from games.settle()
    settings = app.device.settings
    settings.mode, settings.rules, settings.strength = "versus", "modern", 5
    app.follow(app.screen.next_game())
    while app.busy or not app.screen.game.ticks:
        yield 0
    game, seat = app.screen.game, app.screen.seat
    micropython.heap_lock()
    while game.state.well.top > 9 and game.ticks < 20_000:
        yield 0
    micropython.heap_unlock()
    probe.report(received=seat.received, wide=probe.wide_integers(app))
