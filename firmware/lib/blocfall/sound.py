"""Plays effects and the tune, one tick at a time. An effect takes the piezo from the tune."""

from micropython import const

from . import open_asset
from .core import events
from .session.round import ATTACK, ATTACKED, NEW_BEST, NEW_LEVEL, UNDONE, WIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .drivers.piezo import Piezo
    from .saves.settings import Settings

_EFFECT_STEP_TICKS = const(2)
_MUSIC_STEP_TICKS = const(12)
_HURRIED_STEP_TICKS = const(8)
_LONG_TICKS = const(600)
_TIED = const(0x80)  # The note goes on into the next step.
_NOTE = const(0x7F)

# There are three octaves. The PWM of an ESP32-S3 or C3 may refuse notes above about 2,400 Hz.
_SCALE = "CDEFGAB"
_HZ = [0] + [hz << octave for octave in range(3) for hz in (262, 294, 330, 349, 392, 440, 494)]
_LOWEST_OCTAVE = const(4)


def _load() -> dict[str, bytes]:
    """Each sound by its name, at one byte a step: a place in _HZ, and _TIED."""
    sounds: dict[str, bytearray] = {}
    with open_asset("tunes") as file:
        for line in file:
            words = line.split()
            if not words or words[0] == "#":
                continue
            steps = sounds.setdefault(words[0], bytearray())
            for word in words[1:]:
                if word == "-":
                    steps.append(steps[-1])
                    steps[-2] |= _TIED
                elif word == ".":
                    steps.append(0)
                else:
                    steps.append(1 + _SCALE.index(word[0]) + 7 * (int(word[1]) - _LOWEST_OCTAVE))
    sounds["all"] = sounds["A"] + sounds["B"] + sounds["C"]
    return {name: bytes(steps) for name, steps in sounds.items()}


_SOUNDS = _load()  # The compiled build has this table written out.
# Of a tick's events, the first that is listed here is heard.
_EFFECTS = (
    (events.FLASHED, "fill"),
    (events.DROPPED, "drop"),
    (events.LOCKED, "lock"),
    (events.HELD | UNDONE, "hold"),
    (events.TURNED, "turn"),
    (events.SHIFTED, "shift"),
)
# Each of these that is cheered is heard in turn, and no effect cuts it short.
_FANFARES = (
    (WIN, "win"),
    (ATTACKED, "receive"),
    (ATTACK, "send"),
    (events.QUAD, "quad"),
    (events.SPIN | events.MINI_SPIN, "spin"),
    (events.BACK_TO_BACK | events.COMBO | events.EMPTY_WELL, "bonus"),
    (NEW_LEVEL, "level"),
    (NEW_BEST, "best"),
)
HEARD = sum(event for event, _ in _EFFECTS)


class Sound:
    def __init__(self, piezo: "Piezo", settings: "Settings") -> None:
        self._piezo = piezo
        self._settings = settings
        self._effect = b""
        self._effect_left = 0  # This many of the effect's steps are left.
        self._cheers = 0  # These are yet to be heard.
        self._cheering = False
        self._music: bytes | None = None
        self._step_ticks = _MUSIC_STEP_TICKS
        self._now = self._next_change = 0  # Both count ticks.
        self._note = 0

    def play(self, name: str, always: bool = False) -> None:
        if (always or self._settings.sound) and not self._cheering:
            self._effect = _SOUNDS[name]
            self._effect_left = len(self._effect)
            self._next_change = 0

    def follow(self, happened: int) -> None:
        """Sound a tick's events. Only those in HEARD matter."""
        if not happened & events.LOCKED:
            happened &= ~events.FLASHED  # Only the first stage of a flash is heard.
        for event, name in _EFFECTS:
            if happened & event:
                self.play(name)
                return

    def cheer(self, cheers: int) -> None:
        if self._settings.sound:
            self._cheers |= cheers
            if not self._cheering:
                self._effect_left = self._next_change = 0

    def start_music(self, ticks: int) -> None:
        """Start the tune, this many ticks into it."""
        tune = self._settings.tune
        if self._settings.music:
            self._music = _SOUNDS[tune]
        self._now, self._next_change, self._step_ticks = ticks, 0, _MUSIC_STEP_TICKS

    def hurry(self, on: bool) -> None:
        """Quicken the music, or let it go back to its own pace."""
        step_ticks = _HURRIED_STEP_TICKS if on else _MUSIC_STEP_TICKS
        if step_ticks != self._step_ticks:
            self._now = self._now // self._step_ticks * step_ticks
            self._step_ticks, self._next_change = step_ticks, 0

    def hush(self) -> None:
        """Stop at once, so that no note hangs through a slow change of screen."""
        self._music, self._cheering = None, False
        self._effect_left = self._note = self._cheers = 0
        self._piezo.tone(0)

    def tick(self) -> None:
        self._now = now = self._now + 1
        if now < self._next_change:
            return
        note, steady, music = 0, _LONG_TICKS, self._music
        if music:
            step, at = (now - 1) // self._step_ticks, (now - 1) % self._step_ticks
            note = music[step % len(music)]
            steady = self._step_ticks - 1 - at
            if not (steady or note & _TIED):
                note = 0  # A short gap tells repeated notes apart.
        if not self._effect_left and (self._cheers or self._cheering):
            self._next_fanfare()
        if self._effect_left:
            note = self._effect[-self._effect_left]
            self._effect_left -= 1
            steady = _EFFECT_STEP_TICKS
        self._next_change = now + steady
        note &= _NOTE
        if note != self._note:
            self._note = note
            self._piezo.tone(_HZ[note])

    def _next_fanfare(self) -> None:
        self._cheering = False
        for cheers, name in _FANFARES:
            if self._cheers & cheers:
                self._cheers &= ~cheers
                self.play(name)
                self._cheering = True
                return
