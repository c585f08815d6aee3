// Records that outlast a page, shared by the browser's tabs.

const KEPT_MS = 180 * 24 * 60 * 60 * 1000; // a semester

// A browser may refuse its storage, or have it full. Records then last as long as the page.
const unstored = new Map();

function attempt(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export const load = (key) => unstored.get(key) ?? attempt((storage) => JSON.parse(storage.getItem(key)));

export function save(key, record) {
  unstored.set(key, record);
  attempt((storage) => {
    storage.setItem(key, JSON.stringify({ ...record, saved: Date.now() }));
    unstored.delete(key);
  });
}

export function remove(key) {
  unstored.delete(key);
  attempt((storage) => storage.removeItem(key));
}

export function keys(prefix = "") {
  const all = new Set([...unstored.keys(), ...(attempt(Object.keys) ?? [])]);
  return [...all].filter((key) => key.startsWith(prefix));
}

for (const key of keys()) {
  if (load(key)?.saved < Date.now() - KEPT_MS) remove(key);
}
