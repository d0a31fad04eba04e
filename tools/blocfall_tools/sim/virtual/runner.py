"""Runs the firmware in a thread of its own, taking strict turns with the caller."""

import threading
from collections.abc import Callable
from queue import SimpleQueue


class PowerCut(BaseException):
    """Unwinds the firmware. Raise it from a hook to pull the plug at that moment."""


class Runner:
    """Only one side runs at a time, so neither needs a lock and every run is the same."""

    def __init__(self, program: Callable[[], None]) -> None:
        self.ended = False
        self.error: BaseException | None = None
        self._program = program
        self._thread = threading.Thread(target=self._run, name="firmware", daemon=True)
        self._to_firmware: SimpleQueue[BaseException | None] = SimpleQueue()
        self._to_caller: SimpleQueue[None] = SimpleQueue()

    def resume(self, throw: BaseException | None = None) -> None:
        """Let the firmware run until it pauses or ends; `throw` is raised where it stands."""
        if self.ended:
            return
        self._to_firmware.put(throw)
        if self._thread.ident is None:
            self._thread.start()
        self._to_caller.get()

    def pause(self) -> None:
        """Called by the firmware's side to give the caller its turn."""
        self._to_caller.put(None)
        self._await_turn()

    def stop(self) -> None:
        if self._thread.is_alive():
            self._to_firmware.put(PowerCut())
            self._thread.join()
        self.ended = True

    def _await_turn(self) -> None:
        if (throw := self._to_firmware.get()) is not None:
            raise throw

    def _run(self) -> None:
        try:
            self._await_turn()
            self._program()
        except BaseException as error:
            self.error = error
        self.ended = True
        self._to_caller.put(None)
