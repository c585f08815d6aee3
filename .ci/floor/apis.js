// Finds the browser's globals, members, arguments and events that a script uses.
// TypeScript's checker says what a value is, where it can infer that.
import ts from "typescript";
import { childrenOf, isKnown, lastName, shortfalls } from "./support.js";

const isOldEnough = (feature) => shortfalls({ feature }).length === 0;

// Members of newer interfaces are left out. A script gets to one through a newer global or member, which is caught.
const interfaces = ["api", "javascript.builtins"].flatMap(childrenOf).filter(isKnown).filter(isOldEnough);
const members = interfaces.flatMap(childrenOf).filter(isKnown);

const isOurs = (symbol) => symbol?.declarations?.some((node) => !node.getSourceFile().isDeclarationFile);

/** Guesses a member from its name alone. It gives the benefit of the doubt, if any of that name is old enough. */
function memberByName(name) {
  const namesakes = members.filter((feature) => lastName(feature) === name);
  return namesakes.find(isOldEnough) ?? namesakes[0];
}

/** Returns the names of a type and of all that it extends. */
function lineage(type) {
  const bases = (type.target ?? type).getBaseTypes() ?? [];
  return [type.symbol?.name, ...bases.flatMap(lineage)];
}

function memberOf(checker, owner, name) {
  const type = checker.getApparentType(checker.getTypeAtLocation(owner).getNonNullableType());
  if (isOurs(type.getProperty(name)) || type.symbol?.name === "DOMStringMap") return undefined;
  const asStatic = ts.isIdentifier(owner) && globalNamed(checker, owner);
  const candidates = [
    ...(asStatic ? [`${asStatic}.${name}_static`, `${asStatic}.${name}`] : []),
    ...lineage(type).flatMap((base) => [`api.${base}.${name}`, `javascript.builtins.${base}.${name}`]),
  ];
  return candidates.find(isKnown) ?? memberByName(name);
}

function globalNamed(checker, identifier) {
  const { parent, text } = identifier;
  const isLabel = parent.name === identifier || parent.propertyName === identifier;
  if (isLabel || isOurs(checker.getSymbolAtLocation(identifier))) return undefined;
  return [`javascript.builtins.${text}`, `api.${text}`, `api.Window.${text}`].find(isKnown);
}

/** Returns the global or the member that a node names, if it is one. */
function featureNamed(checker, node) {
  if (ts.isIdentifier(node)) return globalNamed(checker, node);
  if (ts.isPropertyAccessExpression(node)) return memberOf(checker, node.expression, node.name.text);
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
    return memberOf(checker, node.parent, (node.propertyName ?? node.name).text);
  }
  return undefined;
}

// The data has several ways to name an argument or an option, so all are tried.
function argumentFeatures(checker, call) {
  const named = featureNamed(checker, call.expression);
  if (!named) return [];
  const callee = ts.isNewExpression(call) ? `${named}.${lastName(named)}` : named;
  const parameters = checker.getResolvedSignature(call)?.parameters ?? [];
  const names = (call.arguments ?? []).flatMap((argument, i) => {
    const keys = ts.isObjectLiteralExpression(argument) ? argument.properties.map(({ name }) => name?.text) : [];
    const options = keys.flatMap((key) => [`options_${key}`, `options_parameter.options_${key}`]);
    return [parameters[i]?.name, ...options, ...keys.map((key) => `options_parameter.${key}`)];
  });
  const features = names.flatMap((name) => [`${callee}.${name}`, `${callee}.${name}_parameter`]);
  if (ts.isNewExpression(call)) features.push(callee); // a constructor can be newer than its interface
  if (lastName(callee) === "addEventListener") features.push(memberByName(`${call.arguments[0].text}_event`));
  return features;
}

/** Returns the names that the data might have for what a node asks of the browser. */
export function apiFeatures(checker, node) {
  const isCall = ts.isCallExpression(node) || ts.isNewExpression(node);
  return (isCall ? argumentFeatures(checker, node) : [featureNamed(checker, node)]).filter(Boolean);
}
