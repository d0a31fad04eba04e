"""Compares what a panel's model shows with the pixels in the firmware's canvas."""

import struct

from PIL import Image, ImageChops

_INK = str.maketrans("01", ".#")
_RGB565 = [level & mask for mask in (0xF8, 0xFC, 0xF8) for level in range(256)]


def is_dark(picture: list[str] | Image.Image) -> bool:
    return not (picture.getbbox() if isinstance(picture, Image.Image) else "#" in "".join(picture))


def differences(picture: list[str] | Image.Image, pixels: bytes, rotation: int, inks: bytes) -> str:
    """Nothing if they agree; or else a text picture, with X where they do not."""
    if isinstance(picture, Image.Image):
        return _in_colour(picture.rotate(-rotation, expand=True), pixels, inks)
    shown, width = "".join(picture), len(picture[0])
    drawn = f"{int.from_bytes(pixels, 'big'):0{len(shown)}b}".translate(_INK)
    if shown == drawn:
        return ""
    return _rows("".join(a if a == b else "X" for a, b in zip(shown, drawn, strict=True)), width)


def _in_colour(shown: Image.Image, pixels: bytes, palette: bytes) -> str:
    """The canvas has four bits a pixel, at half the panel's resolution."""
    width, height = ((side + 1) // 2 for side in shown.size)
    inks = Image.frombytes("P", (width, height), pixels, "raw", "P;4")
    inks.putpalette(_as_rgb(palette))
    drawn = inks.convert("RGB").resize((2 * width, 2 * height), Image.Resampling.NEAREST)
    wrong = ImageChops.difference(shown.point(_RGB565), drawn.point(_RGB565))
    if not wrong.getbbox():
        return ""
    places = wrong.point(lambda level: 255 * bool(level)).reduce(2).convert("L")
    marks = (
        "X" if bad else ".#"[bool(ink)]
        for bad, ink in zip(places.tobytes(), inks.tobytes(), strict=True)
    )
    return _rows("".join(marks), width)


def _as_rgb(palette: bytes) -> bytes:
    words = struct.unpack(">16H", palette)
    return b"".join(bytes((rgb >> 8 & 0xF8, rgb >> 3 & 0xFC, rgb << 3 & 0xF8)) for rgb in words)


def _rows(text: str, width: int) -> str:
    return "\n".join(text[at : at + width] for at in range(0, len(text), width))
