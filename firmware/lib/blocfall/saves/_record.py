"""A saved file of named values, each of which falls back to its default alone."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..drivers.storage import Store


class Record:
    """A subclass names its file, and gives each field its default as a class attribute.

    Only what the player has chosen is stored, so the other fields follow their defaults, which
    the board file may replace.
    """

    FILE = ""
    VERSION = 1
    FIELDS: tuple[str, ...] = ()

    def __init__(self, store: "Store", **defaults: object) -> None:
        self._store = store
        self._defaults = defaults
        self.reset()
        for name, value in store.load(self.FILE, self.VERSION).items():
            if name in self.FIELDS and self.allows(name, value):
                self._chosen[name] = value
                setattr(self, name, value)

    def allows(self, name: str, value: object) -> bool:
        raise NotImplementedError

    def reset(self) -> None:
        self._chosen: dict[str, Any] = {}
        for name in self.FIELDS:
            setattr(self, name, self._default(name))

    def save(self) -> bool:
        for name in self.FIELDS:
            if name in self._chosen or getattr(self, name) != self._default(name):
                self._chosen[name] = getattr(self, name)
        return self._store.save(self.FILE, self.VERSION, self._chosen)

    def _default(self, name: str) -> object:
        return self._defaults.get(name, getattr(type(self), name))


def whole(value: object, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high
