"""Learns the stick's centre, its reach, and which way round it is mounted."""

from micropython import const

from ..faces.page import PROMPT, Page
from ..keys import CCW, CW, DIRECTIONS, NEW
from ..saves.settings import CENTRES, LEAST_REACH
from .screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .device import Device
    from .screen import Answer

_WAYS = ("left", "right", "down", "up")
_STILL_FRAMES = const(40)
_STILL = const(8)  # A stick that moves no more percent than this is still, but for noise.
_ONE_PERCENT = const(655)


class StickSetup(Screen):
    """It works from raw readings, so the old set-up need not be right."""

    kind = "stick"

    def __init__(self, device: "Device", back: Screen | None) -> None:
        super().__init__(device, back)
        assert device.controls.stick
        self._stick = device.controls.stick
        self._centre: list[int] = []
        self._pushes: list[tuple[int, int]] = []  # Each is the wire that moved, and how far.
        self._must_let_go = True
        self._remark = ""
        self._anchor = [0, 0]
        self._sums = [0, 0]
        self._still_for = 0

    def page(self) -> Page:
        text, note, hint = "let go", self._remark, (self.device.back_key, "cancel")
        if len(self._pushes) == len(_WAYS):
            text, hint = "done", (CW, "go on")
        elif not self._must_let_go:
            text, note = "push " + _WAYS[len(self._pushes)], note or "All the way, and hold it"
        return Page(PROMPT, "stick set-up", text, note=note, hints=self.hints(hint))

    def update(self, keys: int, pressed: int) -> "Answer":
        done = len(self._pushes) == len(_WAYS)
        if pressed & (CW | CCW | NEW if done else self.device.back_key):
            if done and self._stick.state != "ok":  # Its centre was measured as it sprang back.
                self._stick.restart()
            return self.back
        if keys & DIRECTIONS and not self._centre:  # The push that led here is not the centre.
            self._still_for = 0
        rest = None if done else self._resting_place()
        if not (rest and (self._let_go(rest) if self._must_let_go else self._push(rest))):
            return None
        if len(self._pushes) == len(_WAYS):
            self._save()
        self.device.sound.play("click")
        return self

    def _resting_place(self) -> list[int] | None:
        """Where the stick is, in percent, each time that it has kept still for long enough."""
        now = [self._stick.x // _ONE_PERCENT, self._stick.y // _ONE_PERCENT]
        if not self._still_for or any(abs(a - b) > _STILL for a, b in zip(now, self._anchor)):
            self._anchor, self._sums, self._still_for = now, [0, 0], 0
        self._sums = [total + part for total, part in zip(self._sums, now)]
        self._still_for += 1
        if self._still_for < _STILL_FRAMES:
            return None
        self._still_for = 0
        return [total // _STILL_FRAMES for total in self._sums]

    def _let_go(self, rest: list[int]) -> bool:
        if self._centre:
            self._must_let_go = abs(self._furthest(rest)[1]) > _STILL
            return not self._must_let_go
        if all(CENTRES[0] <= part <= CENTRES[1] for part in rest):
            self._centre, self._must_let_go, self._remark = rest, False, ""
        else:
            self._remark = "It rests far off centre. Check its wires"
        return True

    def _push(self, rest: list[int]) -> bool:
        wire, distance = self._furthest(rest)
        if abs(distance) < LEAST_REACH:
            return False
        step = len(self._pushes)
        if step & 1:  # It should be the opposite of the last push.
            as_asked = wire == self._pushes[-1][0] and distance * self._pushes[-1][1] < 0
        else:
            as_asked = not step or wire != self._pushes[0][0]
        if as_asked:
            self._pushes.append((wire, distance))
        self._remark = "" if as_asked else "That was another way. Try again"
        self._must_let_go = True
        return True

    def _furthest(self, rest: list[int]) -> tuple[int, int]:
        x, y = rest[0] - self._centre[0], rest[1] - self._centre[1]
        return (0, x) if abs(x) >= abs(y) else (1, y)

    def _save(self) -> None:
        saved = self._stick.calibration
        left, _, down, _ = self._pushes
        saved.swap = left[0] == 1
        for wire, distance in (left, down):
            setattr(saved, ("invert_x", "invert_y")[wire], distance > 0)
        saved.centre_x, saved.centre_y = self._centre
        for way, (_, distance) in zip(_WAYS, self._pushes):
            setattr(saved, way, abs(distance))
        self._remark = "Saved. Let go of the stick" if saved.save() else self.device.store.problem
        self._stick.restart()
