// Gets what a student types in a room to the server, from whichever of the site's pages is open.
//
// A round's record has each cell's text and state, and is shared by the tabs. Every
// request carries all the cells that are still "saving", and a number that rises, so
// the server can drop one that was overtaken.
import { announce, inPageLanguage, on } from "./page.js";
import { post } from "./request.js";
import * as storage from "./storage.js";

const PREFIX = "outbox ";
const SOON_MS = 250;
const AGAIN_MS = 1000;
const MOST_IN_FLIGHT = 3; // a browser has six connections for a site
const FOR_GOOD = [403, 404, 409]; // no seat, no room, or the round is over

const recordOf = (key) => storage.load(key) ?? { cells: {}, order: 0 };
const unsaved = (record) => Object.entries(record.cells).filter(([, cell]) => cell.state === "saving");

function update(key, change) {
  const record = recordOf(key);
  record.order = Math.max(record.order + 1, Date.now());
  change(record);
  storage.save(key, record);
  announce("outbox");
  return record;
}

/** Returns the cells that were typed for an address, and whether the last try to send them failed. */
export const outbox = (address) => recordOf(PREFIX + address);

/** Sends a cell's text to a form's outbox address, until the server has it. */
export function enqueue(form, name, text) {
  const { outbox: address, orderParam } = form.dataset;
  update(PREFIX + address, (record) => {
    record.url = inPageLanguage(address).href; // its numbers are read as this page writes them
    record.orderParam = orderParam;
    record.closed = false;
    record.cells[name] = { text, state: "saving", order: record.order };
  });
  soon ??= setTimeout(sendAll, SOON_MS);
}

let soon = null;
let again = null;
let inFlight = 0;

function sendAll() {
  clearTimeout(soon);
  clearTimeout(again);
  soon = null;
  for (const key of storage.keys(PREFIX)) {
    const record = recordOf(key);
    if (record.closed || !unsaved(record).length) continue;
    if (inFlight < MOST_IN_FLIGHT) send(key);
    clearTimeout(again);
    again = setTimeout(sendAll, AGAIN_MS * (1 + Math.random() / 2));
  }
}

async function send(key) {
  const sent = update(key, () => {});
  const { order } = sent;
  const fields = [[sent.orderParam, order], ...unsaved(sent).map(([name, cell]) => [name, cell.text])];
  inFlight++;
  const { status, text } = await post(sent.url, fields, "application/json");
  inFlight--;

  update(key, (record) => {
    record.failed = status !== 200;
    record.closed = FOR_GOOD.includes(status);
    if (record.failed) return;
    const { saved, refused } = JSON.parse(text);
    for (const [name, cell] of unsaved(record)) {
      if (cell.order > order) continue; // typed since
      cell.state = name in refused ? "refused" : "saved";
      cell.complaint = refused[name];
      cell.asRead = saved[name];
      cell.at = Date.now();
    }
  });
}

// A browser that joins anew has no claim to what it typed in an earlier seat.
const lost = document.querySelector("[data-forgets]")?.dataset.forgets;
if (lost) storage.keys(PREFIX + lost).forEach(storage.remove);

on("visibilitychange", sendAll);
on("online", sendAll, window);
sendAll();
