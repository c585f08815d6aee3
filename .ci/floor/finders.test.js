// A name that the data no longer has is passed over in silence, so known faults are looked for here.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { usesInScripts } from "./scripts.js";
import { usesInStylesheet } from "./styles.js";
import { shortfalls } from "./support.js";
import { usesInTemplates } from "./templates.js";

const FINDERS = {
  ".ci/floor/testdata/sample.js": (file) => usesInScripts([file]),
  ".ci/floor/testdata/sample.css": usesInStylesheet,
  ".ci/floor/testdata/sample.templ": (file) => usesInTemplates([file]),
};

for (const [file, usesIn] of Object.entries(FINDERS)) {
  test(`${file} lacks what its comments say`, () => {
    const lines = readFileSync(file, "utf8").split("\n");
    const marked = lines.flatMap((text, i) => [...text.matchAll(/lacks (\S+)/g)].map(([, name]) => `${i + 1} ${name}`));
    const tooNew = usesIn(file).filter((use) => shortfalls(use).length > 0);
    const found = tooNew.map(({ line, feature }) => `${line} ${feature}`);
    assert.deepEqual(found, marked);
  });
}
