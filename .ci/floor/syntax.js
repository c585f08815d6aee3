// Finds the newer syntax in a script, and the selectors in its strings.
import { parseRegExpLiteral, visitRegExpAST } from "@eslint-community/regexpp";
import ts from "typescript";

function regExpFeatures(literal) {
  const features = [];
  visitRegExpAST(parseRegExpLiteral(literal), {
    onAssertionEnter: ({ kind }) => features.push(`javascript.regular_expressions.${kind}_assertion`),
    onModifiersEnter: () => features.push("javascript.regular_expressions.modifier"),
    onFlagsEnter: ({ unicodeSets }) => unicodeSets && features.push("javascript.builtins.RegExp.unicodeSets"),
  });
  return features;
}

function stringFeatures(text) {
  // A pattern or a selector may be put together from pieces, none of which would parse alone.
  const features = [...text.matchAll(/:([a-z-]+)/g)].map(([, name]) => `css.selectors.${name}`);
  if (/\(\?<[=!]/.test(text)) features.push("javascript.regular_expressions.lookbehind_assertion");
  return features;
}

/** Returns the names that the data might have for a node's syntax. What ES2021 has is older than the floor. */
export function syntaxFeatures(node) {
  if (ts.isRegularExpressionLiteral(node)) return regExpFeatures(node.text);
  if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) return stringFeatures(node.text);
  if (ts.isClassStaticBlockDeclaration(node)) return ["javascript.classes.static.initialization_blocks"];
  if (ts.isImportAttributes(node)) return ["javascript.statements.import.import_attributes"];
  if (ts.isVariableDeclarationList(node) && node.flags & ts.NodeFlags.Using) return ["javascript.statements.using"];
  return [];
}
