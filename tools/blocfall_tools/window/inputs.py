"""Turns the keyboard and any gamepads into the handheld's stick and buttons."""

from collections import deque

import pygame
from pygame._sdl2 import controller

from blocfall_tools.virtual.controls import BUTTONS

_KEYBOARD = {
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_x: "cw",
    pygame.K_z: "ccw",
    pygame.K_c: "hold",
    pygame.K_RETURN: "new",
    pygame.K_KP_ENTER: "new",
}
_PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_A: "cw",
    pygame.CONTROLLER_BUTTON_B: "ccw",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "hold",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "hold",
    pygame.CONTROLLER_BUTTON_START: "new",
}
_PAD_AXES = {pygame.CONTROLLER_AXIS_LEFTX: "x", pygame.CONTROLLER_AXIS_LEFTY: "y"}
_AXIS_FULL = 32768
_PATIENCE_FRAMES = 12


class Inputs:
    """Feed it events, and ask `next_frame` once a frame.

    Each control's changes are queued and let out one a frame, so that the firmware sees
    even a tap that began and ended between two frames. The firmware distrusts a stick just
    after a click or the opposite push, so a push is also kept up until it has been noticed.
    """

    def __init__(self) -> None:
        controller.init()
        self.tilt = {"x": 0.0, "y": 0.0}  # of a pad's own stick: -1 is left or down
        self._pads: dict[int, controller.Controller] = {}
        self._directions: list[str] = []
        self._patience = 0
        self._changes: dict[str, deque[str | None]] = {
            control: deque([None]) for control in ("stick", *BUTTONS)
        }

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP if event.key in _KEYBOARD:
                self._change(_KEYBOARD[event.key], event.type == pygame.KEYDOWN)
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP if (
                event.button in _PAD_BUTTONS
            ):
                self._change(_PAD_BUTTONS[event.button], event.type == pygame.CONTROLLERBUTTONDOWN)
            case pygame.CONTROLLERAXISMOTION if event.axis in _PAD_AXES:
                axis = _PAD_AXES[event.axis]
                self.tilt[axis] = (event.value if axis == "x" else -event.value) / _AXIS_FULL
            case pygame.CONTROLLERDEVICEADDED:
                self._plug_in(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED:
                self._pads.pop(event.instance_id, None)
                self.tilt = {"x": 0.0, "y": 0.0}
                for key in _PAD_BUTTONS.values():
                    self._change(key, False)

    @property
    def has_pad(self) -> bool:
        return bool(self._pads)

    def next_frame(self, push_noticed: bool) -> set[str]:
        """The keys that are down for the coming frame."""
        self._patience = 0 if push_noticed else max(self._patience - 1, 0)
        for control, changes in self._changes.items():
            if len(changes) > 1 and not (control == "stick" and self._patience):
                changes.popleft()
                if control == "stick" and changes[0]:
                    self._patience = _PATIENCE_FRAMES
        return {key for changes in self._changes.values() if (key := changes[0])}

    def _plug_in(self, device_index: int) -> None:
        try:
            pad = controller.Controller(device_index)  # it sends events while it is open
        except pygame.error:  # unplugged again already, or not ours to open
            return
        self._pads[pad.as_joystick().get_instance_id()] = pad

    def _change(self, key: str, down: bool) -> None:
        if key in BUTTONS:
            changes, state = self._changes[key], key if down else None
        else:
            changes, state = self._changes["stick"], self._point(key, down)
        if state != changes[-1]:
            if state and changes[-1]:
                changes.append(None)  # by way of the centre, or it is taken for a rolling thumb
            changes.append(state)

    def _point(self, key: str, down: bool) -> str | None:
        """The stick points one way only: that of the latest arrow that is still held."""
        # Coming back to "up" would drop a second piece.
        forgotten = (key, "up") if down else (key,)
        self._directions = [held for held in self._directions if held not in forgotten]
        if down:
            self._directions.append(key)
        return self._directions[-1] if self._directions else None
