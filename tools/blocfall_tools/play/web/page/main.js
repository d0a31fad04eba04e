// Starts the page, and says so if it stops. It imports nothing until it can report a failure.

const byId = (id) => document.getElementById(id);
const NOT_LOADED =
  "Some of it did not arrive. Check your connection, or wait a minute in case it is being updated.";
let outdated = false; // a newer version is in the cache

function crash(error) {
  console.error(error);
  const { screen } = document.body.dataset;
  if (screen === "crash") return;
  document.body.dataset.screen = "crash";
  if (screen === "loading") byId("stopped").textContent = "Blocfall could not load";
  byId("cause").textContent =
    screen === "loading" ? NOT_LOADED : String(error.message).trim().split("\n").pop();
  byId("crash").hidden = false;
  byId("restart").focus();
  dispatchEvent(new Event("crash"));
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

byId("restart").onclick = () => location.reload();
addEventListener("error", (event) => event.error && crash(event.error));
Promise.resolve().then(keepOffline).catch(console.info);
import("./game.js").then((game) => game.start(() => outdated)).catch(crash);
