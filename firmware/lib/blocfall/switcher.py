"""Chooses the program that runs: at power-on, at a request, and when memory runs out."""

from .app import App
from .faces.page import MESSAGE, Page
from .keys import CCW, CW, NEW
from .saves.totals import OPPONENTS
from .screens.screen import HOME, Request, Screen, play
from .screens.title import Title
from .session.setup import SUSPENDED, Setup, load_suspended

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from . import Steps
    from .memory import Memory
    from .saves.store import Fields
    from .screens.device import Device
    from .screens.screen import Answer
    from .sound import Piezo

_NOTE = "restart"  # This save says what to open after a restart.
_NOTE_VERSION = 2


class Switcher:
    def __init__(self, device: "Device", memory: "Memory") -> None:
        self.app = App(device, memory, self._open)
        self._device, self._memory = device, memory
        # Until the player has left it or started another, a suspended game takes the title's place.
        self._may_resume = True
        self._opening = "home"  # This program was opened last; or it is SUSPENDED, for that game.
        self._demo_fits = True

    def power_on(self, piezo: "Piezo", first: str) -> None:
        """Show the title, or a word to wait. The first frames then load the rest."""
        device, keys = self._device, self.app.keys
        store, request = device.store, HOME
        note = store.load(_NOTE, _NOTE_VERSION)
        if not (store.found and store.remove(_NOTE)):  # A note is followed only once.
            note = {}
        if note:
            request = self._read_note(note)
        elif keys & CW and keys & CCW and not first:
            request = Request("service", "defaults")
        elif first or keys & NEW:
            request = Request("service", first or "self_test")
        self.app.begin(self._start(request, piezo))
        if note and request is not HOME:
            page = Page(MESSAGE, "loading", "One moment")
        elif self._may_resume and store.has(SUSPENDED):
            page = Page(MESSAGE, "paused", "One moment")
        else:
            page = Title(device).page()
        for _ in device.face.show(page):
            pass
        device.display.start()

    def run(self, frames: int | None) -> None:
        """Run the app. It raises MemoryError only where a restart would lead to the same error."""
        while True:
            try:
                return self.app.run(frames)
            except MemoryError:
                if self._opening != "demo" or self.app.screen.kind not in ("loading", "demo"):
                    self._recover()
                    raise
            self.stop()
            self._demo_fits, self._opening = False, "home"
            self.app.begin(self.app.go_to(self._title))

    def stop(self) -> None:
        """After an error, save what can be saved, and free all that the screens hold."""
        app = self.app
        app.working = None
        self._device.controls.catch_taps(False)
        self._device.face.forget()
        try:
            app.save()
        except Exception:  # The error may have left the game broken.
            pass
        app.screen = Screen(self._device)
        self._memory.collect()

    def _open(self, request: Request) -> "Generator[bool, None, Answer]":
        """Load a request's program, and return its first screen."""
        device, memory, wanted = self._device, self._memory, request
        if request is HOME and self._may_resume and device.store.has(SUSPENDED):
            wanted = self._suspended_game() or HOME
        yield True
        has_room = memory.has_room_for(wanted.program)
        if wanted.program == "demo":  # Nobody asked for it, so it never restarts the board.
            self._title = request.back
            if not (has_room and self._demo_fits):
                return request.back
        elif not has_room and wanted.program != "options":  # They are small, and open over a game.
            self._restart_into(request)
        self._opening = wanted.program if wanted is request else SUSPENDED
        if request is HOME or request.setup:
            self._may_resume = False
        yield True
        answer: Answer = memory.open(wanted.program).first_screen(device, wanted)
        memory.unload("core._restore")  # A resumed match in colour needs its 5 KB.
        return answer

    def _start(self, request: Request, piezo: "Piezo") -> "Steps":
        """Load the rest of what every program needs, always in this order, and follow a request."""
        device, memory = self._device, self._memory
        for module in ("screens.play", device.face.for_play):
            memory.load(module)
            yield True
        from .sound import Sound

        device.sound = Sound(piezo, device.settings)
        self.app.tick_sound = device.sound.tick
        if device.store.has("scores"):  # An earlier release has left its one score file.
            from .saves.old_scores import migrate

            memory.expect_garbage()
            yield from migrate(device.store)
        yield from self.app.go_to(request)

    def _suspended_game(self) -> Request | None:
        """It has to wait for another display, if this one has no room for it."""
        self._opening = SUSPENDED
        self._memory.expect_garbage()
        setup = load_suspended(self._device.store)
        if setup and self._device.face.offers(setup.game().rules, setup.mode):
            return play(setup)
        return None

    def _recover(self) -> None:
        """Memory has run out. Save all, and restart into home with a notice."""
        store, has_had_input = self._device.store, self.app.has_had_input
        if not has_had_input and self._opening in ("home", "demo"):
            return  # Restarting before the first input would hit the same error, and loop.
        self._memory.release_reserve()
        print("Blocfall ran out of memory, and restarts.")
        if not has_had_input and self._opening == SUSPENDED:
            self.app.screen = Screen(self._device)
            store.set_aside(SUSPENDED, "is too big for this board")
        else:
            store.notices.append("This board has too little memory for that")
        self.stop()
        self._may_resume = has_had_input
        self._restart_into(HOME)

    def _restart_into(self, request: Request) -> None:
        """It returns only if the note cannot be saved."""
        store, setup = self._device.store, request.setup
        note: Fields = {"program": request.program, "screen": request.screen}
        note.update(resume=self._may_resume, notices=store.notices)
        if setup and setup.is_suspended:
            note["resume"] = True
        elif setup:
            rules = setup.rules if isinstance(setup.rules, str) else setup.rules.name
            note["game"] = [rules, setup.arguments, OPPONENTS.index(setup.opponent), setup.wins]
        if store.save(_NOTE, _NOTE_VERSION, note):
            self._memory.restart()

    def _read_note(self, note: "Fields") -> Request:
        """The request that the board restarted for. A note that makes no sense leads home."""
        try:
            self._may_resume = note["resume"]
            self._device.store.notices.extend([str(text) for text in note["notices"]])
            if "game" in note:
                rules, arguments, opponent, wins = note["game"]
                setup = Setup(self._device.catalogue.find(rules) or "", **arguments)
                setup.set_match(opponent, wins)
                return play(setup)
            if note["program"] in ("menu", "drills", "extras", "service"):
                return Request(note["program"], note["screen"])
        except (LookupError, TypeError, ValueError):
            pass
        return HOME
