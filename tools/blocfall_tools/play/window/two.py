"""Two virtual handhelds on a virtual cable, for two people at one keyboard or with gamepads."""

import random
from contextlib import ExitStack
from pathlib import Path

import pygame

from blocfall.saves.settings import Settings
from blocfall.saves.store import Store
from blocfall_tools.config import added, boards
from blocfall_tools.config.keymap import PLACES, Keymap
from blocfall_tools.errors import UserError
from blocfall_tools.paths import user_folder
from blocfall_tools.play.keyboard import BUTTON_NAMES, PAD, Keyboard
from blocfall_tools.play.window import legend
from blocfall_tools.play.window.inputs import Inputs
from blocfall_tools.play.window.loop import frames, opened
from blocfall_tools.play.window.shell import Hint
from blocfall_tools.play.window.speaker import Speaker
from blocfall_tools.play.window.view import Shown
from blocfall_tools.replay import pace
from blocfall_tools.sim import handheld
from blocfall_tools.sim.virtual import TICKS_WRAP_US, VirtualBoard
from blocfall_tools.sim.virtual.cable import Cable

# Each button of the handheld: what it does, and its key for the left player and the right.
_KEYS = {
    "left": ("Left", "a", "left"),
    "right": ("Right", "d", "right"),
    "down": ("Down", "s", "down"),
    "up": ("Up, or drop", "w", "up"),
    "cw": ("Turn, or pick", "v", "k"),
    "ccw": ("Turn back", "c", "j"),
    "new": ("Play, or pause", "tab", "enter"),
    "hold": ("Hold", "b", "l"),
}
_SIDES = ("left", "right")


def play_two(board_name: str, chosen: dict[str, object]) -> None:
    """Each player has saves of their own. `chosen` are settings to give both."""
    wiring = boards.load(board_name).settings
    if wiring.LINK_TX is None or wiring.display.matrix:
        raise UserError(f"{board_name} has no cable or no room for versus; choose another --board")
    with ExitStack() as power:
        seats = [_Seat(side, board_name, chosen, power) for side in range(2)]
        frame = 0
        for seat in seats:  # The cable has one clock, though the boards' own drift apart.
            seat.board.circuit.plug.now_us = lambda: frame * 1e6 / pace.TICKS_A_SECOND
        Cable(seats[0].board.circuit.plug, seats[1].board.circuit.plug)
        with opened() as view:
            inputs, speaker = [Inputs(seat.keyboard) for seat in seats], Speaker()
            pads: list[int | None] = [None, None]
            for events, drawn in frames(view):
                frame += 1
                for event in events:
                    if event.type not in (pygame.KEYDOWN, pygame.KEYUP):
                        for side in _sides_for(event, pads):
                            inputs[side].handle(event)
                    elif PLACES.get(event.scancode) == "escape":
                        return
                    else:
                        for seat in seats:
                            seat.key(PLACES.get(event.scancode, ""), event.type == pygame.KEYDOWN)
                downs = [seat.keyboard.frame() for seat in seats]
                heard = seats[1 if seats[1].board.tone_hz else 0].board
                speaker.sound(heard.tone_hz, heard.tone_level)
                if drawn:
                    view.draw(*(seats[n].shown(downs[n], pads[n] is not None) for n in range(2)))


def _sides_for(event: pygame.Event, pads: list[int | None]) -> list[int]:
    """Whose event it is. The first gamepad is the left player's, and the second the right's."""
    if event.type == pygame.JOYDEVICEADDED:
        try:
            stick = pygame.joystick.Joystick(event.device_index)
        except pygame.error:  # It is unplugged again already, or is not ours to open.
            return []
        if None not in pads or stick.get_instance_id() in pads or not stick.get_numbuttons():
            return []
        side = pads.index(None)
        pads[side] = stick.get_instance_id()
        return [side]
    if not hasattr(event, "instance_id"):
        return [0, 1]
    sides = [side for side, pad in enumerate(pads) if pad == event.instance_id]
    for side in sides * (event.type == pygame.JOYDEVICEREMOVED):
        pads[side] = None
    return sides


class _Seat:
    def __init__(self, side: int, name: str, chosen: dict[str, object], power: ExitStack) -> None:
        self.keyboard = Keyboard(Keymap())
        self._keys = {button: row[1 + side] for button, row in _KEYS.items()}
        folder = user_folder() / "two" / _SIDES[side]
        own = added.read(user_folder())
        added.change(folder, own, added.read(folder).keys() - own.keys())
        # The two share one speaker, so only the left plays the music.
        quiet = {"music": False} if side else {}
        _choose(folder, chosen | quiet | {"mode": "versus", "opponent": "cable"})
        uptime_us = random.randrange(TICKS_WRAP_US)
        self.board: VirtualBoard = power.enter_context(
            handheld.switched_on(name, folder, uptime_us)
        )
        power.callback(self.board.remote.suspend)
        self.keyboard.connect(self.board)
        self.board.remote.name_buttons(
            lambda button: self._label(BUTTON_NAMES[button]) if button in BUTTON_NAMES else ""
        )
        self.board.remote.redraw()

    def key(self, key: str, down: bool) -> None:
        for button in (button for button, its in self._keys.items() if its == key):
            (self.keyboard.press if down else self.keyboard.release)(PAD + button)

    def shown(self, down: set[str], pad: bool) -> Shown:
        hints = [
            Hint(button, [self._label(button)], row[0], legend.PAD_NAMES.get(button, "") * pad)
            for button, row in _KEYS.items()
        ]
        return Shown(self.board.screen(), [*hints, Hint("", ["Esc"], "Quit")], down)

    def _label(self, button: str) -> str:
        return self.keyboard.keymap.label(self._keys[button])


def _choose(folder: Path, chosen: dict[str, object]) -> None:
    store = Store(str(folder / "saves"))
    if not store.update(Settings.FILE, Settings.VERSION, lambda old, _: old | chosen):
        raise UserError(f"{store.problem} ({folder}); fix that, or set BLOCFALL_HOME")
