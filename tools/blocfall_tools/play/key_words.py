"""What the keys and buttons do on the present screen, in words. The web page runs this too."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from blocfall.remote import Remote
    from blocfall_tools.play.keyboard import Keyboard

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
    "initials": {"cw": "Next", "ccw": "Back", "erase": "Erase", "new": "New game", "leave": "Done"},
    "seed": {"cw": "Next", "ccw": "Back", "erase": "Erase", "new": "Play", "quit": "Quit"},
    "results": {"new": "New game", "cw": "Go on", "quit": "Quit"},
    "menu": _LIST | {"ccw": "Back", "new": "New game", "quit": "Quit"},
}
_TYPED = {"initials": ("A-Z", "Type your initials"), "seed": ("0-9", "Type the seed")}
# MicroPython's dictionaries have no order of their own.
_ORDER = "left right down up cw ccw hold undo erase new restart leave quit"


def words(keyboard: "Keyboard", remote: "Remote") -> dict[str, str]:
    """For each meaning of the `Keyboard` that has an effect, what that is."""
    said, game, settings = dict(_WORDS[keyboard.kind]), remote.game(), remote.device.settings
    if game and keyboard.kind == "play":
        rules = game.rules
        if not (game.state.up_drops and settings.hard_drop):
            said["up"] = "Turn" if rules.up == "turn" else ""
        if rules.one_way:
            said["ccw"] = said["cw"]
        elif settings.swap_turns:
            said["cw"], said["ccw"] = said["ccw"], said["cw"]
        said["hold"] = {"none": "", "discard": "Skip"}.get(rules.hold, "Hold")
    return {meaning: does for meaning, does in said.items() if does}


def legend(keyboard: "Keyboard", remote: "Remote") -> list[tuple[str, list[str], str]]:
    """The meaning, the keys' labels and the words, for all that a key can do."""
    said, typed = words(keyboard, remote), _TYPED.get(keyboard.kind)
    lines = [("", [typed[0]], typed[1])] if typed else []
    for meaning in _ORDER.split():
        if meaning in said and (labels := keyboard.labels(meaning)):
            lines.append((meaning, labels, said[meaning]))
    return lines + [("", ["F2"], "Colour or LCD")]  # noqa: RUF005  # MicroPython has no [*lines].
