"""Two handhelds on a cable, which run in step."""

from contextlib import ExitStack

from blocfall_tools.sim.virtual.cable import Cable
from support.handheld import FRAME_MS, Handheld

BY_CABLE = {"MODE": "versus", "OPPONENT": "cable"}


class Linked(ExitStack):
    """Each argument is a board's name and the changes to its settings."""

    def __init__(self, first=("pico", {}), second=("pico", {})):
        super().__init__()
        self.boards = [self._switch_on(*first), self._switch_on(*second)]
        self.cable = Cable(*(board.circuit.plug for board in self.boards))
        self.run(45)

    def _switch_on(self, name, changes):
        return self.enter_context(Handheld(name, **BY_CABLE | changes))

    def restart(self, side):
        """Switch one board off and on."""
        self.boards[side] = board = self._switch_on("pico", {})
        board.stall(self.boards[1 - side].now_ms)
        self.cable = Cable(*(board.circuit.plug for board in self.boards))
        self.run(45)

    def run(self, frames):
        for _ in range(frames):
            for board in self.boards:
                board.run(FRAME_MS)

    def tap(self, key, *sides):
        for press in (Handheld.press, Handheld.release):
            for side in sides:
                press(self.boards[side], key)
            self.run(3)

    def until(self, condition, frames=1200):
        for _ in range(frames):
            if all(not board.app.busy and condition(board) for board in self.boards):
                return
            self.run(1)
        raise AssertionError(f"still waiting, at {self.scenes}")

    def until_playing(self):
        self.until(lambda board: board.scene == "play")
        ticks = {board: board.game.ticks for board in self.boards}
        self.until(lambda board: board.game.ticks > ticks[board])

    def start(self):
        self.tap("new", 0, 1)
        self.until_playing()
        return self

    @property
    def scenes(self):
        return [board.scene for board in self.boards]
