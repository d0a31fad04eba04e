"""Draws the window: the display, and beside it the keys."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from blocfall_tools.sim import picture

_LEGEND_WIDTH = 300
_LEGEND_PITCH = 48
_LEGEND_LINES = 11  # at most
_CAP_SIZE = (64, 30)
_CAP_GAP = 12
_LARGEST_OPENING_SCALE = 6
_DESKTOP_SHARE = 0.85
_CAP = (62, 68, 64)
_TEXT = (226, 230, 220)
_FAINT_TEXT = (146, 154, 144)


class Hint(NamedTuple):
    """A line of the legend. Its key cap lights while the handheld's `key` is down."""

    key: str
    keyboard: str
    pad: str
    action: str
    note: str = ""


class View:
    def __init__(self, title: str) -> None:
        pygame.font.init()
        pygame.display.set_caption(title)
        self._font = pygame.Font(None, 24)
        self._small_font = pygame.Font(None, 19)
        self._dots = (0, 0)
        self._drawn: object = None

    def invalidate(self) -> None:
        self._drawn = None

    def draw(
        self, screen: picture.Screen, hints: Sequence[Hint], down: set[str], pad: bool
    ) -> None:
        columns, rows = picture.dots_of(screen)
        dots = (columns + 2 * picture.BORDER_DOTS, rows + 2 * picture.BORDER_DOTS)
        if dots != self._dots:
            self._open(dots)
        scene = (screen, hints, down, pad, self._window.get_size())
        if scene == self._drawn:
            return
        self._drawn = scene

        width, height = self._window.get_size()
        image = picture.render(screen, self._scale_within(width, height)).convert("RGB")
        left = (width - _LEGEND_WIDTH - image.width) // 2
        self._window.fill(picture.BEZEL)
        lcd = pygame.image.frombytes(image.tobytes(), image.size, "RGB")
        self._window.blit(lcd, (left, (height - image.height) // 2))
        for line, hint in enumerate(hints):
            middle = height // 2 + (2 * line + 1 - len(hints)) * _LEGEND_PITCH // 2
            self._draw_hint(hint, (left + image.width + _CAP_GAP, middle), hint.key in down, pad)
        pygame.display.flip()

    def _open(self, dots: tuple[int, int]) -> None:
        """Size the window to the picture, at first and whenever that changes its shape."""
        self._dots = dots
        room = (int(side * _DESKTOP_SHARE) for side in pygame.display.get_desktop_sizes()[0])
        scale = min(self._scale_within(*room), _LARGEST_OPENING_SCALE)
        size = (
            dots[0] * scale + _LEGEND_WIDTH,
            max(dots[1] * scale, _LEGEND_LINES * _LEGEND_PITCH),
        )
        self._window = pygame.display.set_mode(size, pygame.RESIZABLE)

    def _scale_within(self, width: int, height: int) -> int:
        return max(1, min((width - _LEGEND_WIDTH) // self._dots[0], height // self._dots[1]))

    def _draw_hint(self, hint: Hint, at: tuple[int, int], lit: bool, pad: bool) -> None:
        cap = pygame.Rect((0, 0), _CAP_SIZE).move_to(midleft=at)
        pygame.draw.rect(self._window, picture.BACKLIGHT if lit else _CAP, cap, border_radius=6)
        name = self._font.render(hint.keyboard, True, picture.BEZEL if lit else _TEXT)
        self._window.blit(name, name.get_rect(center=cap.center))

        left = cap.right + _CAP_GAP
        action = self._font.render(hint.action, True, _TEXT)
        note = f"pad: {hint.pad}" if pad and hint.pad else hint.note
        if note:
            self._window.blit(action, action.get_rect(bottomleft=(left, cap.centery + 2)))
            self._window.blit(self._small_font.render(note, True, _FAINT_TEXT), (left, at[1] + 3))
        else:
            self._window.blit(action, action.get_rect(midleft=(left, cap.centery)))
