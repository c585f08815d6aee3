// Typing guesses in a grid: moving among its cells, the sign, and keeping them in the URL.
import { isShortcut } from "./ahead.js";
import { beyond, DIRECTIONS } from "./grid.js";
import { remember } from "./live.js";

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
    next = [...beyond(input.parentElement, DIRECTIONS[event.key])].find((cell) => cell.querySelector("input"))?.firstElementChild;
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

document.addEventListener("keydown", (event) => {
  if (event.target.matches(INPUT) && !isShortcut(event)) moveTyping(event, event.target);
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches(INPUT)) return;
  target.removeAttribute("aria-invalid");
  if (!target.form.dataset.sets) return;
  remember(target.name, target.value);
  typedMeanwhile.set(target.name, target.value);
});

// A reply redraws the cells without what was typed since it was asked for.
const typedMeanwhile = new Map();
document.addEventListener("leaving", () => typedMeanwhile.clear());
document.addEventListener("arrived", ({ detail: { changed } }) => {
  if (changed("matriz") || changed("sorteio")) return;
  for (const [name, value] of typedMeanwhile) {
    const input = document.getElementById(name);
    if (!input) continue;
    input.value = value;
    remember(name, value);
  }
});

// A phone's number pad may have no minus key, so a button changes the sign of
// the cell last typed in, without taking the focus and closing the pad.
let lastTyped;
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(INPUT)) lastTyped = target.id;
});
document.addEventListener("mousedown", (event) => event.target.id === "sign" && event.preventDefault());
document.addEventListener("click", ({ target }) => {
  if (target.id !== "sign") return;
  const input = document.getElementById(lastTyped) ?? document.querySelector(INPUT);
  const digits = input.value.replace(/^\s*[-−–+]/, "");
  input.value = /^\s*[-−–]/.test(input.value) ? digits : `−${digits}`;
  input.focus();
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
