"""What the window says of the keys."""

from typing import TYPE_CHECKING

from blocfall_tools.play import key_words
from blocfall_tools.play.keyboard import Keyboard
from blocfall_tools.play.window.shell import Hint
from blocfall_tools.replay.pace import Playback

if TYPE_CHECKING:  # Each board loads the firmware for itself.
    from blocfall.remote import Remote

PAD_NAMES = {
    "cw": "A",
    "ccw": "B",
    "hold": "shoulder",
    "new": "Start",
    "undo": "Select",
}


def for_screen(keyboard: Keyboard, remote: "Remote", pad: bool) -> list[Hint]:
    """A hint for each key that does something on the present screen."""
    return [
        Hint(meaning, labels, words, PAD_NAMES.get(meaning, "") * pad)
        for meaning, labels, words in key_words.legend(keyboard, remote)
    ]


def for_replay(playback: Playback, ended: bool) -> list[Hint]:
    if ended:
        return [Hint("", ["Esc"], "Quit: the replay has ended")]
    return [
        Hint("", ["Space"], "Play" if playback.paused else "Pause"),
        Hint("", ["Right"], "Step a frame"),
        Hint("", ["Up"], f"Faster (now {playback.speed})"),
        Hint("", ["Down"], "Slower"),
        Hint("", ["Esc"], "Quit"),
    ]
