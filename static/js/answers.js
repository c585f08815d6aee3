// Typing guesses in a grid: moving among its cells, the sign, and what is wrong with one.
import { beyond, DIRECTIONS } from "./grid.js";
import { byId, isShortcut, on } from "./page.js";

const INPUT = ".answers td input";

function moveTyping(event, input) {
  const inputs = [...input.form.querySelectorAll("td input")];
  const step = (by) => inputs[inputs.indexOf(input) + by];
  const { selectionStart: start, selectionEnd: end, value } = input;
  const whole = start === 0 && end === value.length;
  let next;
  if (event.key === "Enter") {
    next = event.shiftKey ? step(-1) : (step(1) ?? input.form.querySelector(".primary"));
  } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    const cells = [...beyond(input.parentElement, DIRECTIONS[event.key])];
    next = cells.map((cell) => cell.querySelector("input")).find(Boolean);
  } else if (event.key === "ArrowLeft" && (whole || end === 0) && !event.shiftKey) {
    next = step(-1);
  } else if (event.key === "ArrowRight" && (whole || start === value.length) && !event.shiftKey) {
    next = step(1);
  } else {
    return; // the caret moves within the number
  }
  event.preventDefault();
  next?.focus();
  next?.select?.();
}

on("keydown", (event) => {
  if (event.target.matches(INPUT) && !isShortcut(event)) moveTyping(event, event.target);
});

/** Tells the stylesheet how many characters a box holds. */
export function fit(input) {
  input.className = `w${Math.max(input.value.length, 1)}`;
}

/** Reports whether a box has only the start of a number, such as its sign. */
export const isUnfinished = (input) => /^[-−–+.,\s]*$/.test(input.value);

const complaint = () => byId("complaint");
let complainedOf = null;

/** Marks a cell with what is wrong with it, or with no text takes the mark off. */
export function complain(input, text) {
  if (text) {
    input.dataset.complaint = text;
    input.setAttribute("aria-invalid", "true");
  } else {
    delete input.dataset.complaint;
    input.removeAttribute("aria-invalid");
  }
  const unfinished = input === document.activeElement && isUnfinished(input);
  if ((text && !unfinished) || input === complainedOf) showComplaint(input);
}

function showComplaint(input) {
  complainedOf = input?.dataset.complaint ? input : null;
  complaint().textContent = complainedOf?.dataset.complaint ?? "";
  complaint().hidden = !complainedOf;
  placeComplaint();
}

// It goes above its cell, where a phone's keyboard cannot cover it, unless the screen ends there.
function placeComplaint() {
  if (!complainedOf?.isConnected) return;
  const CLEAR_OF_BARS = 100;
  const box = complaint();
  box.classList.add("beside");
  const [cell, form] = [complainedOf, complainedOf.form].map((element) => element.getBoundingClientRect());
  const above = cell.top - box.offsetHeight - 4;
  const centred = cell.left + cell.width / 2 - box.offsetWidth / 2 - form.left;
  box.style.top = `${(above > CLEAR_OF_BARS ? above : cell.bottom + 4) - form.top}px`;
  box.style.left = `${Math.max(0, Math.min(centred, form.width - box.offsetWidth))}px`;
}
for (const type of ["scroll", "resize"]) addEventListener(type, placeComplaint, { capture: true });

function checkSpelling(input) {
  const { pattern, notANumber } = complaint().dataset;
  const isSlip = input.value.trim() && !new RegExp(`^(?:${pattern})$`).test(input.value);
  if (isSlip) complain(input, input.dataset.complaint ?? notANumber);
}

function onCell(type, handle) {
  on(type, ({ target }) => target.matches(INPUT) && complaint() && handle(target));
}

onCell("input", (input) => {
  fit(input);
  complain(input);
  showComplaint(null);
});
onCell("restored", (input) => {
  fit(input);
  complain(input);
  checkSpelling(input);
});
onCell("focusout", (input) => queueMicrotask(() => input.isConnected && checkSpelling(input)));
onCell("focusin", (input) => input.dataset.complaint && showComplaint(input));

function showFirstComplaint() {
  const first = document.querySelector(`${INPUT}[data-complaint]`);
  if (first) showComplaint(first);
}
on("arrived", showFirstComplaint);
on("load", showFirstComplaint, window);

// A phone's number pad may have no minus key, so a button changes the sign of
// the cell last typed in, without taking the focus and closing the pad.
let lastTyped;
onCell("focusin", (input) => {
  lastTyped = input.id;
});
on("mousedown", (event) => event.target.id === "sign" && event.preventDefault());
on("click", ({ target }) => {
  if (target.id !== "sign") return;
  const input = byId(lastTyped) ?? document.querySelector(INPUT);
  const digits = input.value.replace(/^\s*[-−–+]/, "");
  input.value = /^\s*[-−–]/.test(input.value) ? digits : `−${digits}`.slice(0, input.maxLength);
  input.focus();
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
