// Makes links, forms and keys move the page with no page load. A click that has
// to wait its turn finds its control again by id, as the page has then drawn it.
import { askOnPress, inTurn, moving, resolve, setParameter, visit } from "./live.js";
import { byId, fieldsOf, isShortcut, on, opensElsewhere } from "./page.js";

const AUTOPLAY_MS = 800;
const BOX = "input:not([type])";

const isLive = (link) => link.matches("[data-sets], [data-relative]");

const destinationOf = (href, { dataset }) => (dataset.sets ? resolve(href, dataset.sets) : new URL(href));

function follow(id) {
  const link = byId(id);
  if (!link?.href) return;
  // What was typed goes along to the other language.
  if (!isLive(link)) return location.assign(link.hreflang ? resolve(link.href) : link.href);
  // Back should neither start again what was paused nor undo an answer.
  const isPlaying = document.querySelector("[data-autoplay]") && !link.id.endsWith("-slide");
  const inPlace = isPlaying || link.matches("[data-draft] :not([data-clears])");
  visit(destinationOf(link.href, link), inPlace ? "replaceState" : "pushState");
}

on("click", (event) => {
  const link = event.target.closest("a[id]:not([target])");
  if (!link || opensElsewhere(event)) return;
  event.preventDefault();
  inTurn(() => follow(link.id), { waits: !link.dataset.sets });
});

askOnPress(({ target }) => {
  const link = target.closest("a[href]");
  return link && isLive(link) && destinationOf(link.href, link);
});

/** Returns the URL that a form would ask for. */
export function addressOf(form, submitter) {
  const url = new URL(form.action);
  url.search = new URLSearchParams(fieldsOf(form, submitter).filter(([, value]) => value !== ""));
  return url;
}

/** Sends the form of a button or a slider, with what the slider or the form's box holds now. */
function submit({ id, value, form }, history) {
  const typed = form.querySelector(BOX)?.value;
  const send = () => {
    const control = byId(id);
    if (!control) return;
    if (control.type === "range") control.value = value;
    const url = addressOf(control.form, control.type === "submit" ? control : null);
    const box = control.form.querySelector(BOX);
    if (box) setParameter(url, box.name, typed);
    visit(destinationOf(url, control.form), history);
  };
  inTurn(send, { waits: !form.dataset.sets });
}

on("submit", (event) => {
  if (!isLive(event.target)) return;
  event.preventDefault();
  submit(event.submitter ?? event.target.querySelector("button:not([type]), [type=range]"), "pushState");
});

// A slider redraws the page as it moves, and enters the history when let go.
on("input", ({ target }) => target.type === "range" && submit(target, null));
on("change", ({ target }) => target.type === "range" && submit(target, "pushState"));

on("keydown", (event) => {
  if (isShortcut(event) || (event.key === "Escape" && document.querySelector("dialog[open]"))) return;
  if (event.key === " " && event.target.matches("button, summary")) return;
  const key = event.key.length === 1 ? event.key.toUpperCase().replace(" ", "Space") : event.key;
  const control = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (!(event.repeat && moving)) control.click(); // a held key goes no faster than the page
});

let autoplay;
function playOn() {
  clearTimeout(autoplay);
  const link = document.querySelector("[data-autoplay]");
  if (link) autoplay = setTimeout(() => follow(link.id), AUTOPLAY_MS);
}
on("leaving", () => clearTimeout(autoplay));
on("arrived", playOn);
playOn();

// On a phone the row of matrices scrolls; start with the chosen one in sight.
const chosen = document.querySelector("#matrices [aria-current]");
if (chosen) chosen.parentElement.scrollLeft = chosen.offsetLeft - innerWidth / 3;

// A link to an open similarity leads to the bottom of a long card.
document.querySelector(".comparison")?.scrollIntoView({ block: "nearest" });
