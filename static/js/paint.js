// Paints strokes on a photo.
import { pointOn } from "./grid.js";
import { inTurn, visit, wanted, wantedWith } from "./live.js";
import { on } from "./page.js";

const LEAST_STEP = 7; // on the canvas; a URL holds only so many points

let stroke = null;
let wet = []; // the strokes that the server has not drawn yet

function showWet() {
  for (const path of document.querySelectorAll("[data-paint] .wet")) {
    const { width, height } = path.ownerSVGElement.viewBox.baseVal;
    const canvas = Number(path.ownerSVGElement.dataset.canvas);
    const inPixels = ([x, y]) => `${(x * width) / canvas} ${(y * height) / canvas}`;
    path.setAttribute("d", wet.map((points) => `M${[points[0], ...points].map(inPixels).join("L")}`).join(""));
  }
}

on("arrived", () => {
  wet = stroke ? [stroke.points] : [];
  showWet();
});

function extend(event) {
  const { picture, points } = stroke;
  const { width, height } = picture.viewBox.baseVal;
  const canvas = Number(picture.dataset.canvas);
  const at = pointOn(picture, event);
  const point = [at.x / width, at.y / height].map((share) => Math.round(canvas * Math.min(Math.max(share, 0), 1)));
  const last = points.at(-1);
  const leastStep = event.type === "pointermove" ? LEAST_STEP : 1;
  if (last && Math.hypot(point[0] - last[0], point[1] - last[1]) < leastStep) return;
  points.push(point);
  showWet();
}

on("pointerdown", (event) => {
  const picture = event.target.closest("[data-paint]");
  if (!picture || stroke || event.button !== 0) return;
  event.preventDefault();
  stroke = { picture, pointer: event.pointerId, points: [] };
  wet.push(stroke.points);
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
