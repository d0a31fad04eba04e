"""Lets several windows or tabs share their saves, so that no game is lost or counted twice.

The web page runs this too, on MicroPython.
"""

import json

from blocfall.session.setup import SUSPENDED, SUSPENDED_VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from blocfall.remote import Remote
    from blocfall.saves.store import Fields, Store

_SLOTS = [SUSPENDED] + [f"{SUSPENDED}-{number}" for number in range(2, 10)]
_LOOK_FRAMES = 30


class Slots:
    """Makes a store write over, or remove, only the suspended game that it last read or wrote.

    If another program's game is in that file, this one's goes in a file of its own.
    """

    def __init__(self, store: "Store") -> None:
        self._store = store
        self._slot = SUSPENDED
        self._mine: object = None  # The slot held this, when it was last read or written here.
        self._path, self._load = store.path, store.load
        self._save, self._remove, self._set_aside = store.save, store.remove, store.set_aside
        for method in ("path", "load", "save", "remove", "set_aside"):
            setattr(store, method, getattr(self, method))

    def path(self, name: str) -> str:
        return self._path(self._slot if name == SUSPENDED else name)

    def load(self, name: str, version: int) -> "Fields":
        if name == SUSPENDED:
            if not self._store.has(SUSPENDED):
                self._slot = (self._in_use() or _SLOTS[:1])[-1]
            self._mine = self._content()
        return self._load(name, version)

    def save(self, name: str, version: int, fields: "Fields") -> bool:
        if name != SUSPENDED:
            return self._save(name, version, fields)
        if not self._holds_mine():
            used = self._in_use()
            self._slot = next((slot for slot in _SLOTS if slot not in used), _SLOTS[-1])
        is_saved = self._save(name, version, fields)
        self._mine = self._content()
        return is_saved

    def remove(self, name: str) -> bool:
        if name == SUSPENDED:
            is_mine, self._mine = self._holds_mine(), None
            if not is_mine:
                return True
        return self._remove(name)

    def set_aside(self, name: str, why: str) -> None:
        if name == SUSPENDED:
            self.let_go()
        self._set_aside(name, why)

    def let_go(self) -> None:
        """Leave the game in its file, to wait."""
        self._mine = None

    def is_taken(self) -> bool:
        """Whether another program has played on in this one's game, or has ended it."""
        return self._mine is not None and not self._holds_mine()

    def has_one_waiting(self) -> bool:
        return self._mine is None and bool(self._in_use())

    def _holds_mine(self) -> bool:
        return self._mine is not None and self._mine == self._content()

    def _in_use(self) -> list[str]:
        mine, self._slot = self._slot, SUSPENDED
        used = [slot for slot in _SLOTS if self._store.has(slot)]
        self._slot = mine
        return used

    def _content(self) -> object:
        """It is the same for the same game, whichever program wrote it."""
        fields = self._load(SUSPENDED, SUSPENDED_VERSION)
        try:
            return json.loads(fields["state"])
        except (KeyError, TypeError, ValueError):
            return None


class Follower:
    """Keeps a handheld up to date with what the others save."""

    def __init__(self, remote: "Remote") -> None:
        self._remote, self.slots = remote, Slots(remote.device.store)
        self._settings = self._saved_settings()
        self._wait = 0

    def before_frame(self, has_keys: bool) -> None:
        """It looks now and then, and always before a key has any effect outside play."""
        self._wait -= 1
        if self._wait < 0 or (has_keys and self._remote.kind() != "play"):
            self._catch_up()

    def suspend(self) -> str:
        """As `Remote.suspend`, but a game that has gone on elsewhere is not put back."""
        self._remote.settle()
        self._catch_up()
        return self._remote.suspend()

    def _catch_up(self) -> None:
        remote, slots = self._remote, self.slots
        if remote.app.working:
            return
        self._wait = _LOOK_FRAMES
        if slots.is_taken():
            slots.let_go()
            if not remote.open_suspended():
                remote.go_home()
        elif remote.kind() in ("title", "demo") and slots.has_one_waiting():
            remote.open_suspended()
        elif not remote.app.screen.live and (now := self._saved_settings()) != self._settings:
            self._settings = now
            remote.reload_settings()

    def _saved_settings(self) -> "Fields":
        settings = self._remote.device.settings
        return settings.store.load(settings.FILE, settings.VERSION)
