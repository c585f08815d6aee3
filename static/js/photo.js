// Has the loupe follow a mouse until a click pins it, and asks again for a picture that did not load.
import { addressAt, pointedAt } from "./grid.js";
import { moving, visit } from "./live.js";
import { on } from "./page.js";

const REST_MS = 80; // a mouse on its way elsewhere leaves the loupe alone
const RETRY_MS = 2000;
const RETRIES = 5;

// Hovering leaves the address bar as it is, so a cell there was chosen.
const isPinned = (picture) => new URL(location.href).searchParams.has(picture.dataset.sets.split(" ")[0]);

let resting;
on("pointermove", (event) => {
  clearTimeout(resting);
  const picture = event.target.closest(".photo [data-select]");
  if (!picture || event.pointerType !== "mouse") return;
  const position = pointedAt(event);
  resting = setTimeout(() => moving || isPinned(picture) || visit(addressAt(position), null), REST_MS);
});

const images = () => document.querySelectorAll("#pictures image");

function reload(image) {
  const href = image.getAttribute("href");
  image.removeAttribute("href");
  image.setAttribute("href", href);
}

function watchImages() {
  for (const image of images()) {
    let tries = 0;
    image.onerror = () => tries++ < RETRIES && setTimeout(() => reload(image), RETRY_MS);
  }
}
watchImages();
on("arrived", watchImages);
on("online", () => images().forEach(reload), window);
