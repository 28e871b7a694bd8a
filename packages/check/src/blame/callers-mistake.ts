// Most modules have no validation, so some inputs fit the types and still make no sense. A maintainer would answer
// these failures with "don't pass that", and they are treated like inputs that a validation declines.

import type { SourceRange } from "@tfsim/core/diagnostics.js";
import type { Site } from "@tfsim/core/flow/site.js";
import { NOTHING, originsOf, readsIn, type Trace, variablesIn } from "@tfsim/core/flow/trace.js";
import { childrenOf } from "@tfsim/core/syntax/walk.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { hasDynamic } from "@tfsim/core/values/type.js";
import { Mapping, Sequence, type Value } from "@tfsim/core/values/value.js";
import type { Failure } from "@tfsim/sim/engine/outcome.js";
import { holdsObject, type Inputs, sameData, wordsIn } from "../inputs/data.js";
import { OUTSIDE_PREFIX } from "../inputs/samples.js";
import type { ModuleVersion } from "../lifecycle/version.js";

/** Taking one element from a collection. */
interface Selection {
  readonly collection: Trace;
  readonly keys: readonly Trace[];
}

interface Case {
  readonly version: ModuleVersion;
  readonly inputs: Inputs;
  /** The offending values. For a selection, the collection comes first. */
  readonly values: readonly Value[];
  /** Of the first offending value, or of the expression that failed. */
  readonly trace: Trace;
  readonly selection: Selection | undefined;
}

const SELECTORS = new Set(["element", "lookup", "slice", "index"]);

/** The selection that a collection written at this range is the source of. */
function selectionFrom({ flow }: ModuleVersion, site: Site, range: SourceRange): Selection | undefined {
  const outer = flow
    .enclosing(site, range)
    .find(({ expression }) => expression.kind !== "group" && expression.range.end > range.end);
  if (!outer) return undefined;
  const { expression, trace } = outer;
  if (expression.kind === "traversal") return { collection: trace, keys: [] };
  if (expression.kind !== "access" && !(expression.kind === "call" && SELECTORS.has(expression.name))) return undefined;
  const [collection = NOTHING, ...keys] = childrenOf(expression).map((it) => flow.tracesAt(site).get(it) ?? NOTHING);
  return { collection, keys };
}

function madeUpWords({ starts }: ModuleVersion, inputs: Inputs): string[] {
  return wordsIn(Object.values(inputs)).filter((given) => given !== "" && !starts.written.has(given));
}

/** A string that tfsim made up is parsed, or looked up in a table. A missing instance is another matter. */
function isMadeUpText({ version, inputs, values, selection }: Case): boolean {
  const { starts } = version;
  const { origins, constants } = selection?.collection ?? NOTHING;
  if (values[0] instanceof Mapping && constants.length === 0 && readsIn(origins).length > 0) return false;
  const texts = values.filter((value) => typeof value === "string").filter((text) => !starts.written.has(text));
  if (texts.length === 0) return false;
  const madeUp = [OUTSIDE_PREFIX, ...madeUpWords(version, inputs)];
  return texts.some((text) => madeUp.some((it) => text.toLowerCase().includes(it.toLowerCase())));
}

/** A string that tfsim made up is split, and has too few parts. */
function isMadeUpParts({ version, inputs, values: [parts], trace }: Case): boolean {
  if (!(parts instanceof Sequence) || parts.items.length === 0 || trace.is.length + trace.holds.length > 0)
    return false;
  const given = Object.fromEntries(variablesIn(trace.origins).map((name) => [name, inputs[name] ?? null]));
  return madeUpWords(version, given).some((word) =>
    parts.items.every((part) => typeof part === "string" && word.includes(part)),
  );
}

/** One input names an instance that the inputs which key the block do not define. */
function isDanglingName({ version: { flow, space }, inputs, values: [instances, key], selection }: Case): boolean {
  if (!(instances instanceof Mapping) || typeof key !== "string" || !selection) return false;
  const mentionsKey = (name: string): boolean => wordsIn(space.valueOf(inputs, name)).includes(key);
  const keyedBy = selection.collection.instances.flatMap(({ site, resource }) =>
    variablesIn(flow.repetition(site, resource).origins).filter((name) => space.partOf(name).type !== "bool"),
  );
  const naming = variablesIn(originsOf(selection.keys)).filter((name) => Object.hasOwn(inputs, name));
  return keyedBy.length > 0 && naming.some(mentionsKey) && !keyedBy.some(mentionsKey);
}

/** Whether a variable has a value that no person wrote. */
function isMadeUp(name: string, { space }: ModuleVersion, inputs: Inputs): boolean {
  return Object.hasOwn(inputs, name) && !space.shown(name).some((value) => sameData(value, inputs[name]));
}

/** A provider finds fault with a setting that is an input as the caller gave it, or that is made of invented text. */
function isCallersSetting({ address, refusal }: Failure, version: ModuleVersion, inputs: Inputs): boolean {
  const own = version.flow.sites.declarationOf(address);
  const names = refusal?.paths.flatMap((path) => path.split(".")) ?? [];
  return version.flow.arguments
    .filter(({ declaration, name }) => declaration === own && (names.length === 0 || names.includes(name)))
    .some(({ trace: { is, origins } }) => {
      if (names.length > 0 && is.length > 0 && readsIn(origins).length === 0) return true;
      return variablesIn(origins).some((name) => typeof inputs[name] !== "boolean" && isMadeUp(name, version, inputs));
    });
}

/** The shape of an object that `any` stands for is a guess, unless an example shows it. */
function isMadeUpShape({ version, inputs, trace }: Case): boolean {
  return variablesIn(trace.origins).some(
    (name) =>
      hasDynamic(version.space.partOf(name).type) && holdsObject(inputs[name]) && isMadeUp(name, version, inputs),
  );
}

/** The caller's own map lacks a key that the module needs. */
function isMissingKey({ inputs, values, selection }: Case): boolean {
  if (!(values[0] instanceof Mapping) || !selection?.collection.is.length) return false;
  const { origins } = selection.collection;
  return readsIn(origins).length === 0 && variablesIn(origins).some((name) => Object.hasOwn(inputs, name));
}

/** The module spells out a key of a variable whose type is a plain map, and so demands more than it declares. */
function isUndeclaredKey(facts: Case): boolean {
  const {
    version: { space },
    selection,
  } = facts;
  if (!selection || originsOf(selection.keys).size > 0 || !isMissingKey(facts)) return false;
  return variablesIn(selection.collection.origins)
    .map((name) => space.partOf(name))
    .flatMap(({ type, usage }) => (usage && !hasDynamic(type) ? [usage, ...usage.fields.values()] : []))
    .some((usage) => selection.collection.is.includes(usage));
}

/** The caller's own list is shorter than a count that other inputs decide. */
function isShortList({ version: { space }, values, selection }: Case): boolean {
  if (!(values[0] instanceof Sequence) || !selection?.collection.is.length) return false;
  const sources = variablesIn(selection.collection.origins);
  const counters = selection.keys.flatMap(({ origins }) => variablesIn(origins));
  return counters.some((name) => !sources.includes(name) && space.partOf(name).type !== "bool");
}

/** Where every variable involved has a validation, the module has said what it takes, and must cope with all of it. */
function isVouchedFor({ version: { space }, trace, selection }: Case): boolean {
  const origins = originsOf([trace, ...(selection?.keys ?? [])]);
  const involved = variablesIn(origins).filter((name) => space.partOf(name).type !== "bool");
  const readsLookup = readsIn(origins).some(({ declaration }) => declaration.resource.mode === "data");
  return involved.length > 0 && !readsLookup && involved.every((name) => space.variables.get(name)?.validations.length);
}

function caseOf({ diagnostic, address }: Failure, range: SourceRange, version: ModuleVersion, inputs: Inputs): Case {
  const { culprits = [] } = diagnostic;
  const [first] = culprits;
  const site = version.flow.sites.siteOf(address);
  return {
    version,
    inputs,
    values: culprits.map(({ value }) => unmark(value)),
    trace: version.flow.enclosing(site, first?.range ?? range)[0]?.trace ?? NOTHING,
    selection: first && selectionFrom(version, site, first.range),
  };
}

/** Mistakes that could as well be the module's, each with what blaming the module takes for granted. */
const DOUBTS: readonly (readonly [(facts: Case) => boolean, string])[] = [
  [isUndeclaredKey, "that callers may leave out this key, since no type or validation demands it"],
  [isDanglingName, "that callers may name something that their other inputs do not define"],
  [isMadeUpParts, "that callers may pass a string of any form"],
];

/** What must be assumed to hold a failure against the module. Nothing when it is plain whose fault it is. */
export function doubtsAbout(failure: Failure, version: ModuleVersion, inputs: Inputs): string[] {
  const { range } = failure.diagnostic;
  if (!range || failure.cause !== "evaluation") return [];
  const facts = caseOf(failure, range, version, inputs);
  return isVouchedFor(facts) ? [] : DOUBTS.flatMap(([test, assumption]) => (test(facts) ? assumption : []));
}

export function isCallersMistake(failure: Failure, version: ModuleVersion, inputs: Inputs): boolean {
  const { cause, diagnostic, address, refusal } = failure;
  if (refusal?.kind === "invalid") return isCallersSetting(failure, version, inputs);
  const { range, code } = diagnostic;
  if (!range || (cause !== "evaluation" && cause !== "input") || code === "duplicate-object-key") return false;
  const { flow } = version;
  const site = flow.sites.siteOf(address);
  // When inputs are passed through to a provider, its own message tells the caller what they lack.
  if (code === "insufficient-blocks" || code === "too-many-blocks") return true;
  if (code === "missing-required-argument") {
    const value = flow.enclosing(site, { ...range, start: range.end - 1 }).at(-1)?.trace ?? NOTHING;
    const variables = variablesIn(value.origins);
    if (readsIn(value.origins).length === 0) return variables.length > 0;
    return value.is.length > 0 && variables.some((name) => version.space.valueOf(inputs, name) === null);
  }
  const facts = caseOf(failure, range, version, inputs);
  const isPassedThrough = facts.trace.is.length > 0 && typeof facts.values[0] === "string";
  if (code === "incorrect-attribute-value-type" && isPassedThrough) return true;
  if (isMadeUpShape(facts)) return true;
  if (isVouchedFor(facts) || isUndeclaredKey(facts)) return false;
  return [isMadeUpText, isMissingKey, isShortList].some((test) => test(facts));
}
