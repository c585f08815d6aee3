// Keeps what is projected within the screen, and lets the buttons fade while the pointer rests.
import { byId, on } from "./page.js";

const REST_MS = 2500;
const SMALLEST = 0.5;

// The idea beside the grid is all in rem, and --fit scales that.
function fit() {
  const idea = byId("idea");
  const isTooWide = (box) => box.scrollWidth > box.clientWidth;
  for (let scale = 1; scale >= SMALLEST; scale -= 0.05) {
    document.documentElement.style.setProperty("--fit", scale.toFixed(2));
    if (idea.scrollHeight <= idea.clientHeight && ![idea, ...idea.querySelectorAll(".scroller")].some(isTooWide))
      return;
  }
}

on("arrived", fit);
document.addEventListener("toggle", fit, { capture: true });
on("resize load", fit, window);
on("loadingdone", fit, document.fonts);

// On a phone a slide scrolls, and the next one starts from its question.
const position = () => document.querySelector(".question .quiet")?.textContent;
let slide = position();
on("arrived", () => {
  if (slide !== position()) scrollTo(0, 0);
  slide = position();
});

let resting;
function wake() {
  document.body.classList.remove("resting");
  clearTimeout(resting);
  resting = setTimeout(() => document.body.classList.add("resting"), REST_MS);
}
on("pointermove pointerdown", wake);
wake();
