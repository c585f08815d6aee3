// What the oldest browsers that the lab serves can do. A feature is named by its
// path in MDN's compatibility data, such as "api.AbortSignal.timeout_static".
import { createRequire } from "node:module";

const FLOOR = { safari: "15.4", safari_ios: "15.4", chrome: "109" };

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const lookUp = (feature) => feature.split(".").reduce((entry, key) => entry?.[key], data);

export const isKnown = (feature) => Boolean(lookUp(feature)?.__compat);

/** Returns the features directly under a path. */
export const childrenOf = (path) =>
  Object.keys(lookUp(path))
    .filter((key) => key !== "__compat")
    .map((key) => `${path}.${key}`);

export const lastName = (feature) => feature.split(".").at(-1);

const compareVersions = (a, b) => a.localeCompare(b, "en", { numeric: true });

/** Returns the version since which a browser has a feature, in whole or in part, plain or with that prefix. */
function firstVersion(browser, feature, prefix) {
  return [lookUp(feature).__compat.support[browser]]
    .flat()
    .filter((range) => range.version_added && range.version_added !== "preview" && !range.flags)
    .filter((range) => !range.alternative_name && (!range.prefix || range.prefix === prefix))
    .filter((range) => !range.version_removed || compareVersions(range.version_removed, FLOOR[browser]) > 0)
    .map((range) => range.version_added.replace("≤", ""))
    .sort(compareVersions)[0];
}

function lacks(browser, feature, prefix) {
  const first = firstVersion(browser, feature, prefix);
  return !first || compareVersions(first, FLOOR[browser]) > 0;
}

/**
 * Describes each floor browser that would reach a use of a feature without having it. The
 * prefix is that of a twin beside the use, and the guards are features that it is conditional on.
 */
export function shortfalls({ feature, prefix, guards = [] }) {
  return Object.keys(FLOOR)
    .filter((browser) => lacks(browser, feature, prefix) && !guards.some((guard) => lacks(browser, guard)))
    .map((browser) => `${data.browsers[browser].name} ${firstVersion(browser, feature, prefix) ?? "(no version)"}`);
}
