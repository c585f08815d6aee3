// Takes a dropped file or folder, and keeps a dataset's page current.
import { refresh, shown } from "./live.js";
import { byId, on } from "./page.js";

const input = document.querySelector("[type=file]");

/** Returns the files in a dropped entry: itself, or all those within a folder. */
async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return files;
    for (const child of some) files.push(...(await filesIn(child)));
  }
}

async function dropped({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return files;
  const all = (await Promise.all(entries.map(filesIn))).flat().filter(({ name }) => !name.startsWith("."));
  const arrays = all.filter(({ name }) => /\.npy$/i.test(name));
  const chosen = new DataTransfer();
  for (const file of arrays.length ? arrays : all) chosen.items.add(file);
  return chosen.files;
}

if (input) {
  input.form.addEventListener("submit", () => {
    if (input.form.querySelector("textarea").value.trim()) input.value = ""; // a paste wins over a file
  });
  on("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  on("drop", async (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    input.files = await dropped(event.dataTransfer);
    input.form.submit();
  });
}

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
