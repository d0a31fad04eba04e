"""The stick and the buttons, read into one key mask."""

import micropython
from micropython import const

from ..keys import CCW, CW, HOLD, NEW, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin

    from .stick import Stick

_CLICK_FRAMES = const(4)  # a click tilts the stick until a moment after it ends


class Controls:
    """Buttons close to ground. One reading a frame needs no filter: a frame outlasts the bounce."""

    def __init__(
        self, stick: "Stick", cw: "Pin", ccw: "Pin", new: "Pin", switch: "Pin | None"
    ) -> None:
        self.stick = stick
        self._read_stick = stick.read
        self._cw = cw.value
        self._ccw = ccw.value
        self._new = new.value
        self._switch = switch.value if switch else None
        self._clicking = 0

    @micropython.native  # it runs in every frame, and this takes a quarter off
    def read(self) -> int:
        keys = self._read_stick()
        if self._switch and not self._switch():
            self._clicking = _CLICK_FRAMES
            keys = HOLD
        elif self._clicking:
            if not keys & UP:  # which must be let go first, or one push would drop two pieces
                self._clicking -= 1
            keys = 0
        if not self._cw():
            keys |= CW
        if not self._ccw():
            keys |= CCW
        if not self._new():
            keys |= NEW
        return keys
