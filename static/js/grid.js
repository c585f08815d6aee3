// Selects a grid's cells by pointer and by keyboard, and shows its estimates filling in.
import { foresee, isShortcut } from "./ahead.js";
import { resolve, visit } from "./live.js";

export const DIRECTIONS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const MAP = "svg[data-select]";
const ENTRY = "tbody td:not(.note)";

/** Yields the entries from cell to the grid's edge. */
export function* beyond(cell, [down, right]) {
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

// A click has whole pixels, and the pointer events that foretell it must find the same cell.
const pointedOnMap = (map, { clientX, clientY }) =>
  nearestOnMap(map, new DOMPoint(Math.floor(clientX), Math.floor(clientY)).matrixTransform(map.getScreenCTM().inverse()));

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

document.addEventListener("keydown", (event) => {
  if (isShortcut(event)) return;
  if (event.target.matches(`[data-select] ${ENTRY}`)) moveSelection(event, event.target);
  else if (event.target.matches(MAP)) moveOnMap(event, event.target);
});

document.addEventListener("arrived", ({ detail: { changed } }) => {
  // Estimates fill in visibly when they are new ones, not when a cell is merely selected.
  const grid = document.getElementById("grid");
  if (grid && ["estrategia", "matriz", "sorteio"].some(changed)) {
    grid.classList.add("fresh");
    requestAnimationFrame(() => setTimeout(() => grid.classList.add("filling")));
  }
});
