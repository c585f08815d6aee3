// Keeps a room's page current, and sends the host's forms without leaving it.
import { FragmentRequest } from "./datastar.js";
import { shown } from "./live.js";
import { inPageLanguage, post } from "./request.js";

const SILENCE_MS = 40_000; // the server speaks every 15 s
const RETRY_MS = 1000;

const byId = (id) => document.getElementById(id);
const events = () => byId("stage")?.dataset.events;

let stream = null;

// A page that is out of sight holds no stream: a browser has only six
// connections for a site. One that comes back gets the present state at once.
async function listen() {
  stream?.abort();
  stream = null;
  if (document.hidden || !events()) return;
  const url = new URL(events(), location.href);
  for (const [name, value] of shown().searchParams) url.searchParams.set(name, value);
  let { phase } = byId("stage").dataset;
  url.searchParams.set("fase", phase);

  const mine = (stream = new FragmentRequest(url, { element: byId("main") }));
  const status = await mine.merge(SILENCE_MS, () => {
    byId("offline").hidden = true;
    queueMicrotask(() => {
      // A student is often at the foot of the page, and a new round or its outcome starts at the top.
      if (byId("stage").dataset.phase !== phase && document.querySelector(".student")) scrollTo(0, 0);
      phase = byId("stage").dataset.phase;
      document.dispatchEvent(new Event("redrawn"));
    });
  });
  if (mine !== stream || !events()) return;
  if (status === 403 || status === 404) return location.reload(); // the seat or the room is gone
  byId("offline").hidden = false;
  setTimeout(() => mine === stream && listen(), RETRY_MS * (0.5 + Math.random()));
}

if (events()) {
  for (const type of ["visibilitychange", "arrived"]) document.addEventListener(type, listen);
  addEventListener("online", listen);
  addEventListener("load", listen);
}

function say(text, refused = false) {
  byId("feedback").textContent = text;
  byId("feedback").classList.toggle("complaint", refused);
}

// One at a time, so that an earlier command cannot overtake a later one.
let sending = Promise.resolve();

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("command" in form.dataset)) return;
  event.preventDefault();
  const [url, fields] = [inPageLanguage(form.action), new FormData(form)];
  const { sending: underWay, failed } = byId("feedback").dataset;
  say(underWay);
  sending = sending.then(async () => {
    const { status, text = failed } = await post(url, fields);
    if (byId("feedback")) say(text, status !== 200);
  });
});
