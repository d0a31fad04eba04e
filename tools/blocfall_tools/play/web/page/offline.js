// The service worker. The build puts SITE above this: a version, and each file's name and hash.
// Each version is fetched whole into a cache of its own before it replaces the last. While the host
// has a file that is cut off or from another version, nothing is kept, and the next visit tries again.

const FAMILY = `blocfall ${registration.scope} `;
const CACHE = FAMILY + SITE.version;

async function download([name, integrity]) {
  // A host may redirect index.html to its folder, and a page cannot be a redirected response.
  const address = name === "index.html" ? "./" : name;
  const get = (cache) => fetch(address, { cache, integrity });
  // The browser's own cache may hold a bad copy that the host calls unchanged.
  return [address, await get("no-cache").catch(() => get("reload"))];
}

async function install() {
  const files = await Promise.all(Object.entries(SITE.files).map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map((file) => cache.put(...file)));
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
