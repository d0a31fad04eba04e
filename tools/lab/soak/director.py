"""Runs under MicroPython. It watches the panel and the heap, while `Player` has the keys."""

import gc
import random
from binascii import crc32

from blocfall_tools.sim.unixport.rig import clock, games, probe
from lab.soak.player import Player, screen_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# A mark carries the firmware's pixels. Its value is the panel's rotation, plus one of these:
SHOWN = 0  # The pixels are as they stand at a quiet moment.
REDRAWN = 1  # The screen has then been drawn afresh.

_QUIET_FRAMES = 15  # A picture is still after this long. A whole screen takes ten frames.
_BACKDROP_FRAMES = 40  # A level's colours take this long to rise up a colour panel.
_READOUT_FRAMES = 6  # The score and the previews are drawn a little after they change.
_CALL_OUT_FRAMES = 300  # A feat is called out for a while, and no redrawing repeats it.
_NOT_REDRAWN = ("results", "bot play", "bot outcome", "cable play", "cable outcome")


def direct(
    remote: "Any", end_us: int, seed: int, visits: dict[str, int], stint_us: int, cuts_us: int
) -> "Iterator[int]":
    """It starts cold, as a board does: it loads none of the firmware's modules itself.

    Until `cuts_us`, it now and then cuts the power.
    """
    random.seed(seed)
    app = remote.app
    display, player = app.device.display, Player(remote, visits, stint_us, cuts_us)
    canvas = display.canvas
    pixels = display.pixels if hasattr(display, "pixels") else canvas.pixels
    name, palette = "", b""
    still = play_frames = calling_out = feats = ticks = last_crc = 0
    for keys in player.keys():  # noqa: SIM118
        yield keys
        if screen_name(remote) != name:
            name = screen_name(remote)
            visits[name] = visits.get(name, 0) + 1
            probe.report(screen=name, play_frames=play_frames)
            if name == "notice":
                probe.report(notice=app.screen.page().text)
            weighed, play_frames = False, 0
        game = app.screen.game if app.screen.live and not app.working else None
        if game:
            play_frames += 1
            was, feats = feats, game.level + game.quads + (app.screen.view.label == b"BEST")
            calling_out = _CALL_OUT_FRAMES if game.bonus or feats > was else calling_out - 1
            if game.ticks == ticks:  # It is being counted in.
                calling_out = max(calling_out, 1)
            ticks = game.ticks
            if not (ticks % _QUIET_FRAMES or game.over):
                gc.collect()  # Play makes no garbage, and this file's must not scatter the heap.
        crc = crc32(pixels)
        if app.busy or player.dozing or crc != last_crc:
            last_crc, still = crc, min(still, 0)
        if palette != getattr(canvas, "palette", b""):
            palette, still = bytes(canvas.palette), -_BACKDROP_FRAMES
            probe.report(palette=list(palette))
        still += 1
        if still == _QUIET_FRAMES - _READOUT_FRAMES:
            readouts = _readouts(game)
        elif still == _QUIET_FRAMES and readouts != _readouts(game):
            still = 0
        elif still == _QUIET_FRAMES:
            if not weighed:
                weighed = True
                probe.print_heap(name.replace(" ", "_"))
            probe.mark(canvas.rotation + SHOWN, pixels)
            # The well's last look is an animation too, and so is a verdict that scrolls.
            if not ((game and (calling_out > 0 or game.over)) or name in _NOT_REDRAWN):
                games.redraw(remote)
                probe.mark(canvas.rotation + REDRAWN, pixels)
                gc.collect()  # The second drawing is this file's garbage too.
        game = None  # It must be collected when the firmware lets it go.
        if clock.now_us() >= end_us:
            break
    probe.report(play_frames=play_frames)


def _readouts(game: "Any") -> object:
    return game and (game.score, game.lines, game.level, game.previews(), game.held())
