"""The menu's seldom used pages: the totals, the wins in versus, and the choice of a seed."""

from ..faces.page import INITIALS, RESULTS, Page
from ..keys import CCW, CW, DOWN, LEFT, NEW, RIGHT, UP
from ..saves.totals import OPPONENTS, TOTALS, load_totals, load_wins
from ..screens.screen import ANY_KEY, Screen, play
from ..session.round import clock
from ..session.setup import chosen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..screens.device import Device
    from ..screens.screen import Answer, Request


def first_screen(device: "Device", request: "Request") -> "Answer":
    if request.screen == "seed":
        return Seed(device, request.back)
    return (Wins if request.screen == "wins" else Totals)(device, request.back)


class Totals(Screen):
    kind = "totals"

    def page(self) -> Page:
        counts = load_totals(self.device.store)
        rows = [(name, str(count)) for name, count in zip(TOTALS[:4], counts)]
        hours = clock(counts[4])  # Given seconds in place of ticks, it shows hours and minutes.
        return self._figures(hours, rows, "Hours and minutes of play")

    def update(self, keys: int, pressed: int) -> "Answer":
        return self.back if pressed & ANY_KEY else None

    def _figures(self, figure: str, rows: "Sequence[tuple[str, str]]", note: str) -> Page:
        hints = self.hints((self.device.back_key, "back"))
        return Page(RESULTS, self.kind, figure, rows, note=note, hints=hints)


class Wins(Totals):
    kind = "wins"

    def page(self) -> Page:
        counts = load_wins(self.device.store)
        total = "{}:{}".format(*(sum(each[side] for each in counts) for side in (0, 1)))
        rows = [(name, f"{each[0]}:{each[1]}") for name, each in zip(OPPONENTS, counts)]
        return self._figures(total, rows, "Matches won and lost")


class Seed(Screen):
    """It chooses the seed of a practice game."""

    kind = "seed"
    _digits = [0, 0, 1]  # noqa: RUF012  # They are kept from one visit to the next.
    _at = 0

    def page(self) -> Page:
        rows = [(str(digit), "") for digit in self._digits]
        hints = self.hints((CW, "next" if self._at < 2 else "play"), (NEW, "play"))
        return Page(INITIALS, "practice", "seed", rows, self._at, "Up and down change it", hints)

    def update(self, keys: int, pressed: int) -> "Answer":
        digits, pressed = self._digits, self.with_repeats(keys, pressed)
        if pressed & NEW or (pressed & CW and self._at == 2):
            seed = digits[0] * 100 + digits[1] * 10 + digits[2]
            return play(chosen(self.device.settings, seed).practice())
        if pressed & (UP | DOWN):
            digits[self._at] = (digits[self._at] + (1 if pressed & UP else -1)) % 10
        elif pressed & (CW | RIGHT):
            self._at = min(self._at + 1, 2)
        elif pressed & (CCW | LEFT):
            self._at -= 1
        else:
            return None
        return self.back if self._at < 0 else self
