"""The choice of a practice game's seed."""

from ..faces import INITIALS, Page
from ..keys import CCW, CW, DOWN, LEFT, NEW, RIGHT, UP
from ..session import chosen
from . import BACK, REDRAW, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import Answer

_digits = [0, 0, 1]  # kept from one visit to the next


class Seed(Screen):
    at = 0

    def page(self) -> Page:
        rows = [(str(digit), "") for digit in _digits]
        hints = self.hints((CW, "next" if self.at < 2 else "play"), (NEW, "play"))
        return Page(INITIALS, "practice", "seed", rows, self.at, "Up and down change it", hints)

    def update(self, keys: int, pressed: int) -> "Answer":
        pressed = self.with_repeats(keys, pressed)
        if pressed & NEW or (pressed & CW and self.at == 2):
            seed = _digits[0] * 100 + _digits[1] * 10 + _digits[2]
            return chosen(self.device.settings, seed).practice()
        if pressed & (UP | DOWN):
            _digits[self.at] = (_digits[self.at] + (1 if pressed & UP else -1)) % 10
        elif pressed & (CW | RIGHT):
            self.at = min(self.at + 1, 2)
        elif pressed & (CCW | LEFT):
            self.at -= 1
        else:
            return None
        return BACK if self.at < 0 else REDRAW
