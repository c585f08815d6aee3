// Keeps a room's page current, and announces "redrawn" at each change.
import { FragmentRequest } from "./datastar.js";
import { announce, byId, on } from "./page.js";

const SILENCE_MS = 40_000; // the server speaks every 15 s
const RETRY_MS = 1000;

const stage = () => byId("stage").dataset;

let stream = null;

function redraw(merge) {
  const { phase } = stage();
  merge();
  byId("offline").hidden = true;
  // A student is often at the foot of the page, and a new round or its outcome starts at the top.
  if (stage().phase !== phase && document.querySelector(".student")) scrollTo(0, 0);
  announce("redrawn");
}

// A page that is out of sight holds no stream: a browser has only six
// connections for a site. One that comes back gets the present state at once.
async function listen() {
  stream?.abort();
  stream = null;
  if (document.hidden || !stage().events) return;
  const mine = new FragmentRequest(stage().events, byId("main"));
  stream = mine;
  const status = await mine.merge(SILENCE_MS, redraw);
  if (mine !== stream || !stage().events) return;
  if (status === 403 || status === 404) return location.reload(); // the seat or the room is gone
  byId("offline").hidden = false;
  setTimeout(() => mine === stream && listen(), RETRY_MS * (0.5 + Math.random()));
}

on("visibilitychange arrived", listen);
on("load online", listen, window);
