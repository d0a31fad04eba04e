"""Plays effects and the tune, one tick at a time. An effect takes the piezo from the tune."""

from micropython import const

from . import open_asset
from .core import events
from .session.round import ATTACK, ATTACKED, NEW_BEST, NEW_LEVEL, UNDONE, WIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Protocol

    from . import Steps
    from .saves.settings import Settings

    class Piezo(Protocol):
        def tone(self, hz: int, volume: int = 5) -> None: ...


# A sound has one byte a step: 0 for a rest, or else the semitones above C0, and _TIED.
_TIED = const(0x80)  # The note goes on into the next step.
_NOTE = const(0x7F)
_TOP_OCTAVE = const(7)
_TOP_HZ = (2093, 2217, 2349, 2489, 2637, 2794, 2960, 3136, 3322, 3520, 3729, 3951)
_EFFECT_STEP_TICKS = const(2)
_MOST_RAISED = const(10)  # A combo raises a clear by no more semitones than this.
_MOST_STEPS = const(384)
_TITLE = const(3)  # The file has this tune after A, B and C.


def _add_note(steps: bytearray, word: str) -> None:
    """One note or rest, such as "F#5:3". Cutting the word up would make much garbage."""
    note, colon = 0, word.find(":")
    if word[0] != ".":
        octave = int(word[colon - 1 if colon > 0 else -1])
        note = 12 * octave + "C D EF G A B".index(word[0]) + ("#" in word) - ("b" in word)
    for _ in range(1, int(word[colon + 1 :]) if colon > 0 else 1):
        steps.append(note | _TIED)
    steps.append(note)


def _phrases(file: "Any") -> "Iterator[tuple[str, bytearray]]":
    """The name and the steps of each line, up to a blank one. It yields at each bar line too."""
    known: dict[str, bytearray] = {}
    while words := file.readline().split():
        name, steps = words.pop(0), bytearray()
        if name != "#":
            for word in words:
                if word == "|":
                    yield name, steps
                elif word in known:
                    steps += known[word]
                else:
                    _add_note(steps, word)
            known[name] = steps
            yield name, steps


def _read_effects() -> tuple[bytes, dict[str, int]]:
    """All in one, to save heap: each effect's steps and then their number, and where that is."""
    effects, ends = b"", {}
    with open_asset("tunes") as file:
        for name, steps in _phrases(file):
            effects += bytes(steps) + bytes([len(steps)])
            ends[name] = len(effects) - 1
    return effects, ends


def _find_tunes() -> tuple[int, ...]:
    """Where each tune begins in the file."""
    starts, at = [], 0
    with open_asset("tunes") as file:
        while line := file.readline():
            if line.startswith("tune "):
                starts.append(at)
            at = file.tell()
    return tuple(starts)


# The compiled build has these three tables written out.
_SOUNDS = _read_effects()[0]
_ENDS = _read_effects()[1]
_STARTS = _find_tunes()
# Of a tick's events, the first that is listed here is heard.
_EFFECTS = (
    (events.FLASHED, "fill"),
    (events.DROPPED, "drop"),
    (events.LOCKED, "lock"),
    (events.HELD | UNDONE, "hold"),
    (events.TURNED, "turn"),
    (events.SHIFTED, "shift"),
)
_CLEARS = ("single", "double", "triple", "quad")
# Each of these that is cheered is heard in turn, and only a clear cuts it short.
_FANFARES = (
    (WIN, "win"),
    (ATTACKED, "receive"),
    (ATTACK, "send"),
    (events.SPIN | events.MINI_SPIN, "spin"),
    (events.BACK_TO_BACK | events.EMPTY_WELL, "bonus"),
    (NEW_LEVEL, "level"),
    (NEW_BEST, "best"),
)
HEARD = sum(event for event, _ in _EFFECTS)


class Sound:
    def __init__(self, piezo: "Piezo", settings: "Settings") -> None:
        self._piezo = piezo
        self._settings = settings
        self._effect_end = 0
        self._effect_left = 0  # This many of the effect's ticks are left.
        self._raised = 0  # The effect is this many semitones higher than it is written.
        self._cheers = 0  # These are yet to be heard.
        self._cheering = False
        self._music = bytearray(_MOST_STEPS)  # Every tune uses it, so the heap stays in one piece.
        self._tune = -1  # This one has been read.
        self._prepared = False
        self._length = self._step = 0
        self._usual_ticks = self._step_ticks = 0
        self._step_left = 0  # This many of the step's ticks are left, or 0 if no tune is playing.
        self._note = 0

    def play(self, name: str, always: bool = False) -> None:
        if (always or self._settings.sound) and not self._cheering:
            self._effect_end, self._raised = _ENDS[name], 0
            self._effect_left = _EFFECT_STEP_TICKS * _SOUNDS[self._effect_end]

    def follow(self, happened: int) -> None:
        """Sound a tick's events. Only those in HEARD matter."""
        if not happened & events.LOCKED:
            happened &= ~events.FLASHED  # Only the first stage of a flash is heard.
        if self._step_left:
            happened &= ~events.SHIFTED  # It is so common that it would drown the tune.
        for event, name in _EFFECTS:
            if happened & event:
                self.play(name)
                if self._step_left and not (self._cheering or event == events.FLASHED):
                    self._effect_left = min(self._effect_left, 1)  # The tune spares it one tick.
                return

    def clear(self, lines: int, combo: int) -> None:
        """Sound a clear at once, and a semitone higher for each one before it in the combo."""
        self._cheering = False
        self.play(_CLEARS[min(lines, 4) - 1])
        self._cheering, self._raised = True, min(combo and combo - 1, _MOST_RAISED)

    def cheer(self, cheers: int) -> None:
        if self._settings.sound:
            self._cheers |= cheers
            if not self._cheering:
                self._effect_left = 0

    def prepare(self, seed: int, ticks: int) -> "Steps":
        """Read the tune for a game that is this many ticks old. For "all", the seed chooses it."""
        self._prepared = self._settings.music
        if self._prepared:
            tune = "ABC".find(self._settings.tune)
            if tune < 0:
                tune = seed % 3
            if tune != self._tune:
                yield from self._read(tune)
            elif ticks:
                return  # After a pause, the tune goes on from the step at which it stopped.
            self._step = ticks // self._usual_ticks % self._length

    def start_music(self) -> None:
        """Start the tune that has been prepared since the last hush, if there is one."""
        if self._prepared:
            self._step_ticks = self._usual_ticks
            self._step_left = self._step_ticks + 1

    def start_title(self) -> "Steps":
        """Play the title's tune once through."""
        if self._settings.music:
            yield from self._read(_TITLE)
            self._step, self._prepared = 0, True
            self.start_music()

    def hurry(self, on: bool) -> None:
        """Quicken the music by about a half, or let it go back to its own pace."""
        self._step_ticks = self._usual_ticks - (self._usual_ticks // 3 if on else 0)

    def rest(self) -> None:
        """Be silent until the next tick, so that no note hangs through a slow step."""
        self._note = 0
        self._piezo.tone(0)

    def hush(self) -> None:
        """Stop the tune and every effect at once."""
        self._cheering = self._prepared = False
        self._step_left = self._effect_left = self._cheers = 0
        self.rest()

    def tick(self) -> None:
        note, left = 0, self._step_left
        if left == 1:
            self._step = (self._step + 1) % self._length
            left = self._step_ticks + 1 if self._step or self._tune != _TITLE else 0
            self._step_left = left
        if left:
            self._step_left = left = left - 1
            note = self._music[self._step]
            if left == 1 and not note & _TIED:
                note = 0  # A short gap tells repeated notes apart.
        if not self._effect_left and (self._cheers or self._cheering):
            self._next_fanfare()
        if self._effect_left:
            note = _SOUNDS[self._effect_end + -self._effect_left // _EFFECT_STEP_TICKS] & _NOTE
            note = note and note + self._raised
            self._effect_left -= 1
        note &= _NOTE
        if note != self._note:
            self._note = note
            hz = note and _TOP_HZ[note % 12] >> _TOP_OCTAVE - note // 12
            self._piezo.tone(hz, self._settings.volume)

    def _read(self, tune: int) -> "Steps":
        with open_asset("tunes") as file:
            file.seek(_STARTS[tune])
            ticks = int(file.readline().split()[2])
            for _, steps in _phrases(file):  # noqa: B007 (The last line is the one to play.)
                yield False
        self._music[: len(steps)] = steps
        self._tune, self._length, self._usual_ticks = tune, len(steps), ticks

    def _next_fanfare(self) -> None:
        self._cheering = False
        for cheers, name in _FANFARES:
            if self._cheers & cheers:
                self._cheers &= ~cheers
                self.play(name)
                self._cheering = True
                return
        self._cheers = 0  # The rest have no fanfare.
