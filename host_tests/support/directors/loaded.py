"""Starts a game, and tells which of the firmware's modules are loaded."""

import sys

from blocfall_tools.sim.unixport.rig import games, probe


def direct(app):
    yield from games.settle()
    yield from games.begin(app, {"arguments": {}, "demo": False, "settings": {}})
    probe.report(modules=list(sys.modules), labels=sorted(app.device.labels.values()))
