"""The 60 Hz loop, and the stack of screens.

A frame reads the keys, and then does one of two things. Usually it gives them to the top screen
and sends what changed. But slow work, such as loading code or drawing a new screen, is done by a
generator, a few steps in each frame; the keys then wait in a queue, and none is lost.
"""

import gc
from time import sleep_ms, sleep_us, ticks_add, ticks_diff, ticks_us

from micropython import const

from ._loader import Loader
from .core import mode_named
from .faces import MESSAGE, Page
from .keys import CCW, CW, NEW
from .screens import BACK, HOME, REDRAW, Notice, Screen, optional
from .screens.title import Title
from .session import Setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .drivers.piezo import Piezo
    from .interfaces import Steps
    from .screens import Answer, Device, Opener

_FRAME_US = const(16_667)
# A frame later than this is not made up for: there is no burst of moves after a stall, and two
# readings of a button are never close enough to fall in one bounce.
_MOST_LATE_US = const(4000)
_OVERSLEEP_US = const(300)  # an interrupt can add 1 ms more, and a frame must stay under 18
_WORK_US = const(7000)  # no further step is begun after this much of a frame
_SPARE_US = const(4000)  # what a frame has, besides a whole flush
_QUEUE = const(32)  # changes of the keys
_NAP_MS = const(40)  # between readings of the keys, while asleep


class App:
    sleep_after = 5 * 60 * 60  # frames with no key pressed

    def __init__(
        self, device: "Device", piezo: "Piezo", restart: "Callable[[], None]", reserve: list[None]
    ) -> None:
        self.device = device
        self.loader = Loader(device.store, restart, reserve)
        self.screen: Screen = Title(device)
        self._stack: list[Screen] = [self.screen]
        self._piezo = piezo
        self._read = device.controls.read
        self._flush = device.display.flush
        self._tick_sound: Callable[[], None] = lambda: None  # until the sounds are loaded
        self._answered = False  # a screen has; a restart before that would only come here again
        self.working: Steps | None = None  # the slow work that is in hand
        self._untidy = False
        self._idle = 0
        self._may_resume = True  # until the title has first been asked for
        self._keys = self._newest = 0  # as the screens last had them, and as last queued
        self._queue = [0] * _QUEUE
        self._queued = self._taken = 0
        self.busy = False  # there is work to do, or there are keys in the queue

    def power_on(self, first: str) -> None:
        """Show the title. The first frames then load the rest."""
        device = self.device
        self.loader.collect_for_screens()
        keys = self._keys = self._read()
        if keys & CW and keys & CCW:
            first = "restored"
        elif keys & NEW:
            first = "self_test"
        self._begin(self._load_the_rest(first))
        device.adjust_display()
        waiting = device.store.peek("suspended", "state")
        page = Page(MESSAGE, "paused", "One moment") if waiting else self.screen.page()
        for _ in device.face.show(page):
            pass
        device.display.start()

    def run(self, frames: int | None = None) -> None:
        try:
            self._run(frames)
        except MemoryError:
            if self._answered and self.loader.has_extras():
                self.abandon()
                self.loader.drop_the_last()
            raise

    def _run(self, frames: int | None) -> None:
        frame = self.frame
        due = ticks_us()
        while frames != 0:
            now = ticks_us()
            if not -_MOST_LATE_US < ticks_diff(now, due) < _MOST_LATE_US:
                due = now
            frame()
            if frames:
                frames -= 1
            due = ticks_add(due, _FRAME_US)
            spare = ticks_diff(due, ticks_us())
            # `sleep_us` alone would spin at full power for half a millisecond, on average.
            sleep_ms((spare + _OVERSLEEP_US) // 1000 if 0 < spare < 2 * _FRAME_US else 0)
            spare = ticks_diff(due, ticks_us())
            if 0 < spare < _FRAME_US:
                sleep_us(spare)

    def frame(self) -> None:
        keys = self._read()
        self._idle += 1
        link = self.device.link
        if link:
            if link.terms and link.verdict is None and not link.trouble:  # a game is on
                self._idle = 0
            self.device.link = link if link.tick() else None
        if self.busy:
            keys = self._through_the_queue(keys)
        if not self.working:
            pressed = keys & ~self._keys
            self._keys = keys
            if pressed or self.screen.stays_awake:
                self._idle = 0
            elif self._idle > self.sleep_after and not self.busy:
                self._sleep()
                return
            answer = self.screen.update(keys, pressed)
            if answer:
                self.follow(answer)
        self._tick_sound()
        if self.working and not self._work_a_little(self.working):
            return
        if not self._flush() and self._untidy and not (keys or self.busy):
            self._begin(self._tidy())

    def follow(self, answer: "Answer") -> None:
        """Do as a screen asks: see `Screen.update`."""
        stack, self._answered = self._stack, True
        if answer is REDRAW:
            self._begin(self._draw())
            return
        if answer is BACK:
            stack.pop()
        elif answer is HOME:
            del stack[1:]
        elif isinstance(answer, Setup):
            from .screens.play import Play

            self._may_resume = False
            if mode_named(answer.arguments.get("mode", "marathon")).opponent:
                del stack[1:]
                self.follow(getattr(optional, self.device.settings.opponent))
                return
            stack[1:] = [Play(self.device, answer)]
        elif isinstance(answer, Screen):
            while answer in stack:  # go back to it
                stack.pop()
            stack.append(answer)
        elif callable(answer):
            self._begin(self._open(answer))
            return
        self._begin(self._enter())

    def abandon(self) -> None:
        """After an error: let go of all that takes memory, and keep what the player has chosen."""
        del self._stack[1:]
        self.screen, self.working = self._stack[0], None
        self.device.controls.catch_taps(False)
        gc.collect()
        try:
            self.device.settings.save()
        except MemoryError:
            pass

    def _sleep(self) -> None:
        """Stay dark until a key is pressed, and keep that key from the screen.

        The chip's own light sleep would stop USB, and with it Ctrl-C and `mpremote`.
        """
        device = self.device
        device.sound.hush()
        device.display.sleep()
        device.controls.catch_taps(True, self._keys)
        pressed = 0
        while not pressed:
            sleep_ms(_NAP_MS)
            keys = self._read()
            pressed, self._keys = keys & ~self._keys, keys
        device.controls.catch_taps(False)
        device.display.wake()
        for _ in range(self.sleep_after):  # if it is squashed in a bag, sleep again
            self._flush()
            sleep_ms(_FRAME_US // 1000)
            self._keys = self._read()
            if not self._keys & pressed:
                self._idle = 0
                return

    def _begin(self, work: "Steps") -> None:
        if not self.busy:
            self._newest = self._keys
            self.device.controls.catch_taps(True, self._keys)
        self.working, self.busy = work, True

    def _through_the_queue(self, keys: int) -> int:
        """Note a change of the keys. Unless there is work to do, give the oldest that is noted."""
        if keys != self._newest:
            if self._queued - self._taken == _QUEUE:
                self._queued -= 1
            self._queue[self._queued % _QUEUE] = self._newest = keys
            self._queued += 1
        if not self.working:
            if self._taken < self._queued:
                keys = self._queue[self._taken % _QUEUE]
                self._taken += 1
            else:
                self.busy = False
                self.device.controls.catch_taps(False)
        return keys

    def _work_a_little(self, work: "Steps") -> bool:
        """True if it is all done, with time left for the wire. A step that gives True has used up
        the frame, or is about to."""
        start = ticks_us()
        for spent in work:
            if spent or ticks_diff(ticks_us(), start) > _WORK_US:
                return False
        self.working = None
        return ticks_diff(ticks_us(), start) < _SPARE_US and not self.screen.live

    def _enter(self) -> "Steps":
        loader = self.loader
        if self._may_resume and len(self._stack) == 1:
            self._may_resume = False
            loader.collect_for_loading()
            try:
                yield from self._resume()
            except MemoryError:
                self._start_afresh("resume")
        if loader.cramped and len(self._stack) == 1:
            loader.restart()
        self.screen = self._stack[-1]
        self._untidy = False
        loader.collect_for_screens()
        yield from self.screen.enter()
        if self.screen.live:
            yield from self._tidy()
            loader.collect_for_play()
            yield True
        yield from self._draw()

    def _resume(self) -> "Steps":
        from .screens.play import Play
        from .session import suspend

        setup = suspend.load(self.device.store)
        if setup and self.device.face.offers(setup.game().rules, mode_named(setup.game().mode)):
            play = Play(self.device, setup)
            if mode_named(setup.game().mode).opponent:
                try:
                    play = optional.bot(self.device, setup)
                except ValueError:
                    self.device.store.set_aside(suspend.FILE, "is damaged")
                    return
                self.loader.check_room("resume")
            else:
                self.loader.parts.append("restore")
            yield from play.begin()
            self._stack += [play, play.pause()]

    def _draw(self) -> "Steps":
        device = self.device
        if self.screen.live:
            return
        self.loader.collect_for_screens()  # it may have been live until now
        page = self.screen.page()
        yield False
        if device.store.notices and not isinstance(self.screen, Notice):
            self.screen = Notice(device, device.store.notices.pop(0))
            self._stack.append(self.screen)
            page = self.screen.page()
        yield from device.face.show(page)
        self._untidy = True

    def _tidy(self) -> "Steps":
        """Collect while nothing is happening, so that it is seldom needed when something is."""
        self._untidy = False
        self.loader.collect()
        yield True

    def _load_the_rest(self, first: str) -> "Steps":
        device, loader = self.device, self.loader
        first = loader.wish(first)
        self._may_resume = first == "resume" or not loader.lean
        yield from loader.everyday(device.face.for_play)
        from .sound import Sound

        Setup().game().snapshot()  # loads the core's code for that now, and not at the first pause
        device.sound = Sound(self._piezo, device.settings)
        self._tick_sound = device.sound.tick
        opener = getattr(optional, first, None)
        yield from self._open(opener) if opener else self._enter()

    def _open(self, opener: "Opener") -> "Steps":
        """Load an optional part and show its screen; or, if it does not fit, start afresh."""
        yield from self._tidy()
        self.loader.collect_for_loading()
        try:
            screen = opener(self.device)
            yield True
            self.loader.check_room(opener.__name__)
        except MemoryError:
            self._start_afresh(opener.__name__)
        self._stack.append(screen)
        yield from self._enter()

    def _start_afresh(self, part: str) -> None:
        self.abandon()
        self.loader.start_afresh(part)
        raise MemoryError
