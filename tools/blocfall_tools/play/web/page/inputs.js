// The keyboard, the page's own buttons and gamepads, as presses and releases of named keys.
// What a key means is decided in keyboard.py, as it is for the window.

const STEERING = ["left", "right", "down"];
const KEY = /^(?:Key|Digit|Arrow|Numpad(?=\d))(.+)$|^(?:Numpad)?(Enter)$|^(Shift)|^(Space|Escape|Backspace|Minus)$/;
// By their numbers in the standard mapping.
const PAD_BUTTONS = {
  0: "cw", 1: "ccw", 2: "cw", 3: "ccw", 4: "hold", 5: "hold", 8: "undo", 9: "new",
  12: "up", 13: "down", 14: "left", 15: "right",
};
// Of a stick's full tilt. Up is a hard drop, so it takes more.
const TILTS = [["left", 0, -1, 0.49], ["right", 0, 1, 0.49], ["down", 1, 1, 0.49], ["up", 1, -1, 0.82]];
const RELEASE_TILT = 0.34;

// `to` has press(key, text), release(key) and pause(). Returns what to call before each frame.
export function listen(to) {
  const held = new Map(); // the key that each finger, key or part of a gamepad is holding down

  function hold(source, key, text = "") {
    const old = held.get(source);
    if (old === key) return;
    held.delete(source);
    const others = [...held.values()];
    if (old && !others.includes(old)) to.release(old);
    if (key) held.set(source, key);
    if (key && !others.includes(key)) to.press(key, text);
  }

  function letGo() {
    for (const source of [...held.keys()]) hold(source);
    to.pause();
  }

  addEventListener("blur", letGo);
  document.addEventListener("visibilitychange", () => document.hidden && letGo());
  addEventListener("gamepaddisconnected", letGo);
  document.body.classList.toggle("keyboard", matchMedia("(pointer: fine)").matches);
  listenToKeys(hold);
  for (const pad of document.querySelectorAll(".pad")) listenToPointers(pad, hold);
  const centred = new Set();
  addEventListener("gamepaddisconnected", () => centred.clear());
  return () => readGamepads(hold, held, centred);
}

function listenToKeys(hold) {
  addEventListener("keydown", (event) => {
    const key = KEY.exec(event.code)?.slice(1).find(Boolean).toLowerCase();
    const focused = event.target.closest?.("button, a, input");
    if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
    if (focused && key === "shift") return; // It may be for Tab.
    if (focused?.matches("button, a") && ["enter", "space"].includes(key)) return;
    event.preventDefault();
    document.body.classList.add("keyboard");
    if (!focused?.closest(".card")) focused?.blur(); // Space and Enter are the game's again.
    if (!event.repeat) hold(event.code, key, event.key.length === 1 ? event.key : "");
  });
  addEventListener("keyup", (event) => hold(event.code));
  // A control that has been used gives up the focus too. Tab goes on from where it was.
  addEventListener("click", (event) => event.target.closest?.("button, a")?.blur());
}

// A finger may slide from the d-pad's centre to any arm, and then from one steering button to
// another or back to the centre. Once it has steered, it never slides on to a hard drop.
function listenToPointers(pad, hold) {
  const slides = new Map(); // the buttons to which each finger may slide

  const put = (id, button) => hold(id, button && `pad:${button}`);
  const buttonOf = (element) => element?.closest("[data-button]")?.dataset.button;

  pad.addEventListener("pointerdown", (event) => {
    const button = buttonOf(event.target);
    pad.setPointerCapture(event.pointerId);
    if (STEERING.includes(button)) slides.set(event.pointerId, STEERING);
    if (!button && pad.id === "dpad") slides.set(event.pointerId, [...STEERING, "up"]);
    put(event.pointerId, button);
  });
  pad.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    const under = document.elementFromPoint(clientX, clientY);
    const button = buttonOf(under);
    if (under?.id === "centre" && slides.has(pointerId)) put(pointerId);
    if (!slides.get(pointerId)?.includes(button)) return;
    slides.set(pointerId, STEERING);
    put(pointerId, button);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    pad.addEventListener(type, (event) => {
      slides.delete(event.pointerId);
      put(event.pointerId);
    });
  }
  // No focus, selection, menu, magnifier or double-tap zoom.
  for (const type of ["mousedown", "touchstart", "contextmenu"]) {
    pad.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  // A click with no pointer is from the keyboard or a screen reader.
  pad.addEventListener("click", (event) => {
    if (event.detail) return;
    put("click", buttonOf(event.target));
    put("click");
  });
}

// Pedals and drawing tablets are gamepads too, with axes that rest at one end. So an axis counts
// only once it is in `centred`.
function readGamepads(hold, held, centred) {
  let pads = [];
  try {
    pads = navigator.getGamepads();
  } catch {
    // A frame or a plain http page may not be allowed them.
  }
  for (const pad of pads) {
    if (!pad) continue;
    for (const [number, button] of Object.entries(PAD_BUTTONS)) {
      hold(`${pad.index} ${number}`, pad.buttons[number]?.pressed ? `pad:${button}` : undefined);
    }
    for (const [way, axis, sign, press] of TILTS) {
      const source = `${pad.index} ${way}`;
      if (Math.abs(pad.axes[axis]) < RELEASE_TILT) centred.add(source);
      if (!centred.has(source)) continue;
      const down = pad.axes[axis] * sign > (held.has(source) ? RELEASE_TILT : press);
      hold(source, down ? `pad:${way}` : undefined);
    }
  }
}
