"""What the player means by the keys that are down."""

from ...keys import CCW, CW, FIRM, HOLD, NEW, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core import Rules
    from ...saves.settings import Settings

_TURNS = CW | CCW


class Intent:
    def __init__(self, rules: "Rules", settings: "Settings") -> None:
        self._swap_turns = settings.swap_turns
        self._has_hold = rules.hold != "none"
        self._up_drops = rules.up == "drop"
        self._may_drop = settings.hard_drop
        self._ignored = 0

    def ignore(self, keys: int) -> None:
        """These keys were pressed for something else, and count again when next pressed."""
        self._ignored = keys

    def keys(self, keys: int, pressed: int) -> int:
        """The mask for `Game.tick`, until the keys next change."""
        self._ignored &= ~pressed
        hold = 0
        if self._has_hold and pressed & _TURNS and keys & _TURNS == _TURNS:
            self._ignored |= pressed & _TURNS
            hold = HOLD
        if self._up_drops and not (self._may_drop and keys & FIRM):
            keys &= ~UP
        keys &= ~(self._ignored | NEW | FIRM)
        if self._swap_turns:
            keys = keys & ~_TURNS | (CCW if keys & CW else 0) | (CW if keys & CCW else 0)
        return keys | hold
