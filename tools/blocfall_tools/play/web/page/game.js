// Loads MicroPython and the firmware, and joins them to the page.

import { loadMicroPython } from "./micropython.js";
import { listen } from "./inputs.js";
import { answersInvitation, describe, readLink, report, tell } from "./messages.js";
import { everyTick } from "./pace.js";
import { makeScreen } from "./screen.js";
import { mute, sound, wakeSound } from "./sound.js";
import { storage } from "./storage.js";

const FACE_FILE = "face";
const MUTED_FILE = "muted";
const faces = [...document.querySelectorAll("[data-face]")];
const buttons = [...document.querySelectorAll("[data-button]")];
const muteButton = document.getElementById("mute");
const running = () => document.body.dataset.screen !== "crash";

async function load(face) {
  const [python, library] = await Promise.all([
    loadMicroPython({ pystack: 16384, heapsize: 2 << 20, stdout: console.log }),
    fetch("firmware.json").then((response) => response.json()),
  ]);
  for (const [path, content] of Object.entries(library)) {
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0)));
  }
  const { getValue } = python._module;
  const screen = makeScreen(document.getElementById("room"), (at) => getValue(at, "i8") & 255);
  const { Handheld } = python.pyimport("blocfall_tools.play.web.rig.handheld");
  const byTouch = matchMedia("(pointer: coarse)").matches;
  return Handheld({ screen, storage, sound, describe, report }, face, byTouch);
}

function workFaces(handheld, face) {
  const mark = () => faces.forEach((it) => it.setAttribute("aria-pressed", it.dataset.face === face));

  function choose(wanted) {
    if (wanted === face || !running()) return;
    handheld.show((face = wanted));
    storage.write(FACE_FILE, face);
    mark();
  }

  mark();
  for (const button of faces) button.onclick = () => choose(button.dataset.face);
  addEventListener("keydown", (event) => {
    if (event.code === "F2" && !event.repeat) choose(face === "lcd" ? "colour" : "lcd");
  });
}

function workMute() {
  function set(muted) {
    mute(muted);
    muteButton.setAttribute("aria-pressed", muted);
  }

  const follow = () => set(storage.read(MUTED_FILE) === "true");
  follow();
  addEventListener("storage", follow);
  muteButton.onclick = () => {
    const muted = muteButton.getAttribute("aria-pressed") !== "true";
    set(muted);
    storage.write(MUTED_FILE, String(muted));
  };
}

// `isOutdated` says whether a reload would bring a newer version.
export async function start(isOutdated) {
  for (const type of ["keydown", "pointerdown", "pointerup"]) addEventListener(type, wakeSound);
  addEventListener("crash", () => sound(0));
  if (storage.blocked) tell("This browser blocks storage, so scores last only until you leave.");
  workMute();
  const face = storage.read(FACE_FILE) === "lcd" ? "lcd" : "colour";
  const handheld = await load(face);
  const { frame, press, release, pause } = handheld;
  workFaces(handheld, face);
  readLink(handheld);

  addEventListener("hashchange", () => running() && readLink(handheld));
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden || !running()) return;
    handheld.suspend();
    sound(0);
  });

  const readGamepads = listen({
    press: (key, text) => answersInvitation(key) || press(key, text),
    release,
    pause,
  });
  everyTick((ticks) => {
    if (!running()) return false;
    readGamepads();
    let down;
    while (ticks--) down = frame().split(" ");
    for (const button of buttons) {
      button.classList.toggle("down", down.includes(button.dataset.button));
    }
    if (!isOutdated() || document.body.dataset.screen !== "title") return true;
    location.reload();
    return false;
  });
}
