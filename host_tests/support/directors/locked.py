"""Plays planned games with the heap locked from their first whole frame to their last."""

import micropython

from blocfall_tools.sim.unixport.rig import games, machine, probe


def direct(remote, scripts):
    yield from games.settle()
    for script in scripts:
        yield from games.begin(remote, script)
        game, keys, notes = remote.game(), script["keys"], machine.PWM.notes
        print("locked:", script["arguments"])
        micropython.heap_lock()
        while game.ticks < len(keys) and not game.over:  # it stands still while it is counted in
            yield keys[game.ticks]
        micropython.heap_unlock()
        probe.report(
            outcome=[game.ticks, game.score, game.lines, game.placed],
            scene=remote.kind(),
            notes=machine.PWM.notes - notes,
            wide=probe.wide_integers(remote.app),
        )
