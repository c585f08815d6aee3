// The projector's keys, and the buttons that only a browser can act on.
import { isShortcut } from "./ahead.js";
import { settled } from "./live.js";

// A key waits for the one before it, as "next" means the one after the last shown.
let keys = Promise.resolve();
document.addEventListener("keydown", (event) => {
  if (isShortcut(event)) return;
  if (event.key === "Escape" && document.querySelector(":popover-open")) return;
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const control = () => document.querySelector(`[aria-keyshortcuts~="${CSS.escape(key)}"]`);
  if (!control()) return;
  event.preventDefault();
  if (control().dataset.sets) keys = keys.then(settled).then(() => control()?.click());
  else control().click();
});

document.addEventListener("click", ({ target }) => {
  if (target.id === "print") {
    print();
  } else if (target.id === "fullscreen") {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  } else if (target.dataset.copies) {
    getSelection().selectAllChildren(document.getElementById(target.dataset.copies));
    // navigator.clipboard does not exist over plain HTTP, which is how a classroom's server is reached.
    if (document.execCommand("copy")) target.textContent = target.dataset.done;
  }
});
