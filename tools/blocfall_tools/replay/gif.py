"""Writes screens as an animated GIF."""

import itertools
from collections.abc import Iterable, Iterator

from PIL import GifImagePlugin, Image, ImageChops

from blocfall_tools.sim.picture import Screen, render

_SHORTEST_MS = 20  # browsers slow down any frame that is shorter
_TRAILER = b";"


def encode(screens: Iterable[Screen], frame_hz: int, scale: int) -> bytes:
    """An endless loop. Each picture is only the rectangle that changed.

    It is put together here because Pillow's own `save` keeps every frame whole in memory.
    """
    parts: list[bytes] = []
    previous = None
    for screen, duration_ms in _stills(screens, frame_hz):
        image = render(screen, scale)
        if previous is None:
            parts += GifImagePlugin.getheader(_indexed(image), info={"loop": 0})[0]
        changed = ImageChops.difference(previous, image).getbbox() if previous else None
        box = changed or (0, 0, *image.size)
        parts += GifImagePlugin.getdata(
            _indexed(image.crop(box)),
            box[:2],
            duration=duration_ms,
            include_color_table=image.mode != "P",
        )
        previous = image
    return b"".join(parts) + _TRAILER


def _indexed(image: Image.Image) -> Image.Image:
    """A copy with a palette. A colour screen has few enough colours to keep them all."""
    return (
        image.copy() if image.mode == "P" else image.quantize(len(image.getcolors() or ()) or 256)
    )


def _stills(screens: Iterable[Screen], frame_hz: int) -> Iterator[tuple[Screen, int]]:
    """Each different screen and how long it lasts, in whole steps that never drift."""
    steps_hz = 1000 // _SHORTEST_MS
    steps = itertools.groupby(enumerate(screens), lambda each: each[0] * steps_hz // frame_hz)
    samples = (list(group)[-1][1] for _, group in steps)
    for screen, same in itertools.groupby(samples):
        yield screen, sum(_SHORTEST_MS for _ in same)
