// Sends a file as soon as it is chosen or dropped, and changes how one is read with no page load.
import { refresh, shown } from "./live.js";
import { inPageLanguage, post } from "./request.js";

const input = document.getElementById("arquivo");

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
  input.addEventListener("change", () => input.files.length && input.form.submit());
  // A file that Back has restored has been sent already, and must not take the place of a paste.
  const forgetFile = () => (input.value = "");
  addEventListener("pageshow", forgetFile);
  input.form.addEventListener("submit", () => input.form.querySelector("textarea").value.trim() && forgetFile());
  document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  document.addEventListener("drop", async (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    input.files = await dropped(event.dataTransfer);
    input.form.submit();
  });
}

let lastQuestion = null;

// A question comes as the reply to a form, but has an address of its own.
if (document.getElementById("dataset")) {
  history.replaceState(null, "", shown());
  showAsked();
  document.addEventListener("arrived", showAsked);
  document.addEventListener("visibilitychange", () => document.hidden || refresh()); // another tab may have changed it
}

/** Scrolls the sheet, and not the page, to the cell that a new question is about. */
function showAsked() {
  const sheet = document.getElementById("sheet");
  const cell = sheet?.querySelector(".asked");
  const question = document.getElementById("complaint")?.textContent;
  const isNew = question !== lastQuestion;
  lastQuestion = question;
  if (!cell || !isNew) return;
  const [box, at] = [sheet, cell].map((element) => element.getBoundingClientRect());
  const sideways = cell.colSpan === 1 && at.right > box.right ? at.right - box.right + 16 : 0;
  const outOfSight = at.top < box.top || at.bottom > box.bottom;
  sheet.scrollBy(sideways, outOfSight ? at.top - box.top - box.height / 3 : 0);
}

// The second half of a double click would answer the next question unread.
document.addEventListener("click", (event) => event.detail > 1 && event.target.closest("#question") && event.preventDefault());

let sending = Promise.resolve(); // one at a time, since each adds to the last

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-rereads]")) return;
  event.preventDefault();
  const fields = [...new FormData(form), ...(submitter?.name ? [[submitter.name, submitter.value]] : [])];
  sending = sending.then(async () => {
    const failure = document.getElementById("failure");
    const { status, text = failure.dataset.failed } = await post(inPageLanguage(form.action), fields);
    failure.textContent = text;
    failure.hidden = status === 200;
    if (status !== 200) return failure.scrollIntoView({ block: "nearest" });
    form.reset();
    refresh();
  });
});
