"""What the player keeps: settings, stick calibration and high scores. Private."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..drivers.storage import Store


class Record:
    """A saved file of named values, each of which falls back to its default alone.

    A subclass names its file, and gives each field its default as a class attribute. Only what
    the player has chosen is stored, so the other fields follow their defaults, which the board
    file may replace.
    """

    FILE = ""
    VERSION = 1
    FIELDS: tuple[str, ...] = ()

    def __init__(self, store: "Store", **defaults: object) -> None:
        self.store = store
        self._defaults = defaults
        self.reset()
        fields = store.load(self.FILE, self.VERSION)
        if self._tidy(fields):
            store.update(self.FILE, self.VERSION, self._tidy)
        for name, value in fields.items():
            setattr(self, name, value)
        self._saved: list[object] | None = self._values()

    def allows(self, name: str, value: object) -> bool:
        raise NotImplementedError

    def reset(self) -> None:
        self._saved = None  # so the next save clears the file
        for name in self.FIELDS:
            setattr(self, name, self._default(name))

    def save(self) -> bool:
        """Write what has changed here, and leave what another program has changed."""
        values = self._values()
        if values != self._saved and not self.store.update(self.FILE, self.VERSION, self._change):
            return False
        self._saved = values
        return True

    def _change(self, fields: "dict[str, Any]") -> bool | str:
        why = self._tidy(fields)
        before = dict(fields)
        if not self._saved:
            fields.clear()
        for index, name in enumerate(self.FIELDS):
            if getattr(self, name) != (self._saved[index] if self._saved else self._default(name)):
                fields[name] = getattr(self, name)
        return why or fields != before

    def _tidy(self, fields: "dict[str, Any]") -> str:
        for name, value in fields.items():
            if name not in self.FIELDS or not self.allows(name, value):
                from ._edited import tidy_record

                return tidy_record(self, fields)
        return ""

    def _values(self) -> list[object]:
        return [getattr(self, name) for name in self.FIELDS]

    def _default(self, name: str) -> object:
        return self._defaults.get(name, getattr(type(self), name))


def whole(value: object, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high
