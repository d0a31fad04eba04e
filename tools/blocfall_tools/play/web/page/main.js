// Loads MicroPython and the firmware, and joins them to the page.

import { loadMicroPython } from "./micropython.js";
import { listen } from "./inputs.js";
import { answersInvitation, describe, readLink, report, tell, tellOfCrash } from "./messages.js";
import { everyTick } from "./pace.js";
import { makeScreen } from "./screen.js";
import { sound, wakeSound } from "./sound.js";
import { storage } from "./storage.js";

const FACE_FILE = "face";
const faces = [...document.querySelectorAll("[data-face]")];
const buttons = [...document.querySelectorAll("[data-button]")];
let outdated = false; // a newer version is in the cache

async function load() {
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
  return Handheld({ screen, storage, sound, describe, report }, byTouch);
}

function play(handheld) {
  const { frame, press, release, pause } = handheld;
  const running = () => document.body.dataset.screen !== "crash";
  let face;

  function show(wanted) {
    if (wanted === face || !running()) return;
    if (!handheld.show(wanted)) return tell("The display stays, since this game cannot be saved.");
    face = wanted;
    for (const button of faces) button.setAttribute("aria-pressed", button.dataset.face === face);
  }

  function choose(wanted) {
    show(wanted);
    storage.write(FACE_FILE, face);
  }

  show(storage.read(FACE_FILE) === "lcd" ? "lcd" : "colour");
  readLink(handheld);

  for (const button of faces) button.onclick = () => choose(button.dataset.face);
  addEventListener("keydown", (event) => {
    if (event.code === "F2" && !event.repeat) choose(face === "lcd" ? "colour" : "lcd");
  });
  addEventListener("hashchange", () => readLink(handheld));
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
    if (!outdated || document.body.dataset.screen !== "title") return true;
    location.reload();
    return false;
  });
}

function crash(error) {
  sound(0);
  tellOfCrash(error);
}

// Without a service worker, as on a plain http host, the page works but is not kept.
function keepOffline() {
  const workers = navigator.serviceWorker;
  let controlled = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    outdated = controlled;
    controlled = true;
    if (outdated && document.body.dataset.screen === "crash") location.reload();
  });
  return workers.register("offline.js");
}

for (const type of ["keydown", "pointerdown", "pointerup"]) addEventListener(type, wakeSound);
// After a click, Space and Enter belong to the game again.
addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
addEventListener("error", (event) => event.error && crash(event.error));
if (storage.blocked) tell("This browser blocks storage, so scores last only until you leave.");
Promise.resolve().then(keepOffline).catch(console.info);
load().then(play).catch(crash);
