// Draws the page again when a team saves its Python file.
import { refresh } from "./live.js";
import { byId, on } from "./page.js";

const RETRY_MS = 1500;

let watching = null;

// A page that is out of sight holds no connection: a browser has only six for a site.
async function watch() {
  watching?.abort();
  watching = new AbortController();
  const { signal } = watching;
  let url = byId("top").dataset.watch;
  while (url && !document.hidden && !signal.aborted) {
    try {
      const response = await fetch(url, { signal });
      if (!response.ok) throw new Error(response.statusText);
      const next = await response.text(); // it names the files' present version
      if (next !== url) refresh();
      url = next;
    } catch {
      await new Promise((done) => setTimeout(done, RETRY_MS));
    }
  }
}

on("visibilitychange", watch);
on("load", watch, window);
