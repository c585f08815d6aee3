// Takes a dropped file or folder.
import { on } from "./page.js";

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
    if (input.form.querySelector("textarea")?.value.trim()) input.value = ""; // a paste wins over a file
  });
  on("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  on("drop", async (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    input.files = await dropped(event.dataTransfer);
    input.form.submit();
  });
}
