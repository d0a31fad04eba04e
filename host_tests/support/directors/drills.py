"""Watches the solutions of drills, with the heap locked until each has been judged."""

import micropython

from blocfall_tools.sim.unixport.rig import games, probe


def direct(app, keys):
    yield from games.settle()
    from blocfall.screens.drills import DrillPage, DrillPlay
    from blocfall.session.drill import Attempt, load

    for key in keys:
        drill = load(key, [])
        twin = Attempt(drill)
        while not twin.over:
            twin.follow(twin.game.tick(twin.keys()))
        app.follow(DrillPlay(DrillPage(app.device, drill), True))
        while app.busy:
            yield 0
        screen = app.screen
        micropython.heap_lock()
        while screen.game.ticks < twin.game.ticks:
            yield 0
        micropython.heap_unlock()
        probe.report(solved=screen.attempt.solved)
