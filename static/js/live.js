// Moves a page from one state to another with no page load. The URL is the
// state: a click sets it, and the page follows when the server has drawn it.
// It announces "leaving" when it asks, and "arrived" at each drawing.
import { FragmentRequest } from "./datastar.js";
import { forgetTyping, keepingInput, restoreFocus, typing } from "./focus.js";
import * as addressBar from "./history.js";
import { announce, byId, isAmong, on, opensElsewhere } from "./page.js";

const PATIENCE_MS = 12_000;
const RETRY_MS = 1500;

/** The state that the page shows, as the server last wrote it. */
export const shown = () => new URL(byId("top").dataset.state, location.href);

/** The state that the page is on its way to, or else the one that it shows, with what has been typed. */
export let wanted = shown();
export let moving = false; // until wanted is first drawn
let request = null; // for wanted, until its slow parts are drawn too
let pressed = null; // for the control under a finger
let waiting = [];

/** Calls act after the clicks before it. One that goes on from the page on show waits until they are drawn. */
export function inTurn(act, { waits = false } = {}) {
  if (waits && moving && !byId("offline").hidden) return; // a second try at a dead key is no second step
  waiting.push({ act, waits, typedBefore: typing });
  proceed();
}

function proceed() {
  while (waiting.length && !(moving && waiting[0].waits)) {
    const { act, typedBefore } = waiting.shift();
    forgetTyping(typedBefore);
    act();
  }
}

/** Sets a parameter of url, or takes it out if value is empty. */
export function setParameter(url, name, value) {
  if ((url.searchParams.get(name) ?? "") === (value ?? "")) return; // a rewrite would escape the commas
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);
}

/** Returns the wanted state with pairs of a name and a value set. An empty value takes its name out. */
export function wantedWith(pairs) {
  const url = new URL(wanted);
  for (const [name, value] of pairs) setParameter(url, name, value);
  return url;
}

/**
 * Applies a control to the wanted state. The control's href was written for the
 * state on show, so only what it sets or changes is taken from it: a quick
 * second click then builds on the first instead of undoing it.
 */
export function resolve(href, sets) {
  const target = new URL(href, location.href);
  const base = shown().searchParams;
  for (const name of new Set([...wanted.searchParams.keys(), ...base.keys()])) {
    const isUntouched = !isAmong(name, sets) && target.searchParams.get(name) === base.get(name);
    if (isUntouched) setParameter(target, name, wanted.searchParams.get(name));
  }
  return target;
}

const isWanted = (url) => String([...url.searchParams].sort()) === String([...wanted.searchParams].sort());

/**
 * Moves to url. The history gets a new entry ("pushState"), a changed one
 * ("replaceState") or, while a slider is being dragged, nothing (null).
 */
export function visit(url, history = "pushState") {
  const isNew = !isWanted(url);
  if (isNew) wanted = url;
  if (history) addressBar.write(wanted, history);
  if (!isNew) return;
  moving = true;
  load();
}

addressBar.onTraversal((url) => {
  waiting = [];
  forgetTyping();
  visit(url, null);
});

/** Takes url for the wanted state without asking the server for anything. */
export function remember(url) {
  wanted = url;
  addressBar.write(url, "replaceState");
}

/** Calls off every move, and takes url for the state on show. */
export function stay(url) {
  request?.abort();
  request = null;
  moving = false;
  waiting = [];
  byId("offline").hidden = true;
  remember(url);
}

/** Has the server draw the wanted state afresh. */
export function refresh() {
  prepare(null);
  load();
}

// A page that was sent before its slow parts were ready asks for them.
on("load", () => "unfinished" in byId("top").dataset && refresh(), window);

function prepare(url) {
  pressed?.abort();
  pressed = url && !request && !isWanted(url) ? new FragmentRequest(url) : null;
}

/** Asks for a state as soon as its control is pressed. The function says where a press would lead, if anywhere. */
export function askOnPress(destinationOf) {
  on("pointerdown", (event) => {
    const url = event.button === 0 && !opensElsewhere(event) && destinationOf(event);
    if (url) prepare(url);
  });
}

// The press became a scroll, or a room has moved on.
on("pointercancel redrawn", () => prepare(null));

async function load() {
  request?.abort(); // so the last click wins, however the replies are ordered
  if (pressed?.href !== wanted.href) prepare(null);
  const mine = pressed ?? new FragmentRequest(wanted);
  request = mine;
  pressed = null;
  announce("leaving");
  const status = await mine.merge(PATIENCE_MS, (merge, html) => {
    keepingInput(merge);
    if (html.startsWith("<header")) arrive();
  });
  if (mine !== request) return;
  if (status === 200 && !moving) {
    request = null;
  } else if (status >= 400 && status <= 500 && status !== 429) {
    location.replace(wanted); // the whole page says what is wrong
  } else {
    byId("offline").hidden = false;
    setTimeout(() => mine === request && load(), RETRY_MS);
  }
}

function arrive() {
  moving = false;
  addressBar.settle(wanted, shown());
  wanted = shown();
  byId("offline").hidden = true;
  restoreFocus();
  announce("arrived");
  queueMicrotask(proceed); // once Datastar has read the new signals, which the next request carries
}
