"""The 60 Hz loop, and the way from one screen to the next.

A frame reads the keys, and then does one of two things. Usually it gives them to the screen and
sends what changed. But slow work, such as loading code or drawing a new screen, is done by a
generator, a few steps in each frame. The keys then wait in a queue, and none is lost.
"""

from time import sleep_ms, sleep_us, ticks_add, ticks_diff, ticks_us

from micropython import const

from .screens.screen import Notice, Request, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from . import Steps
    from .faces.page import Page
    from .memory import Memory
    from .screens.device import Device
    from .screens.screen import Answer

    Opener = Callable[[Request], Generator[bool, None, Answer]]

_FRAME_US = const(16_667)
# A frame later than this is not made up for. So there is no burst of moves after a stall, and two
# readings of a button are never close enough to fall in one bounce.
_MOST_LATE_US = const(4000)
_OVERSLEEP_US = const(300)  # An interrupt can add 1 ms to this, and a frame must stay under 18.
_WORK_US = const(7000)  # No further step is begun after this much of a frame.
_SPARE_US = const(4000)  # A whole flush leaves this much of a frame.
_MOST_FLUSHES = const(64)  # That is a screen at the slowest clock. A lost OLED hits this.
_MOST_RESTS = const(1 << 29)
_QUEUE = const(32)  # The queue holds this many changes of the keys.
_NAP_MS = const(40)  # The keys are read this seldom while the display sleeps.


class App:
    sleep_after = 5 * 60 * 60  # The display sleeps after this many frames with no key pressed.
    on_page: "Callable[[Page], None] | None" = None  # The `Remote` may ask to see each page.

    def __init__(self, device: "Device", memory: "Memory", opener: "Opener") -> None:
        """`opener` loads a request's program, and returns that program's first screen."""
        self.device = device
        self.screen = Screen(device)
        self.working: Steps | None = None  # This slow work is under way.
        self.busy = False  # There is slow work to do, or there are keys in the queue.
        self.has_had_input = False
        self.rests = 0  # Each frame ends in a rest. A simulator keeps time by this count of them.
        self.tick_sound: Callable[[], None] = lambda: None  # The sounds are loaded after the title.
        self._memory, self._opener = memory, opener
        self.read_keys = device.controls.read
        self.flush = device.display.flush
        self._has_garbage = False
        self._idle = 0
        self.keys = self.read_keys()  # The screen had these last.
        self._newest = 0  # These were queued last.
        self._queue = [0] * _QUEUE
        self._queued = self._taken = 0

    def run(self, frames: int | None) -> None:
        """Run for so many frames, or for ever."""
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
            self._rest((spare + _OVERSLEEP_US) // 1000 if 0 < spare < 2 * _FRAME_US else 0)
            spare = ticks_diff(due, ticks_us())
            if 0 < spare < _FRAME_US:
                sleep_us(spare)

    def frame(self) -> None:
        began = ticks_us()
        keys = self.read_keys()
        self._idle += 1
        link = self.device.link
        if link:
            if link.terms and link.verdict is None and not link.trouble:  # A game is on.
                self._idle = 0
            self.device.link = link if link.tick() else None
        if self.busy:
            keys = self._through_the_queue(keys)
        if not self.working:
            pressed = keys & ~self.keys
            self.keys = keys
            if pressed:
                self._idle, self.has_had_input = 0, True
            elif self.screen.stays_awake:
                self._idle = 0
            elif self._idle > self.sleep_after and not self.busy:
                self._sleep()
                return
            answer = self.screen.update(keys, pressed)
            if answer:
                self.follow(answer)
        self.tick_sound()
        if self.working and not self._work_a_little(self.working):
            return
        # A frame whose work took long has less time left for the wire.
        self.device.display.late_us = ticks_diff(ticks_us(), began) - _SPARE_US
        if not self.flush() and self._has_garbage and not (keys or self.busy):
            self.begin(self._collect())

    def follow(self, answer: "Screen | Request") -> None:
        """Do as a screen asks: see `Screen.update`."""
        self.begin(self._draw_page() if answer is self.screen else self.go_to(answer))

    def begin(self, work: "Steps") -> None:
        if not self.busy:
            self._newest = self.keys
            self.device.controls.catch_taps(True, self.keys)
        self.working, self.busy = work, True

    def go_to(self, answer: "Answer") -> "Steps":
        self._has_garbage = False
        while isinstance(answer, Request):
            self.screen = Screen(self.device)  # The last screen's game and view can now be freed.
            answer = yield from self._opener(answer)
        assert answer
        self.screen = answer
        self._memory.expect_garbage()
        yield from answer.enter()
        if not answer.live:
            yield from self._draw_page()
        elif drawing := answer.draw():
            yield from self._draw_live(drawing)

    def save(self) -> str:
        """Save the settings, and any game in the stack. Returns why not, if that fails."""
        screen: Answer = self.screen
        problem = ""
        while isinstance(screen, Screen):
            problem, screen = screen.save() or problem, screen.back
        return problem if self.device.settings.save() else self.device.store.problem

    def _rest(self, ms: int) -> None:
        self.rests = self.rests % _MOST_RESTS + 1
        sleep_ms(ms)

    def _sleep(self) -> None:
        """Stay dark until a key is pressed, and keep that key from the screen.

        The chip's own light sleep would stop USB, and with it Ctrl-C and `mpremote`.
        """
        device = self.device
        device.sound.hush()
        device.display.sleep()
        device.controls.catch_taps(True, self.keys)
        pressed = 0
        while not pressed:
            self._rest(_NAP_MS)
            keys = self.read_keys()
            pressed, self.keys = keys & ~self.keys, keys
        device.controls.catch_taps(False)
        device.display.wake()
        for _ in range(self.sleep_after):  # If the key stays down, it sleeps again.
            self.flush()
            self._rest(_FRAME_US // 1000)
            self.keys = self.read_keys()
            if not self.keys & pressed:
                self._idle = 0
                return

    def _through_the_queue(self, keys: int) -> int:
        """Queue a change of the keys. Unless there is work to do, return the oldest one."""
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
        """Returns True if the work is all done, with time left in this frame for the wire."""
        start = ticks_us()
        for ends_the_frame in work:
            if ends_the_frame or ticks_diff(ticks_us(), start) > _WORK_US:
                return False
        self.working = None
        return ticks_diff(ticks_us(), start) < _SPARE_US and not self.screen.live

    def _draw_live(self, drawing: "Steps") -> "Steps":
        """No piece falls until the player can see it."""
        yield from self._collect()  # Otherwise that might come in the middle of a long step.
        yield from drawing
        for _ in range(_MOST_FLUSHES):
            yield True
            if not self.flush():
                break
        yield True
        self._memory.expect_no_garbage()
        yield True

    def _draw_page(self) -> "Steps":
        notices = self.device.store.notices
        self._memory.expect_garbage()
        page = self.screen.page()
        yield False
        if notices and not isinstance(self.screen, Notice):
            self.screen = Notice(self.screen, notices.pop(0))
            page = self.screen.page()
        if self.on_page:
            self.on_page(page)
        yield from self.device.face.show(page)
        self._has_garbage = True

    def _collect(self) -> "Steps":
        """Collecting while nothing is happening makes it seldom needed when something is."""
        self._has_garbage = False
        self._memory.collect()
        yield True
