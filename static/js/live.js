// Moves a page from one state to another with no page load. The URL is the
// state: a click sets it, and the page follows when the server has drawn it.
import { FragmentRequest } from "./datastar.js";
import * as addressBar from "./history.js";

const PATIENCE_MS = 12_000;
const RETRY_MS = 1500;

/** The state that the page shows, as the server last wrote it. */
export const shown = () => new URL(document.getElementById("top").dataset.state, location.href);

let wanted = shown();
let current = null; // the request for wanted, until the page shows it
let prepared = null;

/** The state that the page is on its way to, or else the one that it shows, with what has been typed. */
export const heading = () => new URL(wanted);

/** Reports whether a parameter is in a list of names, of which one that ends in "-" stands for a family. */
export const isAmong = (name, list = "") =>
  list.split(" ").some((item) => (item.endsWith("-") ? name.startsWith(item) : name === item));

/** Returns the URL that a form would ask for. */
export function addressOf(form, submitter) {
  const url = new URL(form.action);
  url.search = new URLSearchParams([...new FormData(form, submitter)].filter(([, value]) => value !== ""));
  return url;
}

/**
 * Applies a control to the wanted state. The control's href was written for the
 * state on show, so only what it sets or changes is taken from it: a quick
 * second click then builds on the first instead of undoing it.
 */
export function resolve(href, sets = "") {
  const target = new URL(href, location.href);
  const base = shown().searchParams;
  const pending = wanted.searchParams;
  for (const name of new Set([...pending.keys(), ...base.keys()])) {
    if (!isAmong(name, sets) && target.searchParams.get(name) === base.get(name)) {
      setParameter(target, name, pending.get(name));
    }
  }
  return target;
}

function setParameter(url, name, value) {
  if ((url.searchParams.get(name) ?? "") === (value ?? "")) return; // a rewrite would escape the commas
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);
}

/** Keeps pairs of a name and a value in the URL without asking the server for anything. */
export function remember(pairs) {
  wanted = new URL(wanted);
  for (const [name, value] of pairs) setParameter(wanted, name, value);
  addressBar.write(wanted, "replaceState");
}

/** Calls off the move under way, and takes url for the state on show. */
export function stay(url) {
  current?.abort();
  current = null;
  wanted = url;
  document.getElementById("offline").hidden = true;
  remember([]);
}

/**
 * Asks for url, or for nothing, ahead of a visit. The server declines a
 * tentative request that would take heavy work.
 */
export function prepare(url, { tentative = false } = {}) {
  if (url && url.href === prepared?.href && (tentative || !prepared.failed)) return;
  prepared?.abort();
  prepared = current || !url || sameState(url, wanted) ? null : new FragmentRequest(url, { tentative });
}

const sameState = (a, b) => String([...a.searchParams].sort()) === String([...b.searchParams].sort());

/** Reports whether the page is already on its way to url. */
export const awaited = (url) => current !== null && url.href === wanted.href;

/**
 * Moves to url. The history gets a new entry ("pushState"), a changed one
 * ("replaceState") or, while a slider is being dragged, nothing (null). If the
 * server refuses url, the browser loads fallback.
 */
export function visit(url, { history = "pushState", fallback = url } = {}) {
  const there = !current && sameState(url, wanted);
  if (history) addressBar.write(there ? wanted : url, history);
  if (there || awaited(url)) return;
  wanted = url;
  load(fallback);
}
addressBar.onTraversal((url) => visit(url, { history: null }));

/** Has the server draw the wanted state afresh. */
export function refresh() {
  prepare(null);
  load(wanted);
}

// A page that was sent before its slow parts were ready asks for them.
addEventListener("load", () => "unfinished" in document.getElementById("top").dataset && refresh());

async function load(fallback) {
  current?.abort(); // so the last click wins, however the replies are ordered
  if (prepared?.href !== wanted.href) prepare(null);
  const request = (current = prepared ?? new FragmentRequest(wanted));
  prepared = null;
  let focused = document.activeElement;
  const before = shown();
  announce("leaving");

  const status = await request.merge(PATIENCE_MS, () => {
    if (document.activeElement !== document.body) focused = document.activeElement;
  });
  if (request !== current) return;
  if (status !== 200 && request.tentative) return load(fallback);

  const unreachable = status === 0 || status === 429 || status > 500;
  document.getElementById("offline").hidden = !unreachable;
  if (unreachable) {
    setTimeout(() => request === current && load(fallback), RETRY_MS);
  } else if (status !== 200) {
    location.replace(fallback); // the whole page says what is wrong
  } else {
    current = null;
    addressBar.settle(wanted, shown());
    wanted = shown();
    restoreFocus(focused);
    announce("arrived", { changed: (name) => before.searchParams.get(name) !== shown().searchParams.get(name) });
  }
}

function announce(name, detail) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

/** Resolves once the page shows the wanted state. */
export async function settled() {
  if (current) await new Promise((done) => document.addEventListener("arrived", done, { once: true }));
}

function restoreFocus(focused) {
  if (document.activeElement !== document.body) return; // where it also is after a click in Safari
  const twin = focused.closest("[role=grid]") ? "tab-stop" : focused.id;
  const marked = document.querySelector("[autofocus]");
  if (marked) marked.focus();
  else if (!focused.isConnected) (document.getElementById(twin) ?? document.querySelector("#tab-stop, .answers td input"))?.focus({ preventScroll: true });
}
