// The board's files, in localStorage; or, where that is blocked, in memory.

const PREFIX = "blocfall/";

function openStore() {
  try {
    localStorage.getItem(PREFIX);
    return localStorage;
  } catch {
    return null;
  }
}

const kept = openStore();
const store = kept ?? Object.create(null);

export const storage = {
  blocked: !kept,
  paths: () =>
    Object.keys(store)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length)),
  read: (path) => store[PREFIX + path] ?? null,
  remove: (path) => delete store[PREFIX + path],
  // False if there is no room.
  write(path, text) {
    try {
      store[PREFIX + path] = text;
      return true;
    } catch {
      return false;
    }
  },
};
