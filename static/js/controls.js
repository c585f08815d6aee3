// Makes links and forms that have data-sets act with no page load.
import { foresee, opensElsewhere } from "./ahead.js";
import { addressOf, awaited, resolve, visit } from "./live.js";

const AUTOPLAY_MS = 800;

function follow(link, history) {
  visit(resolve(link.href, link.dataset.sets), { history, fallback: link.href });
}

function submit(form, history, submitter) {
  const url = addressOf(form, submitter);
  visit(resolve(url, form.dataset.sets), { history, fallback: url });
}

foresee(({ target }) => {
  const link = target.closest("a[href][data-sets]");
  return link && resolve(link.href, link.dataset.sets);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link?.hreflang) link.href = resolve(link.href); // what was typed goes along to the other language
  if (!link?.dataset.sets || opensElsewhere(event)) return;
  event.preventDefault();
  if (awaited(resolve(link.href, link.dataset.sets))) return repeats.push(link.id);
  // Back should neither start again what was paused nor undo an answer.
  const inPlace = document.querySelector("a[data-autoplay]") || link.matches("[data-draft] :not([data-clears])");
  follow(link, inPlace ? "replaceState" : "pushState");
});

// A second click on "another draw" means the one after the first, so it waits for the link to lead there.
let repeats = [];
document.addEventListener("leaving", () => (repeats = []));
document.addEventListener("arrived", () => {
  const [id, ...later] = repeats;
  const link = id && document.getElementById(id);
  if (!link || !link.href || link.ariaCurrent) return;
  queueMicrotask(() => {
    follow(link, "pushState");
    repeats = later;
  });
});

// Enter in a field clicks this button too. Before a submit event, the browser would go through the form for autofill.
document.addEventListener("click", (event) => {
  const button = event.target.closest("form[data-sets] button");
  if (button?.type !== "submit") return;
  event.preventDefault();
  submit(button.form, "pushState", button);
});

// A slider redraws the page as it moves, and enters the history when let go.
for (const [type, history] of [["input", null], ["change", "pushState"]]) {
  document.addEventListener(type, ({ target }) => target.type === "range" && submit(target.form, history));
}

const STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };
foresee(({ target: slider, key }) => {
  const next = slider.type === "range" ? slider.valueAsNumber + STEPS[key] * slider.step : NaN; // the same arrow again
  if (!(next >= slider.min && next <= slider.max)) return null;
  const url = addressOf(slider.form);
  url.searchParams.set(slider.name, next);
  return resolve(url, slider.form.dataset.sets);
});

let autoplay;
function playOn() {
  const link = document.querySelector("a[data-autoplay]");
  if (link) autoplay = setTimeout(() => follow(link, "replaceState"), AUTOPLAY_MS);
}
document.addEventListener("leaving", () => clearTimeout(autoplay));
document.addEventListener("arrived", playOn);
playOn();

// On a phone the row of matrices scrolls; start with the chosen one in sight.
const chosen = document.querySelector("#matrices [aria-current]");
if (chosen) chosen.parentElement.scrollLeft = chosen.offsetLeft - innerWidth / 3;

// A link to an open similarity leads to the bottom of a long card.
document.querySelector(".comparison")?.scrollIntoView({ block: "nearest" });
