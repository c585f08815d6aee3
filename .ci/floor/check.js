// Fails if the pages use something that a floor browser lacks. Run it from the repository's root.
// To use such a feature, put it under @supports, beside its -webkit- twin, or in allowed.js.
import { readdirSync } from "node:fs";
import { ALLOWED } from "./allowed.js";
import { usesInScripts } from "./scripts.js";
import { usesInStylesheet } from "./styles.js";
import { shortfalls } from "./support.js";
import { usesInTemplates } from "./templates.js";

const filesIn = (folder, extension) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(extension))
    .map((name) => `${folder}/${name}`);

const tooNew = [
  ...usesInScripts(filesIn("static", ".js")),
  ...filesIn("static", ".css").flatMap(usesInStylesheet),
  ...usesInTemplates(filesIn("web", ".templ")),
].filter((use) => shortfalls(use).length > 0);

const allows = ({ feature, file }, use) =>
  (use.feature === feature || use.feature.startsWith(`${feature}.`)) && (!file || file === use.file);

const faults = new Set();
for (const use of tooNew) {
  if (ALLOWED.some((entry) => allows(entry, use))) continue;
  faults.add(`${use.file}:${use.line}: ${use.feature} needs ${shortfalls(use).join(", ")}`);
}
for (const entry of ALLOWED) {
  if (tooNew.some((use) => allows(entry, use))) continue;
  faults.add(`.ci/floor/allowed.js: ${entry.feature} no longer needs its entry`);
}

for (const fault of faults) console.error(fault);
process.exitCode = faults.size > 0 ? 1 : 0;
