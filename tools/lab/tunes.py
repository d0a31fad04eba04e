"""Renders each tune and effect to a WAV, through the firmware: `python -m lab.tunes OUT_DIR`."""

import wave
from array import array
from pathlib import Path
from typing import Any

import click

from blocfall_tools.errors import say
from blocfall_tools.sim.virtual import VirtualBoard

TUNES = ("A", "B", "C", "title")
_RATE_HZ = 44_100
_SAMPLES_A_TICK = _RATE_HZ // 60
_AMPLITUDE = 6000


class Player:
    """The firmware's `Sound`, with this in place of the piezo."""

    def __init__(self, board: VirtualBoard) -> None:
        self.hz = 0
        self.module = board.module("blocfall.sound")
        self.settings = board.module("blocfall.saves.settings").Settings(None)
        self.sound: Any = self.module.Sound(self, self.settings)

    def tone(self, hz: int, volume: int = 5) -> None:
        self.hz = hz

    def listen(self, ticks: int) -> list[int]:
        """The pitch in each tick, or 0."""
        tones = []
        for _ in range(ticks):
            self.sound.tick()
            tones.append(self.hz)
        return tones

    def tune(self, name: str) -> list[int]:
        """Once through."""
        self.sound.hush()
        if name == "title":
            list(self.sound.start_title())
        else:
            self.settings.tune = name
            list(self.sound.prepare(0, 0))
            self.sound.start_music()
        return self.listen(self.sound._length * self.sound._usual_ticks)

    def effects(self) -> dict[str, list[int]]:
        """Each by its name, with one tick more than it lasts."""
        heard = {}
        for name in self.module._ENDS:
            self.sound.hush()
            self.sound.play(name)
            heard[name] = self.listen(self.sound._effect_left + 1)
        return heard


def write_wav(path: Path, tones: list[int]) -> None:
    samples, cycles = array("h"), 0.0
    for hz in tones:
        for _ in range(_SAMPLES_A_TICK):
            cycles += hz / _RATE_HZ
            samples.append(hz and (_AMPLITUDE if cycles % 1 < 0.5 else -_AMPLITUDE))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, samples.itemsize, _RATE_HZ, 0, "NONE", ""))
        file.writeframes(samples)


@click.command()
@click.argument("out_dir", type=click.Path(file_okay=False, path_type=Path))
def main(out_dir: Path) -> None:
    """Write each tune and effect as a WAV, and list its length and its range."""
    out_dir.mkdir(parents=True, exist_ok=True)
    with VirtualBoard() as board:
        player = Player(board)
        sounds = {f"tune-{name}": player.tune(name) for name in TUNES} | player.effects()
    for name, tones in sounds.items():
        write_wav(out_dir / f"{name}.wav", tones)
        say(f"{name:10} {len(tones) / 60:6.2f} s  {min(filter(None, tones))} to {max(tones)} Hz")


if __name__ == "__main__":
    main()
