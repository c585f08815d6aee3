// Most of a vast grid starts out of sight, so its first frame draws only the corner that shows.

const drawWhole = () => document.querySelector(".corner")?.classList.remove("corner");

/** Prepares a fragment that is about to enter the page. */
export function drawCornerFirst(fragment) {
  const grid = fragment.querySelector(".vast");
  if (!grid) return;
  grid.classList.add("corner");
  requestAnimationFrame(() => setTimeout(drawWhole));
}

/** Focuses an element, even in a cell that has yet to be drawn. */
export function focusOn(element, options) {
  if (!element?.getClientRects().length) drawWhole();
  element?.focus(options);
}
