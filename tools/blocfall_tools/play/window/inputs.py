"""Reads the keyboard by the places of its keys, and any gamepads."""

import pygame
from pygame._sdl2 import controller

from blocfall_tools.config.keymap import PLACES, SYMBOLS
from blocfall_tools.play.keyboard import PAD, Keyboard

_PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_A: "cw",
    pygame.CONTROLLER_BUTTON_B: "ccw",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "hold",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "hold",
    pygame.CONTROLLER_BUTTON_BACK: "undo",
    pygame.CONTROLLER_BUTTON_START: "new",
}
# For a pad that SDL has no mapping for. Most have four face buttons first, then two shoulder
# buttons, and Select and Start as either the next pair or the pair after it.
_NUMBERED_BUTTONS = dict(
    enumerate(("cw", "ccw", "cw", "ccw", "hold", "hold", "undo", "new", "undo", "new"))
)
_AXES = {0: ("left", "right"), 1: ("up", "down")}  # the left stick, with a mapping or without
# These are fractions of a stick's full tilt. Up is a hard drop, so it needs more.
_PRESS, _PRESS_UP, _RELEASE = 0.49, 0.82, 0.34
_FULL_TILT = 32_768


def engraved() -> dict[str, str]:
    """The Latin letter or sign that the present layout has in each place."""
    # Indexing this wrapper with a key code gives that key's scancode.
    scancode_of = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    signs = [chr(code) for code in (*range(0x21, 0x7F), *range(0xE0, 0xFF))]
    found = {PLACES.get(scancode_of[ord(sign)], ""): sign for sign in signs}
    return {place: sign for place, sign in found.items() if len(place) == 1 or place in SYMBOLS}


class Inputs:
    """Passes SDL's events on to a `Keyboard`."""

    def __init__(self, keyboard: Keyboard) -> None:
        pygame.joystick.init()
        controller.init()
        self.keyboard = keyboard
        keyboard.keymap.engraved = engraved()
        # A device sends events while it is open. One with a mapping sends both kinds.
        self._mapped: dict[int, controller.Controller] = {}
        self._unmapped: dict[int, pygame.joystick.JoystickType] = {}
        self._down: set[tuple[str, str]] = set()  # This has (control, meaning) for each one held.
        # Pedals and drawing tablets are joysticks too, with axes that rest at one end. So an axis
        # counts only once it has been near its centre. This has (device, axis) for each that has.
        self._centred: set[tuple[int, int]] = set()

    @property
    def has_pad(self) -> bool:
        return bool(self._mapped or self._unmapped)

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.KEYDOWN if not event.mod & pygame.KMOD_GUI:
                self.keyboard.press(PLACES.get(event.scancode, ""), event.unicode)
            case pygame.KEYUP:
                self.keyboard.release(PLACES.get(event.scancode, ""))
            case pygame.KEYMAPCHANGED:
                self.keyboard.keymap.engraved = engraved()
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED:
                self._pause()
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                down = event.type == pygame.CONTROLLERBUTTONDOWN
                self._change(f"button {event.button}", _PAD_BUTTONS.get(event.button, ""), down)
            case pygame.CONTROLLERAXISMOTION:
                self._tilt(event.axis, event.value / _FULL_TILT)
            case pygame.JOYDEVICEADDED:
                self._plug_in(event.device_index)
            case pygame.JOYDEVICEREMOVED:
                pad = event.instance_id
                if self._mapped.pop(pad, None) or self._unmapped.pop(pad, None):
                    self._pause()
            case _ if getattr(event, "instance_id", None) in self._unmapped:
                self._handle_unmapped(event)

    def _handle_unmapped(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP:
                meaning = _NUMBERED_BUTTONS.get(event.button, "")
                self._change(f"button {event.button}", meaning, event.type == pygame.JOYBUTTONDOWN)
            case pygame.JOYAXISMOTION:
                if abs(event.value) < _RELEASE:
                    self._centred.add((event.instance_id, event.axis))
                if (event.instance_id, event.axis) in self._centred:
                    self._tilt(event.axis, event.value)
            case pygame.JOYHATMOTION:
                x, y = event.value
                ways = {"left": x < 0, "right": x > 0, "down": y < 0, "up": y > 0}
                for way, down in ways.items():
                    self._change("hat", way, down)

    def _plug_in(self, device_index: int) -> None:
        try:
            stick = pygame.joystick.Joystick(device_index)
            if controller.is_controller(device_index):
                self._mapped[stick.get_instance_id()] = controller.Controller(device_index)
            elif stick.get_numbuttons():  # A laptop's tilt sensor is a joystick with no buttons.
                self._unmapped[stick.get_instance_id()] = stick
        except pygame.error:  # The pad is already unplugged, or this user may not open it.
            pass

    def _pause(self) -> None:
        self._down.clear()
        self.keyboard.pause()

    def _tilt(self, axis: int, tilt: float) -> None:
        for way, amount in zip(_AXES.get(axis, ()), (-tilt, tilt), strict=False):
            press = _PRESS_UP if way == "up" else _PRESS
            threshold = _RELEASE if ("stick", way) in self._down else press
            self._change("stick", way, amount > threshold)

    def _change(self, part: str, meaning: str, down: bool) -> None:
        if down == ((part, meaning) in self._down):
            return
        self._down ^= {(part, meaning)}
        if down:
            self.keyboard.press(PAD + meaning)
        elif all(other != meaning for _, other in self._down):
            self.keyboard.release(PAD + meaning)
