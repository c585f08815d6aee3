// Finds the features that a stylesheet uses.
import { readFileSync } from "node:fs";
import { find, parse, walk } from "css-tree";
import { childrenOf, isKnown, lastName } from "./support.js";

// The data has these units by family, and the others by name.
const UNIT_FAMILIES = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
];

// A function is either a type or a kind of one: css.types.round, css.types.color.color-mix.
const types = childrenOf("css.types");
const functions = [...types, ...types.flatMap(childrenOf)];

/** Returns the names that the data might have for a node, given what encloses it. */
function candidates(node, { declaration, rule }) {
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`];
    case "Feature":
      return [`css.at-rules.media.${node.name}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Rule":
      return rule ? ["css.selectors.nesting"] : [];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      return [`css.properties.${declaration?.property}.${node.name}`];
    case "Dimension": {
      const family = UNIT_FAMILIES.find(([pattern]) => pattern.test(node.unit));
      return [`css.types.length.${family?.[1] ?? node.unit}`];
    }
    case "Function": {
      const feature = functions.find((path) => lastName(path) === node.name);
      const isRelativeColour = node.children.first?.name === "from";
      return [isRelativeColour ? `${feature}.relative_syntax` : `${feature}`];
    }
    default:
      return [];
  }
}

/** Returns the features that a browser must have for the condition of an @supports rule to hold. */
function requiredBy(condition) {
  const features = [];
  if (!find(condition, (node) => node.type === "Identifier" && ["not", "or"].includes(node.name))) {
    walk(condition, function (node) {
      features.push(...candidates(node, this).filter(isKnown));
    });
  }
  return features;
}

const isSupportsRule = (node) => node?.type === "Atrule" && node.name === "supports";

export function usesInStylesheet(file) {
  const tree = parse(readFileSync(file, "utf8"), {
    positions: true,
    parseCustomProperty: true,
    onParseError(error) {
      throw new Error(`${file}:${error.line}: ${error.message}`); // what is not parsed would go unchecked
    },
  });
  const uses = [];
  const conditions = [];
  walk(tree, {
    enter(node) {
      if (isSupportsRule(node)) conditions.push(requiredBy(node.prelude));
      if (this.atrulePrelude && isSupportsRule(this.atrule)) return; // asking about a feature is not using it
      const { property } = this.declaration ?? node;
      const hasTwin = this.block?.children.some((sibling) => sibling.property === `-webkit-${property}`);
      const prefix = hasTwin ? "-webkit-" : undefined;
      for (const feature of candidates(node, this).filter(isKnown)) {
        uses.push({ file, line: node.loc.start.line, feature, prefix, guards: conditions.flat() });
      }
    },
    leave(node) {
      if (isSupportsRule(node)) conditions.pop();
    },
  });
  return uses;
}
