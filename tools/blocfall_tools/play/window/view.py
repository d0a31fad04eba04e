"""Draws the window: one handheld or two on a desk, and the keys that work them."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from blocfall_tools.play.window import shell
from blocfall_tools.play.window.shell import Brush, Hint, Shell
from blocfall_tools.sim import picture

# These are in the shell's units.
_MARGIN = 22
_FOOTER = 50
_ACROSS = 2 * (shell.WING + _MARGIN)  # A handheld takes this much besides its picture.
_DOWN = 2 * (shell.RIM + _MARGIN) + _FOOTER
_LEAST_DOWN = shell.LEAST_HEIGHT + 2 * _MARGIN + _FOOTER
_USUAL_PICTURE = (620, 560)  # at most

_SQUEEZE = 0.85  # The shell shrinks this far, if the picture can then be a size larger.
_LARGEST_OPENING_UNIT = 1.25
_DESKTOP_SHARE = 0.9


class Shown(NamedTuple):
    """All that there is to see of one handheld. `down` are its controls that are pressed."""

    screen: picture.Screen
    hints: Sequence[Hint]
    down: set[str]


class View:
    """It draws only what has changed: the shells seldom do, and the hints only with the screen."""

    def __init__(self, title: str) -> None:
        pygame.font.init()
        pygame.display.set_caption(title)
        self._dots: list[tuple[int, int]] = []
        self._size = (0, 0)
        self._drawn: Sequence[Shown] = ()

    def invalidate(self) -> None:
        self._drawn = ()

    def draw(self, *handhelds: Shown) -> None:
        dots = [_dots_of(each.screen) for each in handhelds]
        if dots != self._dots:
            self._dots, self._size = dots, (0, 0)
            self._open(handhelds)
        if self._window.get_size() != self._size:
            self._lay_out(handhelds)
        changed = []
        if [each.hints for each in handhelds] != [each.hints for each in self._drawn]:
            self._draw_hints(handhelds)
            self._drawn, changed = (), [self._window.get_rect()]
        for side, (case, shown) in enumerate(zip(self._shells, handhelds, strict=True)):
            if not self._drawn or shown.screen != self._drawn[side].screen:
                image = _image(shown.screen, self._scale)
                changed.append(self._window.blit(image, image.get_rect(center=case.picture.center)))
            if not self._drawn or shown.down != self._drawn[side].down:
                changed += case.draw_controls(self._window, shown.down)
        self._drawn = handhelds
        if changed:
            pygame.display.update(changed)

    def _open(self, handhelds: Sequence[Shown]) -> None:
        """Size the window to the pictures, at first and whenever they change their shape."""
        wide, high = (side * _DESKTOP_SHARE for side in pygame.display.get_desktop_sizes()[0])
        high = min(high, (_USUAL_PICTURE[1] + _DOWN) * _LARGEST_OPENING_UNIT)
        unit, _, (width, height) = _fit(handhelds, wide, high, _LARGEST_OPENING_UNIT)
        across = (width + _ACROSS * unit) * len(handhelds)
        down = max(height + _DOWN * unit, _LEAST_DOWN * unit)
        self._window = pygame.display.set_mode((int(across) + 1, int(down) + 1), pygame.RESIZABLE)

    def _lay_out(self, handhelds: Sequence[Shown]) -> None:
        width, height = self._size = self._window.get_size()
        unit, self._scale, size = _fit(handhelds, width, height)
        self._backdrop = brush = Brush(pygame.Surface(self._size), unit)
        shell.draw_desk(brush)
        self._shells = []
        for side in range(len(handhelds)):
            right = (size[0] + _ACROSS * unit) * (side - (len(handhelds) - 1) / 2)
            middle = (width / 2 + right, (height - _FOOTER * unit) / 2)
            self._shells.append(Shell(brush, pygame.Rect((0, 0), size).move_to(center=middle)))
            self._shells[-1].draw_body()
        self._bare, self._drawn = brush.surface.copy(), ()

    def _draw_hints(self, handhelds: Sequence[Shown]) -> None:
        brush = self._backdrop
        brush.surface.blit(self._bare)
        for case, shown in zip(self._shells, handhelds, strict=True):
            for hint in shown.hints:
                if hint.control in shell.CONTROLS:
                    case.draw_hint(hint)
        at = brush.beside((self._size[0] / 2, self._shells[0].body.bottom), 0, 42)
        others = [hint for hint in handhelds[0].hints if hint.control not in shell.CONTROLS]
        shell.draw_footer(brush, at, others)
        self._window.blit(brush.surface)


def _dots_of(screen: picture.Screen) -> tuple[int, int]:
    columns, rows = picture.dots_of(screen)
    return columns + 2 * picture.BORDER_DOTS, rows + 2 * picture.BORDER_DOTS


def _fit(
    handhelds: Sequence[Shown], width: float, height: float, largest_unit: float = 99
) -> tuple[float, float, tuple[int, int]]:
    """The pixels in a unit, in a dot and in a picture, for a window of this size."""
    width /= len(handhelds)
    across, down = map(max, zip(*(_dots_of(each.screen) for each in handhelds), strict=True))
    usual = across * min(_USUAL_PICTURE[0] / across, _USUAL_PICTURE[1] / down)
    least = _SQUEEZE * min(width / (usual + _ACROSS), height / _LEAST_DOWN, largest_unit)
    # Every dot must be as large as the next. The colour face draws each one twice as large.
    step = 1 if isinstance(handhelds[0].screen, list) else 0.5
    most = min((width - _ACROSS * least) / across, (height - _DOWN * least) / down)
    scale = max(most // step, 1) * step
    size = int(across * scale), int(down * scale)
    unit = min((width - size[0]) / _ACROSS, (height - size[1]) / _DOWN, height / _LEAST_DOWN)
    return max(min(unit, largest_unit), 0.25), scale, size


def _image(screen: picture.Screen, scale: float) -> pygame.Surface:
    if not isinstance(screen, list):
        dots = pygame.image.frombytes(screen.tobytes(), screen.size, "RGB")
        return pygame.transform.scale_by(dots.convert(), scale)
    drawn = picture.render(screen, int(scale))
    image = pygame.image.frombytes(drawn.tobytes(), drawn.size, "P")
    palette = drawn.getpalette() or []
    image.set_palette([palette[at : at + 3] for at in range(0, len(palette), 3)])
    image.set_colorkey(picture.BEZEL)  # The shell has a bezel of its own.
    return image
