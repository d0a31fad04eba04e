"""What the shell asks of every screen."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .shell import Shell


class Scene:
    in_game = False  # holding NEW starts a new game

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    def enter(self) -> None:
        """Draw all of the screen."""

    def update(self, keys: int, pressed: int) -> None:
        """One frame. `pressed` is those of `keys` that were not held in the last."""
