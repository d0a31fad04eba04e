"""Sounds the virtual piezo."""

import os
from array import array
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

_RATE_HZ = 44_100
_BUFFER_SAMPLES = 512
_AMPLITUDE = 1800  # This is far below the maximum, 32767, because a square wave is harsh.
_LOOP_SECONDS = 0.05
_STDERR = 2


class Speaker:
    """Plays one square wave at a time; with no audio device, nothing."""

    def __init__(self) -> None:
        self._tone = 0, 0.0
        self._sounds: dict[int, pygame.mixer.Sound] = {}
        try:
            with _quiet_stderr():
                pygame.mixer.init(_RATE_HZ, -16, 1, _BUFFER_SAMPLES, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            self._channel = None
        else:
            self._channel = pygame.mixer.Channel(0)

    def sound(self, hz: int, level: float) -> None:
        """Keep up this tone until the next, at a level from 0 to 1. 0 Hz is silence."""
        if self._channel is None or (hz, level) == self._tone:
            return
        self._tone = hz, level
        if not hz:
            self._channel.stop()
            return
        if hz not in self._sounds:
            self._sounds[hz] = pygame.mixer.Sound(buffer=square_wave(hz))
        self._sounds[hz].set_volume(level)
        self._channel.play(self._sounds[hz], loops=-1)


def square_wave(hz: int) -> "array[int]":
    """A whole number of cycles, so that it loops without a click."""
    cycles = max(1, round(hz * _LOOP_SECONDS))
    samples = round(cycles * _RATE_HZ / hz)
    halves = (2 * cycles * n // samples for n in range(samples))
    return array("h", (-_AMPLITUDE if half % 2 else _AMPLITUDE for half in halves))


@contextmanager
def _quiet_stderr() -> Iterator[None]:
    """ALSA, finding no sound card, writes a screenful straight to the descriptor."""
    saved = os.dup(_STDERR)
    try:
        with open(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), _STDERR)
        yield
    finally:
        os.dup2(saved, _STDERR)
        os.close(saved)
