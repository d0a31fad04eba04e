"""Writes screens as an animated GIF."""

import itertools
from collections.abc import Iterable, Iterator

from PIL import GifImagePlugin, ImageChops

from blocfall_tools.picture import render

_SHORTEST_MS = 20  # browsers slow down any frame that is shorter
_TRAILER = b";"


def encode(screens: Iterable[list[str]], frame_hz: int, scale: int) -> bytes:
    """An endless loop. Each picture is only the rectangle that changed.

    It is put together here because Pillow's own `save` keeps every frame whole in memory.
    """
    parts: list[bytes] = []
    previous = None
    for rows, duration_ms in _stills(screens, frame_hz):
        image = render(rows, scale)
        if previous is None:
            parts += GifImagePlugin.getheader(image.copy(), info={"loop": 0})[0]
        changed = ImageChops.difference(previous, image).getbbox() if previous else None
        box = changed or (0, 0, *image.size)
        parts += GifImagePlugin.getdata(image.crop(box), box[:2], duration=duration_ms)
        previous = image
    return b"".join(parts) + _TRAILER


def _stills(screens: Iterable[list[str]], frame_hz: int) -> Iterator[tuple[list[str], int]]:
    """Each different screen and how long it lasts, in whole steps that never drift."""
    steps_hz = 1000 // _SHORTEST_MS
    steps = itertools.groupby(enumerate(screens), lambda each: each[0] * steps_hz // frame_hz)
    samples = (list(group)[-1][1] for _, group in steps)
    for rows, same in itertools.groupby(samples):
        yield rows, sum(_SHORTEST_MS for _ in same)
