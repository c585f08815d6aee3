// Finds the features that scripts use.
import ts from "typescript";
import { apiFeatures } from "./apis.js";
import { isKnown } from "./support.js";
import { syntaxFeatures } from "./syntax.js";

export function usesInScripts(files) {
  const program = ts.createProgram(files, { allowJs: true, target: ts.ScriptTarget.ESNext, types: [] });
  const checker = program.getTypeChecker();
  const uses = [];
  for (const file of files) {
    const source = program.getSourceFile(file);
    const visit = (node) => {
      for (const feature of [...syntaxFeatures(node), ...apiFeatures(checker, node)].filter(isKnown)) {
        const { line } = source.getLineAndCharacterOfPosition((node.name ?? node).getStart());
        uses.push({ file, line: line + 1, feature });
      }
      ts.forEachChild(node, visit);
    };
    visit(source);
  }
  return uses;
}
