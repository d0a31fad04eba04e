"""Works the handheld's d-pad and buttons from a keyboard and gamepads, as each screen needs.

It knows no window: it is told of keys by name, and presses the buttons of a virtual board.
The web page runs it too, on MicroPython.
"""

from blocfall.faces.page import INITIALS
from blocfall.keys import CCW, CW, HOLD, NEW, RESTART, UP
from blocfall_tools.config.keymap import Keymap, actions_in, initial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from blocfall.faces.page import Page
    from blocfall.remote import Remote
    from blocfall_tools.sim.virtual import VirtualBoard

PAD = "pad:"  # A button of the handheld follows this, or "undo".

BUTTON_NAMES = {CW: "cw", CCW: "ccw", NEW: "new", HOLD: "hold"}
_STEERING = {"left": "left", "right": "right", "soft_drop": "down"}
_ARROWS = {way: way for way in ("left", "right", "down", "up")}
_KEYS = list(_ARROWS) + list(BUTTON_NAMES.values())
_PICK_AND_BACK = {"enter": "cw", "escape": "ccw", "backspace": "ccw"}
_TYPING = _ARROWS | {"enter": "cw", "backspace": "erase"}
_TURNS = {"turn": "cw", "turn_back": "ccw", "hold": "hold"}

# For each kind of screen: what some keys always mean there, and what the player's own actions
# mean. A meaning is a button, or one of undo, restart, erase, leave and quit. The first is shown.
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
    "initials": (_TYPING | {"escape": "leave", "tab": "new"}, {}),
    "seed": (_TYPING | {"escape": "ccw"}, _STEERING | _TURNS | {"new_game": "new"}),
    "results": (_ARROWS | _PICK_AND_BACK, _STEERING | _TURNS | {"new_game": "new"}),
    "menu": (_ARROWS | _PICK_AND_BACK, _STEERING | _TURNS | {"new_game": "new"}),
}
_PAUSE = "the focus is lost"  # This goes in the queue, in place of a key.


class Keyboard:
    """Tell it of each key, once it is connected to a board, and call `frame` sixty times a second.

    Keys wait in a queue, and each gets its meaning from the screen that will read it. So the
    firmware sees every tap, in order, and an Up that was meant for a menu never drops a piece.
    """

    def __init__(self, keymap: Keymap) -> None:
        self.keymap = keymap
        self.quit = False  # The player has asked to quit.
        self.by_pad = False  # The latest press was not a key's.
        self._queue: list[tuple[str, bool, str]] = []
        self._held: dict[str, str] = {}  # Each key is holding this button down.

    def connect(self, board: "VirtualBoard") -> None:
        self._board, self._screen = board, object()
        self._remote: Remote = board.remote
        self._remote.name_buttons(self._button_label)
        self._remote.watch_pages(self._offer_typing)

    @property
    def has_keys_waiting(self) -> bool:
        return bool(self._queue)

    @property
    def kind(self) -> str:
        kind = self._remote.kind()
        return kind if kind in _MEANINGS else "menu"

    def meanings(self, kind: str = "") -> dict[str, str]:
        """What each key means on the present screen, or on another kind."""
        kind = kind or self.kind
        fixed, by_action = _MEANINGS[kind]
        if kind != "initials":
            by_action = by_action | {"quit": "quit"}
        if self._remote.kind() == "how":  # That page names the key that pauses, so it must work.
            by_action = by_action | {"pause": "new"}
        game = self._remote.game() if kind == "play" else None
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
        self.by_pad = key.startswith(PAD)
        self._queue.append((key, True, text))

    def release(self, key: str) -> None:
        self._queue.append((key, False, ""))

    def pause(self) -> None:
        """Let go of everything, and pause any game that is in play."""
        self._queue.append((_PAUSE, True, ""))
        self.release(_PAUSE)

    def frame(self) -> set[str]:
        """Run the board for a frame. Returns the buttons that were down."""
        if not self._remote.app.working:
            before = set(self._held.values())
            if self._remote.app.screen is not self._screen:
                self._screen = self._remote.app.screen
                self._held = {k: b for k, b in self._held.items() if b in _STEERING.values()}
            while self._queue and self._take(before):
                pass
        down = set(self._held.values())
        for button in _KEYS:
            (self._board.press if button in down else self._board.release)(button)
        self._board.frames(1)
        return down

    def _take(self, before: set[str]) -> bool:
        """Act on the oldest key, if it need not wait. Returns True if the next may follow."""
        key, down, text = self._queue[0]
        held, playing = self._held, self.kind == "play"
        if not down:
            if key in held and held[key] not in before:  # The firmware has yet to see the press.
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
            if meaning in before:  # X, while Up is still down, is a second turn.
                self._held = {k: b for k, b in held.items() if b != meaning}
            return False
        if meaning in before and meaning not in held.values():
            return False  # The firmware has yet to see the release.
        self._queue.pop(0)
        if meaning in _KEYS:
            held[key] = meaning
        else:
            self._command(meaning, key, text)
        return playing and meaning not in ("new", "up", "undo")

    def _command(self, meaning: str, key: str, text: str) -> None:
        """Do what the handheld has no button for."""
        remote = self._remote
        if meaning == "quit":
            self.quit = True
        elif meaning == "restart":
            remote.start()
        elif meaning == "leave":
            remote.go_back()
        elif meaning == "undo":
            remote.undo()
        elif meaning == "erase":
            remote.erase_letter()
        elif letter := initial(key, text):
            remote.type_letter(letter)

    def _offer_typing(self, page: "Page") -> None:
        if page.style == INITIALS and not self.by_pad:
            page.note = "Type, or use up and down"

    def labels_for_hint(self, button: int) -> list[str]:
        """The keys that the firmware may name for a button, which differ from screen to screen."""
        meaning = (BUTTON_NAMES | {RESTART: "restart", UP: "up"})[button]
        if self._remote.kind() != "how":
            return self.labels(meaning)
        # That page tells of play. A key that it names must work on the page too, but for the drop.
        in_play, here = self.meanings("play"), self.meanings()
        keys = [key for key in in_play if in_play[key] == meaning]
        return [self.keymap.label(k) for k in keys if button == UP or here.get(k) == meaning]

    def _button_label(self, button: int) -> str:
        return (self.labels_for_hint(button) or [BUTTON_NAMES.get(button, "").upper()])[0]
