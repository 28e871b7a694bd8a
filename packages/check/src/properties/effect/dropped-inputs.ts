// Most inputs matter only while some flag is on, and are meant to. What gives a mistake away is a block that exists
// "if any of its contents is given", under a condition that leaves one of them out.

import { cached } from "@tfsim/core/cached.js";
import type { Usage } from "@tfsim/core/flow/usage.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import { toJsonText } from "@tfsim/core/values/json.js";
import type { Flaw } from "../property.js";
import { declarationOf, defaultOf, nameOf, pathOf } from "./declared-types.js";
import { expressionsOf, feedersOf } from "./feeders.js";
import type { Gate, Outline, Setting } from "./outline.js";
import { isCallOf, isEmptyLiteral } from "./syntax.js";
import { type Term, termsOf } from "./terms.js";

const UNSET = ["null", "false", '""', "[]", "{}"];

function isUnsetByDefault(usage: Usage, outline: Outline): boolean {
  const fallback = defaultOf(usage, outline);
  return fallback !== undefined && UNSET.includes(toJsonText(fallback));
}

const isPartOf = (part: Usage | undefined, whole: Usage): boolean =>
  part !== undefined && (part === whole || isPartOf(part.parent, whole));

function givesNone(branch: Expression): boolean {
  if (isCallOf(branch, "toset")) return branch.args.every(givesNone);
  return branch.kind === "literal" ? String(branch.value) === "0" : isEmptyLiteral(branch);
}

/** The terms of which a gate needs any one, if it has just one such choice. */
function choiceOf(gate: Gate, outline: Outline): Term[] {
  const expression = outline.definitionOf(gate.expression);
  if (expression.kind !== "conditional" || givesNone(expression.whenTrue) === givesNone(expression.whenFalse))
    return [];
  const condition = { expression: expression.condition, truth: givesNone(expression.whenFalse) };
  const choices = termsOf(condition, "&&", outline).map((term) => termsOf(term, "||", outline));
  const [choice = [], another] = choices.filter(({ length }) => length > 1);
  return another ? [] : choice;
}

/** The inputs that have an effect though the gate is shut. */
function usedBeside(gate: Gate, outline: Outline): Set<Usage> {
  const limits = { outside: gate };
  const { resources, calls } = outline.module;
  const acting = [...[...resources.values()].filter(({ mode }) => mode !== "data"), ...calls.values()].flatMap(
    outline.settingsOf,
  );
  const outputs = [...outline.module.outputs.values()].map(({ value }) => value);
  const starts = [gate.expression, ...outputs, ...acting.flatMap((setting) => expressionsOf(setting, limits))];
  return feedersOf(starts, outline, limits);
}

/** The optional inputs that show in some settings while none of `unset` is given. */
function shownWithout(unset: readonly Usage[], contents: readonly Setting[], outline: Outline): Usage[] {
  const isShut = cached((test: Expression) => [...feedersOf([test], outline)].some((usage) => unset.includes(usage)));
  const starts = contents.flatMap((setting) => expressionsOf(setting, { isShut }));
  return [...feedersOf(starts, outline, { isShut })].filter((usage) => isUnsetByDefault(usage, outline));
}

/** The inputs that the gate does not list, that go nowhere else, and that are no detail of another. */
function leftOutOf(gate: Gate, contents: readonly Setting[], listed: readonly Usage[], outline: Outline): Usage[] {
  const shown = shownWithout([...listed, ...shownWithout(listed, contents, outline)], contents, outline);
  const unlisted = shown.filter(
    (usage) => !listed.includes(usage) && ![...listed, ...shown].some((it) => isPartOf(usage.parent, it)),
  );
  const beside = unlisted.length > 0 ? usedBeside(gate, outline) : new Set();
  return unlisted.filter((usage) => !beside.has(usage));
}

function flawOf(input: Usage, gate: Gate, listed: readonly Usage[], outline: Outline): Flaw {
  const variable = outline.variableOf(input);
  return {
    kind: "dropped-input",
    subject: `${gate.name} ${nameOf(input)}`,
    summary: `${nameOf(input)} is dropped unless another input is set`,
    detail: `It goes only into ${gate.name}, whose condition asks for ${listed.map(nameOf).sort().join(" or ")}.`,
    advice: "Add it to the condition, or refuse it on its own in a validation.",
    range: gate.expression.range,
    related: variable ? [declarationOf(variable, pathOf(input))] : [],
  };
}

function droppedAt(gate: Gate, outline: Outline): Flaw[] {
  const tests = choiceOf(gate, outline).map(({ expression }) =>
    [...feedersOf([expression], outline)].filter((usage) => isUnsetByDefault(usage, outline)),
  );
  const listed = [...new Set(tests.flat())];
  if (listed.length < 2) return [];
  const contents = outline
    .settingsOf(gate.block)
    .filter(({ gates }) => gates.includes(gate))
    .map((setting) => ({ ...setting, gates: setting.gates.slice(setting.gates.indexOf(gate) + 1) }));
  const fed = contents.map((setting) => feedersOf(expressionsOf(setting), outline));
  if (!tests.every((inputs) => inputs.some((usage) => fed.some((feeders) => feeders.has(usage))))) return [];

  const leftOut = leftOutOf(gate, contents, listed, outline);
  const sharesArgument = (input: Usage): boolean =>
    fed.some((feeders) => feeders.has(input) && listed.filter((it) => feeders.has(it)).length > 1);
  // Beside one flag and one other input, a third is more likely a detail of that flag.
  const isList = listed.length > 2 || listed.every((it) => defaultOf(it, outline) !== false);
  const listsNearlyAll =
    isList && leftOut.length * 2 <= listed.length && contents.length <= listed.length + leftOut.length + 1;
  return leftOut.filter((it) => listsNearlyAll || sharesArgument(it)).map((it) => flawOf(it, gate, listed, outline));
}

export const droppedInputs = (outline: Outline): Flaw[] => outline.gates.flatMap((gate) => droppedAt(gate, outline));
