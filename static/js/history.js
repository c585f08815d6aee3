// Keeps the address bar and the Back button in step with the page.

const DELAY_MS = 50;

let entry = location.search;
let unwritten = null;

/** Writes url with "pushState" or "replaceState". */
export function write(url, method) {
  flush();
  if (url.search === location.search) return;
  history[method](null, "", url);
  entry = location.search;
}

/**
 * Writes url at the next flush, or in a moment. Done at once, it would keep the
 * browser from sending the request for that URL for some milliseconds.
 */
export function writeSoon(url, method) {
  flush();
  unwritten = { url, method, timer: setTimeout(flush, DELAY_MS) };
}

export function flush() {
  if (!unwritten) return;
  const { url, method, timer } = unwritten;
  unwritten = null;
  clearTimeout(timer);
  write(url, method);
}

/** Calls go with the URL that Back or Forward leads to, unless only the #fragment differs. */
export function onTraversal(go) {
  addEventListener("popstate", () => {
    if (location.search === entry) return;
    entry = location.search;
    go(new URL(location.href));
  });
}
