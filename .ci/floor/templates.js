// Finds the elements and attributes that templates use.
import { execFileSync } from "node:child_process";
import { isKnown } from "./support.js";

function featuresOf({ element, attribute, value }) {
  const tag = ["html", "svg", "mathml"].map((language) => `${language}.elements.${element}`).find(isKnown);
  if (!attribute) return [`${tag}`];
  const owners = [`${tag}.${attribute}`, `${tag?.split(".")[0]}.global_attributes.${attribute}`];
  return owners.flatMap((owner) => [owner, `${owner}.${value}`, `${owner}_${value}`]);
}

export function usesInTemplates(files) {
  const listing = execFileSync("go", ["run", "./.ci/floor/tags", ...files], { maxBuffer: Infinity });
  return JSON.parse(listing).flatMap((item) =>
    featuresOf(item)
      .filter(isKnown)
      .map((feature) => ({ file: item.file, line: item.line, feature })),
  );
}
