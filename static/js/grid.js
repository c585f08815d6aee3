// Selects a cell of a table or a heat map by pointer and by keyboard, and shows estimates filling in.
import { askOnPress, inTurn, resolve, visit } from "./live.js";
import { byId, isShortcut, on } from "./page.js";

export const DIRECTIONS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const ENTRY = "tbody td:not(.note)";

const selectable = () => document.querySelector("[data-select]");
const isOffered = (cell) => cell?.matches(`${ENTRY}:not([data-holes-only] :not(.blank))`);
const isMap = (grid) => grid instanceof SVGElement;

/** Yields the entries of a table from cell to its edge. */
export function* beyond(cell, [down, right]) {
  const { rows } = cell.closest("table");
  const next = rows[cell.parentElement.rowIndex + down]?.cells[cell.cellIndex + right];
  if (!next?.matches(ENTRY)) return;
  yield next;
  yield* beyond(next, [down, right]);
}

// A position is a row and a column, from 1. In a table, the headings take row 0 and column 0.
const positionOf = (cell) => [cell.parentElement.rowIndex, cell.cellIndex];

function nearestOnMap(map, [row, column]) {
  const { width, height } = map.viewBox.baseVal;
  const within = (at, size) => Math.min(Math.max(Math.floor(at), 1), size);
  return [within(row, height), within(column, width)];
}

/** Returns where a pointer is, in a picture's own units. A click has whole pixels, and its press must agree. */
export const pointOn = (map, { clientX, clientY }) =>
  new DOMPoint(Math.floor(clientX), Math.floor(clientY)).matrixTransform(map.getScreenCTM().inverse());

/** Returns the position under a pointer, if that can be selected. */
export function pointedAt(event) {
  const { target } = event;
  const grid = target.closest("[data-select]");
  if (!isMap(grid)) return grid && isOffered(target.closest("td")) && positionOf(target.closest("td"));
  const { x, y } = pointOn(grid, event);
  return nearestOnMap(grid, [y + 1, x + 1]);
}

export function addressAt([row, column]) {
  const { select, sets } = selectable().dataset;
  return resolve(`${select}${row}-${column}`, sets);
}

function moveCursor([row, column]) {
  const grid = selectable();
  if (isMap(grid)) {
    for (const cursor of document.querySelectorAll("[data-select] rect")) {
      cursor.setAttribute("y", row - 1);
      cursor.setAttribute("x", column - 1);
    }
  } else {
    const cell = grid?.rows[row]?.cells[column];
    cell?.setAttribute("tabindex", 0);
    cell?.focus();
  }
}

// The cursor moves at once, and stays ahead of the replies, so that an arrow key goes on from there.
let ahead = null;
on("arrived", () => ahead && moveCursor(ahead));

function select(position, history) {
  ahead = position;
  moveCursor(position);
  inTurn(() => {
    if (ahead === position) ahead = null;
    if (selectable()) visit(addressAt(position), history);
  });
}
on("popstate", () => (ahead = null), window);

askOnPress((event) => pointedAt(event) && addressAt(pointedAt(event)));
on("click", (event) => pointedAt(event) && select(pointedAt(event), "pushState"));

/** Returns the position one step from the cursor, which is in the focused cell or map. */
function stepFrom(focused, [down, right]) {
  if (!isMap(focused)) return positionOf([...beyond(focused, [down, right])].find(isOffered) ?? focused);
  const { x, y } = focused.querySelector("rect");
  return nearestOnMap(focused, [y.baseVal.value + 1 + down, x.baseVal.value + 1 + right]);
}

on("keydown", (event) => {
  const { target, key } = event;
  const isArrow = key in DIRECTIONS;
  const acts = isArrow || key === "Enter" || key === " ";
  if (
    !acts ||
    event.defaultPrevented ||
    isShortcut(event) ||
    !target.matches(`svg[data-select], [data-select] ${ENTRY}`)
  )
    return;
  event.preventDefault();
  select(stepFrom(target, DIRECTIONS[key] ?? [0, 0]), isArrow ? "replaceState" : "pushState");
});

let subject = byId("grid")?.dataset.subject;
on("arrived", () => {
  const grid = byId("grid");
  if (grid?.dataset.subject === subject) return;
  subject = grid?.dataset.subject;
  grid?.classList.add("fresh");
  requestAnimationFrame(() => setTimeout(() => grid?.classList.add("filling")));
});
