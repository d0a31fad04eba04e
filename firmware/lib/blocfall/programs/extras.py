"""The menu's seldom used pages: how to play, the totals, the wins, and the choice of a seed."""

from ..faces.page import CONTROLS, INITIALS, MESSAGE, RESULTS, Page
from ..keys import CCW, CW, DOWN, HOLD, LEFT, NEW, RIGHT, UP
from ..saves.settings import may_hard_drop
from ..saves.totals import OPPONENTS, load_totals, load_wins
from ..screens.play import practice_of
from ..screens.screen import ANY_KEY, Screen, play
from ..session.setup import chosen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..screens.device import Device
    from ..screens.screen import Answer, Request

_FILLING_A_ROW = ("....TTT...", ".....T....", "..........", "##.#...###", "#####.####")


def first_screen(device: "Device", request: "Request") -> "Answer":
    screens = {"how": HowToPlay, "seed": Seed, "wins": Wins}
    return screens.get(request.screen, Totals)(device, request.back)


class HowToPlay(Screen):
    """Its first page is a picture of this board's controls, and its second is the aim."""

    kind = "how"
    _is_first = True

    def page(self) -> Page:
        hints = self.hints((NEW, "play"), (CW, "more" if self._is_first else "done"))
        if not self._is_first:
            text = "Fill a row, and it goes. Do not let the blocks reach the top"
            page = Page(MESSAGE, "the aim", text, hints=hints)
            page.picture = _FILLING_A_ROW
            return page
        device, settings = self.device, self.device.settings
        rules, present = settings.rule_set(), device.controls.present
        turns = (CCW, CW) if settings.swap_turns else (CW, CCW)
        right, left = ("turn", "turn") if rules.one_way else ("turn right", "turn left")
        rows = self.hints((turns[0], right), (turns[1], left), (NEW, "pause"))
        both = "+".join([label for label, _ in rows[: 1 + bool(present & CCW)]])
        if not present & NEW:
            rows.append(("long " + both.replace("+", ""), "pause"))
        if rules.hold != "none" and (present & HOLD or (present & CCW and settings.hold_chord)):
            is_click = device.controls.stick and device.board.BUTTON_HOLD is None
            label = both if not present & HOLD else "click" if is_click else device.label(HOLD)
            rows.append((label, "hold" if rules.hold == "swap" else "skip"))
        drops = settings.hard_drop and may_hard_drop(rules)
        up = "drop" if drops else "turn" if rules.up == "turn" else ""
        if not device.controls.has_up():
            up = ""
        if up and device.label(UP):
            up = f"{device.label(UP)}: {up}"
        return Page(CONTROLS, "how to play", up, rows, hints=hints)

    def update(self, keys: int, pressed: int) -> "Answer":
        if pressed & NEW:
            return self.next_game()
        if pressed & (CW | RIGHT) and self._is_first:
            self._is_first = False
            return self
        return self.back if pressed & (CW | CCW | LEFT) else None


class Totals(Screen):
    kind = "totals"

    def page(self) -> Page:
        games, pieces, lines, quads, seconds = load_totals(self.device.store)
        rows = [("games", str(games)), ("pieces", str(pieces)), ("quads", str(quads))]
        rows.append(("time", f"{seconds // 3600}h {seconds // 60 % 60}m"))
        return self._figures("lines", str(lines), rows, "All that has been played here")

    def update(self, keys: int, pressed: int) -> "Answer":
        return self.back if pressed & ANY_KEY else None

    def _figures(self, caption: str, figure: str, rows: list[tuple[str, str]], note: str) -> Page:
        hints = self.hints((self.device.back_key, "back"))
        page = Page(RESULTS, self.kind, figure, rows, note=note, hints=hints)
        page.caption = caption
        return page


class Wins(Totals):
    kind = "wins"

    def page(self) -> Page:
        counts = load_wins(self.device.store)
        total = "{}:{}".format(*(sum(each[side] for each in counts) for side in (0, 1)))
        rows = [(name, f"{each[0]}:{each[1]}") for name, each in zip(OPPONENTS, counts)]
        return self._figures("matches", total, rows, "Matches won and lost")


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
            return play(practice_of(chosen(self.device.settings, seed, None, "practice")))
        if pressed & (UP | DOWN):
            digits[self._at] = (digits[self._at] + (1 if pressed & UP else -1)) % 10
        elif pressed & (CW | RIGHT):
            self._at = min(self._at + 1, 2)
        elif pressed & (CCW | LEFT):
            self._at -= 1
        else:
            return None
        return self.back if self._at < 0 else self
