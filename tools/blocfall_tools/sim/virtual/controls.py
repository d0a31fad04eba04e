"""The state of the stick and the buttons."""

from collections.abc import Callable

SUPPLY_VOLTS = 3.3
BUTTONS = ("cw", "ccw", "new", "hold")
_PUSHES = {
    "left": ("x", 0.0),
    "right": ("x", SUPPLY_VOLTS),
    "down": ("y", 0.0),
    "up": ("y", SUPPLY_VOLTS),
}
KEYS = (*_PUSHES, *BUTTONS)


class Controls:
    """Each entry of `stick` (volts) and `buttons` (True is down) is a value, or a function of
    the milliseconds since power-on that is asked at every reading. A pressed key overrides it.
    """

    def __init__(self, has_stick: bool = True) -> None:
        self.has_stick = has_stick  # With no stick, the directions are a d-pad's buttons.
        centre = SUPPLY_VOLTS / 2
        self.stick: dict[str, float | Callable[[float], float]] = {"x": centre, "y": centre}
        self.buttons: dict[str, bool | Callable[[float], bool]] = dict.fromkeys(KEYS, False)
        self._pressed: list[str] = []

    def press(self, key: str) -> None:
        self.release(key)
        self._pressed.append(key)

    def release(self, key: str) -> None:
        if key not in KEYS:
            raise ValueError(f"there is no key {key!r}; the keys are {', '.join(KEYS)}")
        if key in self._pressed:
            self._pressed.remove(key)

    def volts(self, axis: str, now_ms: float) -> float:
        for key in reversed(self._pressed):
            if key in _PUSHES and _PUSHES[key][0] == axis:
                return _PUSHES[key][1]
        source = self.stick[axis]
        return source(now_ms) if callable(source) else source

    def is_down(self, button: str, now_ms: float) -> bool:
        source = self.buttons[button]
        return button in self._pressed or (source(now_ms) if callable(source) else source)

    def contact(self, button: str, start_ms: float, end_ms: float, step_ms: float) -> list[bool]:
        """Whether a button that follows a function was down, at each step over this time."""
        if not callable(self.buttons[button]):
            return []
        steps = int((end_ms - start_ms) / step_ms)
        times_ms = [start_ms + step * step_ms for step in range(steps)] + [end_ms]
        return [self.is_down(button, ms) for ms in times_ms]
