"""Works the handheld's d-pad and buttons from a keyboard and gamepads, as each screen needs.

It knows no window: it is told of keys by name, and presses the buttons of a virtual board.
The web page runs it too, on MicroPython.
"""

from blocfall.core.events import ENTERED, LOCKED
from blocfall.keys import BUTTONS
from blocfall_tools.config.keymap import Keymap, actions_in, initial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from blocfall_tools.sim.virtual import VirtualBoard

PAD = "pad:"  # and then a button of the handheld, or "undo"

_BUTTON_NAMES = {BUTTONS[at]: name for at, name in enumerate(("cw", "ccw", "new", "hold"))}
_STEERING = {"left": "left", "right": "right", "soft_drop": "down"}
_ARROWS = {way: way for way in ("left", "right", "down", "up")}
_KEYS = list(_ARROWS) + list(_BUTTON_NAMES.values())
_PICK_AND_BACK = {"enter": "cw", "escape": "ccw", "backspace": "ccw"}
_TURNS = {"turn": "cw", "turn_back": "ccw", "hold": "hold"}

_KINDS = {
    "Play": "play",
    "DrillPlay": "play",
    "Pause": "pause",
    "Title": "title",
    "Watch": "demo",
    "GameOver": "results",
    "Initials": "initials",
}
# For each kind of screen: what some keys always mean there, and what the player's own actions
# mean. A meaning is a button, or one of undo, restart, leave and quit. The first is the one shown.
_MEANINGS: dict[str, tuple[dict[str, str], dict[str, str]]] = {
    "play": (
        {},
        _STEERING | _TURNS | {"hard_drop": "up", "pause": "new", "new_game": "new", "undo": "undo"},
    ),
    "pause": (
        _ARROWS | _PICK_AND_BACK,
        _STEERING | _TURNS | {"pause": "new", "new_game": "restart"},
    ),
    "title": (
        _ARROWS | {"enter": "new", "escape": "quit", "m": "cw"},
        _STEERING | _TURNS | {"new_game": "new", "hard_drop": "new"},
    ),
    "demo": (_ARROWS | _PICK_AND_BACK | {"enter": "new"}, _TURNS | {"hard_drop": "new"}),
    "initials": (_ARROWS | _PICK_AND_BACK | {"escape": "leave", "tab": "new"}, {}),
    "results": (_PICK_AND_BACK, _TURNS | {"new_game": "new"}),
    "menu": (_ARROWS | _PICK_AND_BACK, _STEERING | _TURNS | {"new_game": "new"}),
}
_PAUSE = "the focus is lost"  # in the queue, in place of a key


class Keyboard:
    """Tell it of each key, once it is connected to a board, and call `frame` sixty times a second.

    Keys wait in a queue, and each gets its meaning from the screen that will read it. So the
    firmware sees every tap, in order, and an Up that was meant for a menu never drops a piece.
    """

    def __init__(self, keymap: Keymap) -> None:
        self.keymap = keymap
        self.quit = False  # the player has asked to
        self._queue: list[tuple[str, bool, str]] = []
        self._held: dict[str, str] = {}  # the button that each key is holding down

    def connect(self, board: "VirtualBoard") -> None:
        self._board, self._app, self._screen = board, board.app, None
        self._answers = board.module("blocfall.screens")
        self._app.device.labels = _Labels(self)

    @property
    def kind(self) -> str:
        each = type(self._app.screen)
        while each.__name__ not in _KINDS and each is not object:
            each = each.__bases__[0]
        return _KINDS.get(each.__name__, "menu")

    def meanings(self) -> dict[str, str]:
        """Of each key that has one on the present screen."""
        kind = self.kind
        fixed, by_action = _MEANINGS[kind]
        if kind != "initials":
            by_action = by_action | {"quit": "quit"}
        game = getattr(self._app.screen, "game", None) if kind == "play" else None
        wanted = actions_in(game) if game else by_action
        return fixed | {
            key: meaning
            for action, meaning in by_action.items()
            for key in self.keymap.keys[action]
            if action in wanted and key not in fixed
        }

    def labels(self, meaning: str) -> list[str]:
        return [self.keymap.label(key) for key, its in self.meanings().items() if its == meaning]

    def press(self, key: str, text: str = "") -> None:
        """`text` is what the key types."""
        self._queue.append((key, True, text))

    def release(self, key: str) -> None:
        self._queue.append((key, False, ""))

    def pause(self) -> None:
        """Let go of everything, and pause any game that is in play."""
        self.press(_PAUSE)
        self.release(_PAUSE)

    def frame(self) -> set[str]:
        """Run the board for a frame. Returns the buttons that were down."""
        if not self._app.working:
            before = set(self._held.values())
            if self._app.screen is not self._screen:
                self._screen = self._app.screen
                self._held = {k: b for k, b in self._held.items() if b in _STEERING.values()}
            while self._queue and self._take(before):
                pass
        down = set(self._held.values())
        for button in _KEYS:
            (self._board.press if button in down else self._board.release)(button)
        self._board.frames(1)
        return down

    def _take(self, before: set[str]) -> bool:
        """Act on the oldest key, unless it must wait. True if the next may share its frame."""
        key, down, text = self._queue[0]
        held, playing = self._held, self.kind == "play"
        if not down:
            if key in held and held[key] not in before:  # the firmware has yet to see the press
                return False
            self._queue.pop(0)
            held.pop(key, None)
            return True
        meaning = self.meanings().get(key, "")
        if key == _PAUSE:
            held.clear()
            meaning = "new" if playing else ""
        elif key.startswith(PAD):
            meaning = key[len(PAD) :]
        if meaning in held.values() and meaning not in _STEERING.values():
            if meaning in before:  # X, while Up is still down, is a second turn
                self._held = {k: b for k, b in held.items() if b != meaning}
            return False
        if meaning in before and meaning not in held.values():
            return False  # the firmware has yet to see the release
        self._queue.pop(0)
        if meaning in _KEYS:
            held[key] = meaning
        else:
            self._command(meaning, key, text)
        return playing and meaning not in ("new", "up", "undo")

    def _command(self, meaning: str, key: str, text: str) -> None:
        """Do what the handheld has no button for."""
        app, screen = self._app, self._app.screen
        if meaning == "quit":
            self.quit = True
        elif meaning == "restart":
            app.follow(screen.give_up(screen.next_game()))
        elif meaning == "leave":
            app.follow(self._answers.BACK)
        elif meaning == "undo" and self.kind == "play" and screen.game.undo():
            screen.view.update(LOCKED | ENTERED)
        elif self.kind == "initials" and (letter := initial(key, text)):
            screen.letters[screen.at] = letter
            screen.at = min(screen.at + 1, len(screen.letters) - 1)
            app.follow(self._answers.REDRAW)


class _Labels:
    """The firmware's names for its buttons: here the keys, which differ from screen to screen."""

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard

    def __getitem__(self, button: int) -> str:
        name = _BUTTON_NAMES[button]
        return (self._keyboard.labels(name) or [name.upper()])[0]

    def get(self, button: int, default: "Any" = None) -> "Any":
        return self[button] if button in _BUTTON_NAMES else default
