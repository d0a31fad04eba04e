"""What each key of a computer does, in every front end. It knows no window and no terminal.

A key is named for its place: "z" is where a US keyboard has Z, whatever the layout types there.
The web page runs this too, on MicroPython.
"""

from blocfall.core import Game, mode_named
from blocfall.saves.settings import INITIALS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

DEFAULTS: dict[str, tuple[str, ...]] = {
    "left": ("left",),
    "right": ("right",),
    "soft_drop": ("down",),
    "hard_drop": ("space",),
    "turn": ("up", "x"),
    "turn_back": ("z",),
    "hold": ("c", "shift"),
    "undo": ("u", "backspace"),
    "pause": ("p", "escape", "enter"),
    "new_game": ("n",),
    "quit": ("q",),
}

# By USB usage number, which SDL calls a scancode.
PLACES = {
    usage: name
    for first, names in (
        (4, "abcdefghijklmnopqrstuvwxyz1234567890"),
        (40, ["enter", "escape", "backspace", "tab", "space", "minus", "equals"]),
        (47, ["left_bracket", "right_bracket", "backslash"]),
        (51, ["semicolon", "apostrophe", "grave", "comma", "period", "slash"]),
        (73, ["insert", "home", "page_up", "delete", "end", "page_down"]),
        (79, ["right", "left", "down", "up"]),
        (88, ["enter"]),
        (89, [f"keypad_{digit}" for digit in "1234567890"]),
        (224, ["ctrl", "shift", "alt"]),
        (228, ["ctrl", "shift", "alt"]),
    )
    for usage, name in enumerate(names, first)
}
SYMBOLS = {  # what a US keyboard types in these places
    "minus": "-",
    "equals": "=",
    "left_bracket": "[",
    "right_bracket": "]",
    "backslash": "\\",
    "semicolon": ";",
    "apostrophe": "'",
    "grave": "`",
    "comma": ",",
    "period": ".",
    "slash": "/",
}
_SHORT_NAMES = {"escape": "Esc", "backspace": "Bksp", "page_up": "PgUp", "page_down": "PgDn"}


def actions_in(game: Game) -> list[str]:
    """The actions that do something in this game."""
    has = {
        "hard_drop": game.state.up_drops,
        "hold": game.rules.hold != "none",
        "undo": mode_named(game.mode).can_undo,
    }
    return [action for action in DEFAULTS if has.get(action, True)]


def initial(key: str, text: str) -> str:
    """What the key types, if that can be an initial; or else the letter of its place, if any."""
    return next((each for each in (text.upper(), key.upper()) if each in list(INITIALS)), "")


class Keymap:
    """`chosen` gives some actions their keys. The others keep such defaults as are still free."""

    def __init__(self, chosen: "Mapping[str, Sequence[str]] | None" = None) -> None:
        chosen = chosen or {}
        taken = {key for keys in chosen.values() for key in keys}
        self.keys = {
            action: list(chosen.get(action, [key for key in usual if key not in taken]))
            for action, usual in DEFAULTS.items()
        }
        self.actions = {key: action for action, keys in self.keys.items() for key in keys}
        self.engraved: dict[str, str] = {}  # what the layout has in each place, where that is known

    def label(self, key: str) -> str:
        """A short name by which the player can find this key."""
        if key in self.engraved:
            return self.engraved[key].upper()
        usual = (key[:1].upper() + key[1:]).replace("Keypad_", "Num")
        return SYMBOLS.get(key) or _SHORT_NAMES.get(key, usual)
