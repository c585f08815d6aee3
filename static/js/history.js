// Keeps the address bar, the title and the Back button in step with the page.
// A write keeps the browser busy for some milliseconds, so it is put off until
// the frame that shows the new state or, if the reply is slow, for a moment.

const DELAY_MS = 50;
const RETRY_MS = 1000;

/** When this tab came to the page. A reload, Back and Forward all keep it. */
export const opened = history.state?.opened ?? Date.now();
if (!history.state && document.querySelector("[data-draft]")) history.replaceState({ opened }, "");

let entry = location.search;
let unwritten = null;
let timer, frame;

/** Writes url with "pushState" or "replaceState". */
export function writeSoon(url, method) {
  flush();
  unwritten = { url, method };
  timer = setTimeout(flush, DELAY_MS);
}

/** Notes that the page has been drawn for the URL asked, whose usual form is url. */
export function settle(asked, url) {
  if (unwritten?.url.search === asked.search) unwritten.url = url;
  else if (location.search === asked.search) writeSoon(url, "replaceState");
  flushAtFrame();
}

export function flushAtFrame() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(flush);
}

export function flush() {
  clearTimeout(timer);
  if (!unwritten || write(unwritten)) unwritten = null;
  else timer = setTimeout(flush, RETRY_MS);
  document.title = document.getElementById("top").dataset.title; // only now, or it would name the entry before
}

/** Reports false if the browser refused, as it does for some seconds after a held key has flooded it. */
function write({ url, method }) {
  try {
    if (url.search !== location.search) history[method]({ opened }, "", url);
  } catch {
    return false; // Safari throws, where Chromium just does nothing
  }
  entry = location.search;
  return entry === url.search;
}

/** Calls go with the URL that Back or Forward leads to, unless only the #fragment differs. */
export function onTraversal(go) {
  addEventListener("popstate", () => {
    const overtaken = unwritten;
    unwritten = null;
    if (location.search === entry && !overtaken) return;
    entry = location.search;
    go(new URL(location.href));
  });
}
