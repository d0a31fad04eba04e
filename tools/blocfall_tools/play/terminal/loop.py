"""Sixty times a second: read the keys, advance the scene, and draw it."""

import time
from collections.abc import Iterator

from blocfall_tools.play.terminal.console import Console, Stroke
from blocfall_tools.play.terminal.scenes import Scene
from blocfall_tools.play.terminal.screen import Picture, page
from blocfall_tools.replay import pace


def run(console: Console, scene: Scene) -> None:
    try:
        _frames(console, scene)
    except (EOFError, OSError) as error:  # the terminal has gone, as when SSH drops
        raise SystemExit(1) from error


def _frames(console: Console, scene: Scene) -> None:
    due = time.perf_counter()
    while not scene.finished:
        picture = scene.picture()
        width, height = console.screen.size
        if picture.width > width or picture.height > height:
            scene.pause()
            picture = _too_small(picture, width, height)
        console.screen.show(picture)

        due = pace.next_due(due, time.perf_counter())
        for stroke in _strokes(console, due):
            _dispatch(stroke, console, scene)
        scene.frame()


def _strokes(console: Console, until: float) -> Iterator[Stroke]:
    while (stroke := console.read(until - time.perf_counter())).name:
        yield stroke


def _dispatch(stroke: Stroke, console: Console, scene: Scene) -> None:
    if stroke.released:
        scene.release(stroke.name)
    elif stroke.name == "ctrl_c":
        scene.finished = True
    elif stroke.name == "ctrl_z":
        scene.pause()
        console.suspend()
    elif stroke.name == "ctrl_l":
        console.screen.invalidate()
    elif stroke.name == "focus_out":
        scene.pause()
    else:
        scene.press(stroke.name, stroke.text)


def _too_small(wanted: Picture, width: int, height: int) -> Picture:
    message = (
        f"The window is too small: it is {width}x{height}, and the game needs "
        f"{wanted.width}x{wanted.height}. Enlarge it, or press Q to quit."
    )
    return page(message, max(width - 1, 1), height)
