// Selects cells by pointer and by keyboard, and moves among the cells to type in.
import { foresee } from "./ahead.js";
import { remember, resolve, visit } from "./live.js";

const DIRECTIONS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const MAP = "svg[data-select]";
const ENTRY = "tbody td:not(.note)";

/** Yields the entries from cell to the grid's edge. */
function* beyond(cell, [down, right]) {
  const { rows } = cell.closest("table");
  for (let i = cell.parentElement.rowIndex + down, j = cell.cellIndex + right; rows[i]?.cells[j]?.matches(ENTRY); i += down, j += right) {
    yield rows[i].cells[j];
  }
}

function addressAt(grid, row, column) {
  const url = new URL(grid.dataset.select, location.href);
  url.searchParams.set("celula", `${row}-${column}`);
  return resolve(url, "celula vizinha painel passo tocar");
}

// The headings take row 0 and column 0, so these indexes count from 1.
const addressOf = (cell) => addressAt(cell.closest("table"), cell.parentElement.rowIndex, cell.cellIndex);

function select(cell, history) {
  cell.tabIndex = 0;
  cell.focus(); // at once, so that an arrow key goes on from here
  visit(addressOf(cell), { history });
}

/** Returns the cell of a heat map, counted from 0, that is nearest to a point in its units. */
function nearestOnMap(map, { x, y }) {
  const { width, height } = map.viewBox.baseVal;
  const within = (at, size) => Math.min(Math.max(Math.floor(at), 0), size - 1);
  return { row: within(y, height), column: within(x, width) };
}

const pointedOnMap = (map, { clientX, clientY }) => nearestOnMap(map, new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM().inverse()));

const addressOnMap = (map, { row, column }) => addressAt(map, row + 1, column + 1);

function selectOnMap(map, cell, history) {
  const mark = map.querySelector("rect"); // moved at once, so that an arrow key goes on from here
  mark.setAttribute("y", cell.row);
  mark.setAttribute("x", cell.column);
  visit(addressOnMap(map, cell), { history });
}

foresee((event) => {
  const cell = event.target.closest(`[data-select] ${ENTRY}`);
  const map = event instanceof MouseEvent && event.target.closest(MAP);
  if (!cell) return map && addressOnMap(map, pointedOnMap(map, event));
  const [next = cell] = event.key in DIRECTIONS ? beyond(cell, DIRECTIONS[event.key]) : []; // the same arrow again
  return addressOf(next);
});

document.addEventListener("click", (event) => {
  const cell = event.target.closest(`[data-select] ${ENTRY}`);
  const map = event.target.closest(MAP);
  if (cell) select(cell, "pushState");
  else if (map) selectOnMap(map, pointedOnMap(map, event), "pushState");
});

function moveOnMap(event, map) {
  const [down, right] = DIRECTIONS[event.key] ?? (event.key === "Enter" ? [0, 0] : []);
  if (down === undefined) return;
  event.preventDefault();
  const { x, y } = map.querySelector("rect");
  selectOnMap(map, nearestOnMap(map, { x: x.baseVal.value + right, y: y.baseVal.value + down }), "replaceState");
}

function moveSelection(event, cell) {
  if (event.key in DIRECTIONS) {
    const [next] = beyond(cell, DIRECTIONS[event.key]);
    if (next) select(next, "replaceState");
  } else if (event.key === "Enter" || event.key === " ") {
    select(cell, "pushState");
  } else {
    return;
  }
  event.preventDefault();
}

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
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target.matches(`[data-select] ${ENTRY}`)) moveSelection(event, event.target);
  else if (event.target.matches(MAP)) moveOnMap(event, event.target);
  else if (event.target.matches(".answers td input")) moveTyping(event, event.target);
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches(".answers td input")) return;
  target.removeAttribute("aria-invalid");
  if (target.form.dataset.sets) remember(target.name, target.value);
});

// A phone's number pad may have no minus key, so a button changes the sign of
// the cell last typed in, without taking the focus and closing the pad.
let lastTyped;
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".answers td input")) lastTyped = target.id;
});
document.addEventListener("mousedown", (event) => event.target.id === "sign" && event.preventDefault());
document.addEventListener("click", ({ target }) => {
  if (target.id !== "sign") return;
  const input = document.getElementById(lastTyped) ?? document.querySelector(".answers td input");
  const digits = input.value.replace(/^\s*[-−–+]/, "");
  input.value = /^\s*[-−–]/.test(input.value) ? digits : `−${digits}`;
  input.focus();
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("arrived", ({ detail: { before, after } }) => {
  const changed = (name) => before.searchParams.get(name) !== after.searchParams.get(name);
  // Estimates fill in visibly when they are new ones, not when a cell is merely selected.
  const grid = document.getElementById("grid");
  if (grid && ["estrategia", "matriz", "sorteio"].some(changed)) {
    grid.classList.add("fresh");
    requestAnimationFrame(() => setTimeout(() => grid.classList.add("filling")));
  }
});
