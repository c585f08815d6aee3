// Asks for what a click will need before the click, so that only drawing is left.
// A pointer at rest, the focus and the control last used each foretell one.
import { prepare } from "./live.js";

const REST_MS = 50;

const destinations = [];

/** Adds a function that says where a click at an event's place would lead, if anywhere. */
export const foresee = (destination) => destinations.push(destination);

const destinationOf = (event) => destinations.map((destination) => destination(event)).find(Boolean);

/** Reports whether a key press is one of the browser's own shortcuts. */
export const isShortcut = (event) => event.altKey || event.ctrlKey || event.metaKey;

/** Reports whether a click is meant for another tab or window. */
export const opensElsewhere = (event) => isShortcut(event) || event.shiftKey;

let aim = null;
let resting;

function aimAt(event) {
  aim = event;
  clearTimeout(resting);
  resting = setTimeout(() => prepare(aim?.target.isConnected && destinationOf(aim), { tentative: true }), REST_MS);
}

for (const type of ["pointermove", "focusin", "click", "keyup"]) document.addEventListener(type, aimAt);
document.addEventListener("arrived", () => aimAt(aim));

document.addEventListener("pointerdown", (event) => {
  clearTimeout(resting);
  if (event.button === 0 && !opensElsewhere(event)) prepare(destinationOf(event));
});
// A press became a scroll, or a room has moved on since its page was asked for.
for (const type of ["pointercancel", "redrawn"]) document.addEventListener(type, () => prepare(null));
