"""Starts a game, and tells which of the firmware's modules are loaded."""

import sys

from blocfall_tools.sim.unixport.rig import games, probe


def direct(remote):
    yield from games.settle()
    yield from games.begin(remote, {"arguments": {}, "demo": False, "settings": {}})
    labels = [remote.device.label(key) for key in (16, 32, 128, 64)]
    # The build's result leaves out the settings of other displays, and the check does not.
    was_checked = hasattr(remote.device.board, "TFT_SIZE")
    probe.report(modules=list(sys.modules), labels=labels, was_checked=was_checked)
