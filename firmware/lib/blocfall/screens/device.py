"""The parts and the saves, which every screen is given."""

from ..core import MODES, RULE_SETS, mode_named, rule_set
from ..drivers.controls import BUTTONS
from ..keys import CCW, CW, NEW
from ..session.setup import Setup, chosen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    from .. import Steps
    from ..boardfile.check import Board
    from ..core import Game, Rules
    from ..drivers.controls import Controls
    from ..faces.game_view import GameView
    from ..faces.page import Canvas, Page
    from ..saves.catalogue import Catalogue
    from ..saves.settings import Settings
    from ..session.link import Link, Port
    from ..sound import Sound

    class Display(Protocol):
        late_us: int  # Set it, and the next flush may be shorter by as much.

        @property
        def canvas(self) -> Canvas: ...

        def start(self) -> None:
            """Show the whole canvas, whatever state the panel was left in. It blocks."""

        def flush(self) -> bool:
            """Send a frame's share of the changes. Returns True if some are left over."""

        def heal(self) -> None:
            """Undo what noise on the wires may have done. What takes long is left to `flush`."""

        def sleep(self) -> None:
            """Go dark, and draw little current. Nothing else is called until `wake`."""

        def wake(self) -> None:
            """Show the picture again, now or within the next few flushes."""

        def dim(self, level: int) -> None:
            """Set the brightness, from 1 to 5. A panel that cannot be dimmed does nothing."""

    class Face(Protocol):
        """A face that offers versus has `versus_view(round, settings)` too."""

        for_play: str  # This module has its play screen, which the title can do without.

        @property
        def rotations(self) -> tuple[int, ...]:
            """The player may choose one of these."""

        def show(self, page: Page) -> Steps:
            """Draw what differs from the last page. Text wraps or is clipped."""

        def offers(self, rules: Rules, mode: Any) -> bool:
            """Whether it can show a game of this rule set, in this mode from `mode_named`."""

        def forget(self) -> None:
            """Have the next page drawn whole."""

        def game_view(self, game: Game, settings: Settings, label: str) -> GameView:
            """Make the play screen, with nothing drawn yet."""


_MUSEUM = RULE_SETS[4:9]  # These copy other machines.
_ICONS = {"CW": "]", "CCW": "[", "NEW": "@"}  # The fonts draw two turning arrows, and play/pause.


class Device:
    """Every screen can be worked with CW and the directions alone.

    `play_key` and `back_key` are the buttons that start a game and go back, on a page that has no
    other use for CCW or CW.
    """

    sound: "Sound"  # There is none until the title is showing.
    link_port: "Callable[[], Port]"  # It opens the cable's UART, on a board that `has_cable`.
    link: "Link | None" = None  # The app keeps it going, whatever the screen is doing.
    practice: Setup | None = None  # This is the last game again, to be practised.
    hidden = ""  # No list shows the item that has this label.

    def __init__(
        self,
        board: "Board",
        display: "Display",
        face: "Face",
        controls: "Controls",
        settings: "Settings",
        catalogue: "Catalogue",
        moment: "Callable[[], int]",
    ) -> None:
        self.board = board
        self.display, self.face, self.controls = display, face, controls
        self.settings, self.store, self.catalogue = settings, settings.store, catalogue
        self.moment = moment  # Each game takes its seed from this fast clock.
        self.has_cable = board.LINK_TX is not None
        # OLEDs and LEDs dim themselves. A backlight needs its pin.
        self.dims = all(
            getattr(board, p[0]) is not None for p in board.display.pins if p[1] == "pwm"
        )
        self.play_key = controls.present & NEW or controls.present & CCW
        self.back_key = controls.present & CCW or CW

        # The `Remote` may replace these three.
        self.label: Callable[[int], str] = self._icon_or_name
        self.next_setup: Callable[[], Setup] = lambda: chosen(settings, self.moment())
        self.make_game: Callable[[Setup], Game] = Setup.game

    def since(self, moment: int) -> int:
        """The microseconds since a moment. The clock wraps."""
        return self.moment() - moment & 0x3FFFFFFF

    def fit_settings(self) -> None:
        """Leave out the rule sets that this display cannot show, and the choices that need them."""
        board, settings, names = self.board, self.settings, self.catalogue.names
        for name in names[:]:
            found = self.catalogue.find(name)
            if found and not self.face.offers(found, mode_named(MODES[0])):
                names.remove(name)
        rules = rule_set(names[0])
        self.modes = [name for name in MODES if self.face.offers(rules, mode_named(name))]
        usual = board.RULES if board.RULES in names else names[0]
        if settings.rule_set(usual).name not in names:
            settings.rules = usual
        if settings.rotation not in self.face.rotations:
            settings.rotation = board.ROTATION
        if not self.has_cable:
            settings.opponent = "bot"
        self.adjust_display()

    def main_rule_sets(self) -> list[str]:
        """All but the museum's, unless those are the only ones that this display can show."""
        names = self.catalogue.names
        return [name for name in names if name not in _MUSEUM] or names[:]

    def _icon_or_name(self, key: int) -> str:
        """A button that the board file does not name is drawn as an icon, if it has one."""
        name = self.board.BUTTON_LABELS.split()[BUTTONS.index(key)] if key in BUTTONS else ""
        return _ICONS.get(name, name)

    def adjust_display(self) -> None:
        """Apply the settings. A game that the display cannot show gives way to one that it can."""
        settings, names = self.settings, self.catalogue.names
        if settings.rules not in names:
            settings.rules = names[0]
        if settings.mode not in self.modes:
            settings.mode = MODES[0]
        self.display.canvas.turn(settings.rotation)
        self.display.dim(settings.brightness)
