// Keeps a dataset's page current.
import { refresh, shown } from "./live.js";
import { byId, on } from "./page.js";

let lastQuestion = null;

// A question comes as the reply to a form, but has an address of its own.
if (byId("dataset")) {
  history.replaceState(null, "", shown());
  showAsked();
  on("arrived", showAsked);
  on("visibilitychange", () => document.hidden || refresh()); // another tab may have changed it
  on("sent", ({ detail: form }) => {
    form.reset();
    refresh();
  });
}

/** Scrolls the sheet, and not the page, to the cell that a new question is about. */
function showAsked() {
  const sheet = byId("sheet");
  const cell = sheet?.querySelector(".asked");
  const question = byId("complaint")?.textContent;
  const isNew = question !== lastQuestion;
  lastQuestion = question;
  if (!cell || !isNew) return;
  const [box, at] = [sheet, cell].map((element) => element.getBoundingClientRect());
  const sideways = cell.colSpan === 1 && at.right > box.right ? at.right - box.right + 16 : 0;
  const outOfSight = at.top < box.top || at.bottom > box.bottom;
  sheet.scrollBy(sideways, outOfSight ? at.top - box.top - box.height / 3 : 0);
}
