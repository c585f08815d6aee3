// Keeps the address bar, the title and the Back button in step with the page.
import { byId, on } from "./page.js";

const RETRY_MS = 1000;

/** When this tab came to the page. A reload, Back and Forward all keep it. */
export const opened = history.state?.opened ?? Date.now();
if (!history.state && document.querySelector("[data-draft]")) history.replaceState({ opened }, "");

let entry = location.search; // the query that the page was last told of
let retry;

/** Writes url with "pushState" or "replaceState". */
export function write(url, method) {
  clearTimeout(retry);
  entry = url.search;
  try {
    if (url.search !== location.search) history[method]({ opened }, "", url);
  } catch {
    // For some seconds after a held key has flooded it, Safari throws, and Chromium just does nothing.
  }
  if (url.search !== location.search) retry = setTimeout(() => write(url, method), RETRY_MS);
}

/** Notes that the page has been drawn for the URL asked, whose usual form is url. */
export function settle(asked, url) {
  if (entry === asked.search) write(url, "replaceState");
  document.title = byId("top").dataset.title;
}

/** Calls go with the URL that Back or Forward leads to, unless only the #fragment differs. */
export function onTraversal(go) {
  const traversed = () => {
    clearTimeout(retry);
    if (location.search === entry) return;
    entry = location.search;
    go(new URL(location.href));
  };
  on("popstate", traversed, window);
}
