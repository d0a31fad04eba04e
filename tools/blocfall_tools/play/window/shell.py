"""Draws the handheld round its display, in the colours of the web page.

Lengths are in units, which are a pixel each in a window of the usual size.
"""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

Colour = tuple[int, ...]
Point = tuple[float, float]

WING = 336  # The shell reaches this far on each side of the picture.
RIM = 38  # It reaches this far above and below it, at least.
LEAST_HEIGHT = 500

_DESK = (51, 68, 79), (22, 30, 37)
_SHELL = (243, 237, 223), (224, 216, 195)
_SHADE = (194, 184, 159), (212, 204, 183)
_BEZEL = (36, 46, 56), (19, 25, 32)
_EDGE = (170, 160, 134)
_INK = (34, 48, 60)
_SUNK = (13, 20, 26)
_FAINT = (104, 108, 106)
_PALE = (185, 196, 204)
_WHITE = (255, 253, 247)
_RED = (200, 64, 47)
_AMBER = (237, 169, 46)
_GREY = (196, 186, 161)

_ARM = 52
_WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
# Each button has its place from the middle of the right wing, its size, its colour and its name.
_BUTTONS = {
    "hold": ((-66, -150), (92, 36), _GREY, "HOLD"),
    "new": ((62, -150), (92, 36), _GREY, "START"),
    "ccw": ((-62, 42), (86, 86), _AMBER, "B"),
    "cw": ((58, 2), (86, 86), _RED, "A"),
}
CONTROLS = (*_WAYS, *_BUTTONS)


class Hint(NamedTuple):
    """What some keys do. It is shown by the handheld's `control`, or else under the handheld."""

    control: str
    keys: Sequence[str]
    action: str
    pad: str = ""  # This is the gamepad's button, if there is a gamepad.


class Brush:
    """Draws smooth shapes and text on a surface. Places are in pixels, and sizes in units."""

    def __init__(self, surface: pygame.Surface, unit: float) -> None:
        self.surface, self.unit = surface, unit
        self._fonts: dict[float, pygame.Font] = {}

    def beside(self, at: Point, right: float, down: float) -> Point:
        return at[0] + right * self.unit, at[1] + down * self.unit

    def box(self, at: Point, width: float, height: float) -> pygame.Rect:
        size = (2 * round(side * self.unit / 2) for side in (width, height))
        return pygame.Rect(0, 0, *size).move_to(center=(round(at[0]), round(at[1])))

    def slab(self, rect: pygame.Rect, radius: float, *colours: Colour, foot: float = 0) -> None:
        """A rounded box that is shaded from top to bottom. `foot` is its lower corners' radius."""
        large = pygame.Surface((rect.w * 2, rect.h * 2), pygame.SRCALPHA)
        large.fill((255, 255, 255, 0))
        upper, lower = (round(2 * r * self.unit) for r in (radius, foot or radius))
        pygame.draw.rect(large, "white", large.get_rect(), 0, upper, upper, upper, lower, lower)
        shape = pygame.transform.smoothscale(large, rect.size)
        shape.blit(_gradient(rect.size, colours), special_flags=pygame.BLEND_RGBA_MULT)
        self.surface.blit(shape, rect)

    def raised(
        self, rect: pygame.Rect, radius: float, depth: float, side: Colour, *colours: Colour
    ) -> None:
        self.slab(rect.move(0, max(1, round(depth * self.unit))), radius, side)
        self.slab(rect, radius, *colours)

    def arrow(self, at: Point, way: str, size: float, colour: Colour, tail: bool = False) -> None:
        large = pygame.Surface((64, 64), pygame.SRCALPHA)
        large.fill((*colour, 0))
        base = 34 if tail else 54
        pygame.draw.polygon(large, colour, ((32, 2), (60, base), (4, base)))
        if tail:
            large.fill(colour, (25, base, 14, 28))
        large = pygame.transform.rotate(large, 90 * ("up", "left", "down", "right").index(way))
        rect = self.box(at, size, size)
        self.surface.blit(pygame.transform.smoothscale(large, rect.size), rect)

    def font(self, size: float) -> pygame.Font:
        if size not in self._fonts:
            self._fonts[size] = pygame.Font(None, max(11, round(size * self.unit)))
            self._fonts[size].align = pygame.FONT_CENTER
        return self._fonts[size]

    def text(self, words: str, size: float, colour: Colour, wrap: int = 0, **place: Point) -> None:
        image = self.font(size).render(words, True, colour, None, wrap)
        self.surface.blit(image, image.get_rect(**place))

    def width(self, words: str) -> float:
        """How many units a hint's words take."""
        return self.font(20).size(words)[0] / self.unit

    def cap_width(self, key: str) -> float:
        return 26 if key.lower() in _WAYS else max(26, self.width(key) + 14)

    def caps(self, at: Point, keys: Sequence[str], dark: bool = False) -> None:
        """A row of a keyboard's keys, centred."""
        face, side, ink = ((66, 83, 96), _SUNK, _WHITE) if dark else (_WHITE, _EDGE, _INK)
        x = 2 - sum(self.cap_width(key) + 4 for key in keys) / 2
        for key in keys:
            width = self.cap_width(key)
            middle = self.beside(at, x + width / 2, 0)
            self.raised(self.box(middle, width, 24), 6, 2, side, face)
            if key.lower() in _WAYS:
                self.arrow(middle, key.lower(), 13, ink, tail=True)
            else:
                self.text(key, 20, ink, center=self.beside(middle, 0, 1))
            x += width + 4


def _gradient(size: tuple[int, int], colours: Sequence[Colour]) -> pygame.Surface:
    strip = pygame.Surface((1, size[1]), pygame.SRCALPHA)
    top, bottom = pygame.Color(colours[0]), pygame.Color(colours[-1])
    for y in range(size[1]):
        strip.set_at((0, y), top.lerp(bottom, y / size[1]))
    return pygame.transform.scale(strip, size)


def _mixed(colour: Colour, other: Colour, share: float) -> Colour:
    return tuple(pygame.Color(colour).lerp(other, share))


def draw_desk(brush: Brush) -> None:
    brush.surface.blit(_gradient(brush.surface.get_size(), _DESK))


def draw_footer(brush: Brush, at: Point, hints: Sequence[Hint]) -> None:
    """A line of the keys that work no control of the handheld."""
    words = [hint.action + (f" (pad: {hint.pad})" if hint.pad else "") for hint in hints]
    caps = [brush.cap_width(hint.keys[0]) for hint in hints]
    x = 14 - (sum(caps) + sum(brush.width(each) + 36 for each in words)) / 2
    for hint, cap, each in zip(hints, caps, words, strict=True):
        brush.caps(brush.beside(at, x + cap / 2, 0), hint.keys[:1], dark=True)
        brush.text(each, 20, _PALE, midleft=brush.beside(at, x + cap + 8, 1))
        x += cap + brush.width(each) + 36


class Shell:
    """One handheld, laid out round the rectangle of its picture."""

    def __init__(self, brush: Brush, picture: pygame.Rect) -> None:
        self.picture, self._brush = picture, brush
        width, height = (side / brush.unit for side in picture.size)
        self.body = brush.box(picture.center, width + 2 * WING, max(height + 2 * RIM, LEAST_HEIGHT))
        self._bezel = brush.box(picture.center, width + 20, height + 20)
        self._left = brush.beside(picture.midleft, -WING / 2 - 4, 10)
        self._right = brush.beside(picture.midright, WING / 2 + 4, 10)
        self._looks: dict[tuple[str, frozenset[str]], pygame.Surface] = {}
        self._areas = {"dpad": brush.box(self._left, 3 * _ARM + 12, 3 * _ARM + 16)}
        for name, (place, (across, down), _, _) in _BUTTONS.items():
            self._areas[name] = brush.box(brush.beside(self._right, *place), across + 2, down + 14)

    def draw_body(self) -> None:
        """Draw all that never changes."""
        brush, body = self._brush, self.body
        self._draw_shadow()
        brush.slab(body.move(0, 9 * brush.unit), 36, _EDGE, foot=90)
        brush.slab(body, 36, _WHITE, foot=90)
        lip = max(1, round(3 * brush.unit))
        brush.slab(body.move_to(top=body.top + lip, h=body.h - lip), 36, *_SHELL, foot=90)
        brush.raised(self._bezel, 18, 2, _WHITE, *_BEZEL)
        brush.raised(brush.box(self._left, 176, 176), 88, 1, _WHITE, *_SHADE)

        corner = brush.beside(body.topleft, 42, 36)
        for x, y in ((1, 0.1), (0, 1), (0, 2), (1, 2), (2, 2)):
            block = brush.box(brush.beside(corner, x * 10, y * 10), 8, 8)
            brush.slab(block, 2, _RED if y < 1 else _INK)
        brush.text("BLOCFALL", 34, _INK, midleft=brush.beside(corner, 36, 13))

        grille = brush.beside((self._right[0], body.bottom), 20, -74)
        for hole in range(18):
            at = brush.beside(grille, hole % 6 * 13, hole // 6 * 13)
            brush.raised(brush.box(at, 6, 6), 3, 1, _WHITE, (141, 132, 109))

    def _draw_shadow(self) -> None:
        """It is blurred at a tenth of its size, which is far quicker."""
        small = pygame.Surface((self.body.w // 10 + 16, self.body.h // 10 + 16), pygame.SRCALPHA)
        corner = round(8 * self._brush.unit)
        pygame.draw.rect(small, (0, 0, 0, 130), small.get_rect().inflate(-16, -16), 0, corner)
        shadow = pygame.transform.smoothscale_by(pygame.transform.box_blur(small, 2), 10)
        at = self._brush.beside(self.body.center, 0, 20)
        self._brush.surface.blit(shadow, shadow.get_rect(center=at))

    def draw_hint(self, hint: Hint) -> None:
        """Name a control's keys beside it, and say what it does."""
        brush, keys, wrap = self._brush, hint.keys[:2], 124.0
        if hint.control in _BUTTONS:
            (x, y), (_, height), _, _ = _BUTTONS[hint.control]
            at = brush.beside(self._right, x, y + height / 2 + 27)
        else:
            x, y = _WAYS[hint.control]
            at = brush.beside(self._left, x * 122, -136 if y < 0 else y * 112 - 10 * abs(x))
            if x:  # There is little room beside the d-pad, and a word must not be broken.
                keys, wrap = keys[:1], max(56, *map(brush.width, hint.action.split())) + 2
        brush.caps(at, keys)
        below = brush.beside(at, 0, 21)
        brush.text(hint.action, 20, _INK, round(wrap * brush.unit), midtop=below)
        if hint.pad:
            brush.text(f"pad: {hint.pad}", 17, _FAINT, midtop=brush.beside(below, 0, 18))

    def draw_controls(self, window: pygame.Surface, down: set[str]) -> list[pygame.Rect]:
        """Each look of each control is drawn once, and kept. Returns where they are."""
        for name, area in self._areas.items():
            pressed = frozenset(down.intersection(_WAYS if name == "dpad" else (name,)))
            if (name, pressed) not in self._looks:
                look = self._looks[name, pressed] = pygame.Surface(area.size)
                look.blit(self._brush.surface, (0, 0), area)
                brush, middle = Brush(look, self._brush.unit), look.get_rect().center
                if name == "dpad":
                    _draw_dpad(brush, middle, pressed)
                else:
                    _draw_button(brush, middle, name, bool(pressed))
            window.blit(self._looks[name, pressed], area)
        return list(self._areas.values())


def _draw_dpad(brush: Brush, middle: Point, pressed: frozenset[str]) -> None:
    """It rocks towards the arms that are pressed."""
    x, y = (sum(_WAYS[way][axis] for way in pressed) for axis in (0, 1))
    top = brush.beside(middle, 2 * x, 2 * y - (1 if pressed else 3))
    for at, colour in ((brush.beside(middle, 0, 2), _SUNK), (top, _INK)):
        brush.slab(brush.box(at, 3 * _ARM, _ARM), 11, colour)
        brush.slab(brush.box(at, _ARM, 3 * _ARM), 11, colour)
    brush.slab(brush.box(top, 28, 28), 14, (20, 30, 39), (44, 60, 74))
    for way, (x, y) in _WAYS.items():
        at = brush.beside(top, x * _ARM, y * _ARM)
        if way in pressed:
            brush.slab(brush.box(at, _ARM, _ARM), 11, _SUNK)
        brush.arrow(at, way, 18, _AMBER if way in pressed else _PALE)


def _draw_button(brush: Brush, middle: Point, name: str, pressed: bool) -> None:
    _, (width, height), colour, label = _BUTTONS[name]
    depth = 1 if pressed else 6
    at = brush.beside(middle, 0, 3 - depth)
    side = _mixed(colour, _SUNK, 0.38)
    top = _mixed(colour, _SUNK, 0.22) if pressed else _mixed(colour, _WHITE, 0.2)
    brush.raised(brush.box(at, width, height), height / 2, depth, side, top, colour)
    ink = _WHITE if colour == _RED else _INK
    brush.text(label, 42 if width == height else 19, ink, center=brush.beside(at, 0, 1))
