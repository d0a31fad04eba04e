"""What the window says of the keys."""

from blocfall_tools.play.keyboard import Keyboard
from blocfall_tools.play.window.shell import Hint
from blocfall_tools.replay.pace import Playback

PAD_NAMES = {
    "cw": "A",
    "ccw": "B",
    "hold": "shoulder",
    "new": "Start",
    "undo": "Select",
}
_LIST = {"up": "Line above", "down": "Line below", "left": "Less", "right": "More", "cw": "Pick"}
_WORDS = {
    "play": {
        "left": "Move left",
        "right": "Move right",
        "down": "Soft drop",
        "up": "Hard drop",
        "cw": "Turn",
        "ccw": "Turn back",
        "hold": "Hold",
        "undo": "Undo",
        "new": "Pause",
        "quit": "Save and quit",
    },
    "pause": _LIST | {"new": "Resume", "restart": "New game", "quit": "Save and quit"},
    "title": {
        "new": "Play",
        "cw": "Menu",
        "left": "Previous rule set",
        "right": "Next rule set",
        "quit": "Quit",
    },
    "demo": {"new": "Play", "ccw": "Back", "quit": "Quit"},
    "initials": {"cw": "Next", "ccw": "Back a letter", "new": "New game", "leave": "Done"},
    "results": {"new": "New game", "cw": "Go on", "quit": "Quit"},
    "menu": _LIST | {"ccw": "Back", "new": "New game", "quit": "Quit"},
}


def for_screen(keyboard: Keyboard, pad: bool) -> list[Hint]:
    """A hint for each key that does something on the present screen."""
    hints = [Hint("", ["A-Z"], "Type your initials")] * (keyboard.kind == "initials")
    for meaning, words in _WORDS[keyboard.kind].items():
        if labels := keyboard.labels(meaning):
            hints.append(Hint(meaning, labels, words, PAD_NAMES.get(meaning, "") * pad))
    return [*hints, Hint("", ["F2"], "Colour or LCD")]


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
