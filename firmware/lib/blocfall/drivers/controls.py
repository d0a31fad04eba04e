"""The buttons, and the stick or the d-pad, read into one key mask."""

import micropython
from micropython import const

from ..keys import CCW, CW, HOLD, NEW, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from machine import Pin

    from .stick import Stick

BUTTONS = (CW, CCW, NEW, HOLD)  # The board file's BUTTON_LABELS are in this order.
_CLICK_FRAMES = const(4)  # a click tilts the stick until a moment after it ends


class Controls:
    """One reading of a button each frame needs no filter: a frame outlasts the bounce.

    `buttons` are the key and the pin of each, a d-pad's four too, and `closed` is what a pressed
    one reads. `click` is the stick's own switch, which closes to ground. It is HOLD, unless
    it is the pin of one of the buttons.
    """

    pad: "Any" = None  # See pads.py.

    def __init__(
        self,
        buttons: "list[tuple[int, Pin]]",
        closed: int,
        stick: "Stick | None" = None,
        click: "Pin | None" = None,
    ) -> None:
        self.stick = stick
        self._click_key = HOLD if click and all(pin is not click for _, pin in buttons) else 0
        self.present = sum(key for key, _ in buttons) | self._click_key
        self._buttons = buttons
        self._readers = tuple((key, pin.value) for key, pin in buttons)
        self._closed = closed
        self._read_stick = stick.read if stick else None
        self._click = click.value if click else None
        self._clicking = self._caught = self._last = self._recent = 0
        self._pushed = self._meant = 0  # the stick's last keys, and those that are no mere tilt
        self._catching = False

    def has_up(self) -> bool:
        return bool(self.stick or self.present & UP)

    def trouble(self) -> str:
        """What is wrong with the stick: "rail", "5v", "wandering" or nothing."""
        return self.stick.trouble if self.stick else ""

    @micropython.native  # it runs in every frame, and this takes a quarter off
    def read(self) -> int:
        keys = self._read_stick() if self._read_stick else 0
        if self._click:
            # Around a click, only a push that began before it or after it counts.
            before, self._pushed = self._pushed, keys
            if not self._click():
                self._clicking = _CLICK_FRAMES
                self._meant &= keys
                keys = self._meant | self._click_key
            elif self._clicking:
                self._clicking -= 1
                self._meant = keys = keys & (self._meant | ~before)
            else:
                self._meant = keys
        closed = self._closed
        for key, value in self._readers:
            if value() == closed:
                keys |= key
        return self._with_caught(keys) if self._catching else keys

    def catch_taps(self, on: bool, keys: int = 0) -> None:
        """While readings may be far apart, have interrupts note presses. `keys` are down now."""
        self._catching, self._caught = on, 0
        self._last = self._recent = keys
        for _, pin in self._buttons:
            edge = pin.IRQ_RISING if self._closed else pin.IRQ_FALLING
            pin.irq(self._catch if on else None, edge)

    def _with_caught(self, keys: int) -> int:
        caught = self._caught
        self._caught ^= caught
        keys |= caught & ~self._recent  # a button that has just been down may only be bouncing
        self._recent, self._last = self._last | keys, keys
        return keys

    def _catch(self, pressed: "Pin") -> None:
        for key, pin in self._buttons:
            if pin is pressed:
                self._caught |= key
