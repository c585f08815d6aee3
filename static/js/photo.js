// Paints strokes on a photo, and has the loupe follow a mouse until a click puts it down.
import { addressAt, moveCursor, pointedAt, pointOn } from "./grid.js";
import { inTurn, moving, visit, wanted, wantedWith } from "./live.js";
import { on } from "./page.js";

const LEAST_STEP = 7; // on the canvas; a URL holds only so many points

let stroke = null;

function extend(event) {
  const { picture, points } = stroke;
  const { width, height } = picture.viewBox.baseVal;
  const canvas = Number(picture.dataset.canvas);
  const at = pointOn(picture, event);
  const point = [at.x / width, at.y / height].map((share) => Math.round(canvas * Math.min(Math.max(share, 0), 1)));
  const last = points.at(-1);
  if (last && Math.hypot(point[0] - last[0], point[1] - last[1]) < LEAST_STEP && event.type === "pointermove") return;
  if (String(point) !== String(last)) points.push(point);
  showStroke();
}

// The line stands in for the stroke until the server has drawn it.
function showStroke() {
  if (!stroke) return;
  const { width, height } = stroke.picture.viewBox.baseVal;
  const canvas = Number(stroke.picture.dataset.canvas);
  const path = [stroke.points[0], ...stroke.points].map(([x, y]) => [(x * width) / canvas, (y * height) / canvas]);
  for (const line of document.querySelectorAll("[data-paint] polyline")) line.setAttribute("points", path.join(" "));
}
on("arrived", showStroke);

on("pointerdown", (event) => {
  const picture = event.target.closest("[data-paint]");
  if (!picture || stroke || event.button !== 0) return;
  event.preventDefault();
  stroke = { picture, pointer: event.pointerId, points: [] };
  extend(event);
});

on("pointermove", (event) => event.pointerId === stroke?.pointer && extend(event));

on("pointerup pointercancel", (event) => {
  if (event.pointerId !== stroke?.pointer) return;
  if (event.type === "pointerup") extend(event);
  const name = stroke.picture.dataset.paint;
  const added = stroke.points.flat().join("-");
  stroke = null;
  inTurn(() => visit(wantedWith([[name, [wanted.searchParams.get(name), added].filter(Boolean).join("_")]])));
});

let isPutDown = !document.body.matches(".photo");
let hovered = null;

// Hovering asks only when the last answer has come, and leaves the history alone.
function followMouse() {
  if (!hovered || moving) return;
  visit(addressAt(hovered), null);
  hovered = null;
}
on("arrived", () => queueMicrotask(followMouse));

on("pointermove", (event) => {
  hovered = !isPutDown && event.pointerType === "mouse" && pointedAt(event);
  if (hovered) moveCursor(hovered);
  followMouse();
});

on("click", (event) => {
  if (!pointedAt(event)) return;
  isPutDown = true;
  hovered = null;
});
