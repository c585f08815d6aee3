// A round under way: its clock, and the guesses that have not been sent yet.
import { say } from "./room.js";

const LAST_CALL_MS = 2500;

const board = () => document.querySelector("[data-draft]");
const fields = (form) => new URLSearchParams(new FormData(form)).toString();

// Unsent guesses stay in this browser, so a reload or a closed tab loses none.
const draftKey = () => `draft-${board().dataset.draft.split("-")[0]}`;
const unsent = () => {
  const draft = JSON.parse(localStorage.getItem(draftKey()));
  return draft?.round === board().dataset.draft ? new URLSearchParams(draft.fields) : null;
};
const warn = () => say(document.getElementById("feedback").dataset.unsent);

document.addEventListener("input", ({ target }) => {
  if (!target.closest("[data-draft]")) return;
  warn();
  localStorage.setItem(draftKey(), JSON.stringify({ round: board().dataset.draft, fields: fields(target.form) }));
});

document.addEventListener("acknowledged", ({ target, detail }) => {
  if (!target.closest("[data-draft]")) return;
  if (fields(target) === detail.toString()) localStorage.removeItem(draftKey());
  else warn(); // more was typed meanwhile
});

let restored = null;
function restore() {
  if (!board() || board() === restored) return;
  restored = board();
  const draft = unsent();
  if (!draft) return;
  for (const input of restored.querySelectorAll("td input")) input.value = draft.get(input.name) ?? "";
  warn();
}

// The server keeps the time; this only counts down from its last word.
let deadline = null;
let lastWord = null;
function tick() {
  const clock = document.getElementById("clock");
  if (!clock || clock.hidden) return;
  const word = `${document.getElementById("stage").dataset.phase} ${clock.dataset.remaining}`;
  if (word !== lastWord) [lastWord, deadline] = [word, performance.now() + Number(clock.dataset.remaining)];
  const left = Math.max(deadline - performance.now(), 0);
  const seconds = Math.ceil(left / 1000);
  clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (left < LAST_CALL_MS && board() && unsent()) lastCall(board().querySelector("form"));
}

// Whoever is still typing as time runs out hands in what they have, at each change.
let handedIn = null;
function lastCall(form) {
  if (fields(form) === handedIn) return;
  handedIn = fields(form);
  form.action = new URL("?final=1", form.action);
  form.requestSubmit();
}

if (document.getElementById("stage")) {
  document.addEventListener("redrawn", restore);
  restore();
  tick();
  setInterval(tick, 200);
}
