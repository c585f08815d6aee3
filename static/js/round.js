// Shows how each of a student's guesses in a room stands with the server.
import { complain, fit, isUnfinished } from "./answers.js";
import { enqueue, outbox } from "./outbox.js";
import { byId, inPageLanguage, isAmong, on } from "./page.js";

const board = () => document.querySelector("[data-outbox]");
const record = () => outbox(board().dataset.outbox);

// What is being typed is left as it is, where any other cell shows its number as the server read it.
let typing = null;

on("input", ({ target }) => {
  if (!target.closest("[data-outbox]")) return;
  typing = target;
  enqueue(board(), target.name, isUnfinished(target) ? "" : target.value);
});

on("focusout", () => {
  typing = null;
  queueMicrotask(show);
});

on("submit", (event) => {
  if (!event.target.matches("[data-outbox]")) return;
  event.preventDefault();
  enqueue(board(), byId("send").name, byId("send").value);
});

function showCell(input, cell) {
  // The page itself knows better about what was saved before it was asked for.
  const outdated = !cell || (cell.at < performance.timeOrigin && (cell.state === "saved" || input.defaultValue));
  const text = outdated || input === typing ? input.value : (cell.asRead ?? cell.text);
  if (text !== input.value) {
    input.value = text;
    fit(input);
  }
  const state = outdated ? "saved" : cell.state;
  const complaint = outdated ? input.dataset.complaint : cell.complaint;
  if (complaint !== input.dataset.complaint && state !== "saving") complain(input, complaint);
  input.parentElement.dataset.state = state === "saved" && (isUnfinished(input) || complaint) ? "" : state;
}

function overallState(form, { cells, failed }) {
  if (Object.values(cells).some((cell) => cell.state === "saving")) return failed ? "retrying" : "saving";
  if (form.querySelector("[data-state=refused]")) return "refused";
  if (byId("send").name in cells || "isFinished" in byId("feedback").dataset) return "finished";
  return form.querySelector("[data-state=saved]") ? "saved" : "untouched";
}

function show() {
  if (!board()) return;
  const { cells, failed } = record();
  const late = byId("late");
  if (late) {
    const isLost = ([name, cell]) => cell.state === "saving" && isAmong(name, late.dataset.params);
    late.hidden = !Object.entries(cells).some(isLost);
    return;
  }
  for (const input of board().querySelectorAll("td input")) showCell(input, cells[input.name]);
  const state = overallState(board(), { cells, failed });
  const feedback = byId("feedback");
  if (feedback.className !== state) {
    feedback.className = state;
    feedback.textContent = feedback.dataset[state];
  }
}

// A refusal was worded, and its number read, in the language of an earlier page.
function sendRefusedAgain() {
  if (!board() || record().url === inPageLanguage(board().dataset.outbox).href) return;
  for (const [name, { state, text }] of Object.entries(record().cells)) {
    if (state === "refused" && !byId("late")) enqueue(board(), name, text);
  }
}

sendRefusedAgain();
on("redrawn outbox visibilitychange", show);
on("storage", show, window);
show();
