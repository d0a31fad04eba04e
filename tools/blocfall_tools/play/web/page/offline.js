// The service worker. The build puts SITE above this: a version, and the names of the files.
// Each version is fetched whole into a cache of its own before it replaces the last.

const FAMILY = `blocfall ${registration.scope} `;
const CACHE = FAMILY + SITE.version;
// A host may redirect index.html to its folder, and a page cannot be a redirected response.
const addresses = SITE.files.map((name) => (name === "index.html" ? "./" : name));

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(addresses.map((address) => new Request(address, { cache: "no-cache" })));
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

async function answer(request) {
  const address = request.url.split(/[?#]/)[0].replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: CACHE })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
