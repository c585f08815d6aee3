// Draws the page again when a team saves its Python file.
import { refresh } from "./live.js";

const RETRY_MS = 1500;
const version = () => document.getElementById("top").dataset.version;

let asking = null;

// A page that is out of sight holds no connection: a browser has only six for a site.
async function watch() {
  asking?.abort();
  if (document.hidden || !version()) return;
  const { signal } = (asking = new AbortController());
  for (let seen = version(); !signal.aborted; ) {
    try {
      const response = await fetch(`/versao?v=${seen}`, { signal });
      if (!response.ok) throw new Error(response.statusText);
      const latest = await response.text();
      if (latest !== seen) refresh();
      seen = latest;
    } catch {
      await new Promise((done) => setTimeout(done, RETRY_MS));
    }
  }
}

document.addEventListener("visibilitychange", watch);
addEventListener("load", watch);
