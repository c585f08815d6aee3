// Counts a round's time down from the server's last word on it.
import { byId } from "./page.js";

let deadline = null;
let lastWord = null;

function tick() {
  const clock = byId("clock");
  if (!clock || clock.hidden || "paused" in clock.dataset) {
    lastWord = null;
    return;
  }
  const word = `${byId("stage").dataset.phase} ${clock.dataset.remaining}`;
  if (word !== lastWord) deadline = performance.now() + Number(clock.dataset.remaining);
  lastWord = word;
  const seconds = Math.ceil(Math.max(deadline - performance.now(), 0) / 1000);
  clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

tick();
setInterval(tick, 200);
