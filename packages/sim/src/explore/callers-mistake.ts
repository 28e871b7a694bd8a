// Most modules have no validation, so some inputs fit the types and still make no sense. A maintainer would answer
// these failures with "don't pass that", and they are treated like inputs that a validation declines.
import type { SourceRange } from "@tfsim/core/diagnostics.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import { childrenOf } from "@tfsim/core/syntax/walk.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { Mapping, Sequence } from "@tfsim/core/values/value.js";
import type { Failure } from "../engine/outcome.js";
import type { Flow } from "./analysis/flow.js";
import type { Site } from "./analysis/site.js";
import { NOTHING, readsIn, type Trace, variablesIn } from "./analysis/trace.js";
import { type Inputs, wordsIn } from "./inputs/data.js";
import { OUTSIDE_PREFIX } from "./inputs/samples.js";
import type { Version } from "./subject.js";

/** Taking one element from a collection. */
interface Selection {
  readonly collection: Trace;
  readonly keys: readonly Trace[];
}

function selectionIn(expression: Expression, traces: ReadonlyMap<Expression, Trace>): Selection | undefined {
  const [first = NOTHING, ...rest] = childrenOf(expression).map((child) => traces.get(child) ?? NOTHING);
  if (expression.kind === "traversal") return { collection: traces.get(expression) ?? NOTHING, keys: [] };
  if (expression.kind === "access") return { collection: first, keys: rest };
  const selects = expression.kind === "call" && ["element", "lookup", "slice", "index"].includes(expression.name);
  return selects ? { collection: first, keys: rest } : undefined;
}

/** Whether an argument is given an attribute of an input object, as opposed to a whole variable. */
function isPartOfInput(flow: Flow, site: Site, { file, end }: SourceRange): boolean {
  const value = flow.enclosing(site, { file, start: end - 1, end }).at(-1);
  const variables = new Set(flow.usages.values());
  return value?.trace.is.some((usage) => !variables.has(usage)) ?? false;
}

function isMadeUp(text: string, { starts }: Version, inputs: Inputs): boolean {
  if (text.includes(OUTSIDE_PREFIX)) return true;
  const madeUp = Object.values(inputs)
    .flatMap(wordsIn)
    .filter((given) => given !== "" && !starts.written.has(given));
  return !starts.written.has(text) && madeUp.some((given) => text.toLowerCase().includes(given.toLowerCase()));
}

export function isCallersMistake({ cause, diagnostic, address }: Failure, version: Version, inputs: Inputs): boolean {
  const { range, culprits = [], summary } = diagnostic;
  if (!range || (cause !== "evaluation" && cause !== "input") || summary.startsWith("Duplicate")) return false;
  const { flow } = version;
  const site = flow.sites.siteOf(address);
  // The provider itself tells the caller what an object that is passed through to it lacks.
  if (/^(?:Insufficient|Too many) \S+ blocks$/.test(summary)) return true;
  if (summary === "Missing required argument") return isPartOfInput(flow, site, range);
  const around = flow.enclosing(site, range).map(({ expression }) => expression);
  // A function's error may lie on its argument, so the call is the next expression out.
  const isCall = /function/.test(summary);
  const failed = isCall ? around.find(({ kind }) => kind === "call") : around[0];
  const selection = failed && selectionIn(failed, flow.tracesAt(site));
  const values = culprits.map(({ value }) => unmark(value));

  const selectsResource = selection !== undefined && readsIn(selection.collection.origins).length > 0;
  if (!selectsResource && values.some((value) => typeof value === "string" && isMadeUp(value, version, inputs))) {
    return true;
  }
  if (!selection || selectsResource || selection.collection.is.length === 0) return false;

  const sources = variablesIn(selection.collection.origins);
  // The caller's own map lacks a key that the module needs.
  if (values[0] instanceof Mapping) return sources.some((name) => Object.hasOwn(inputs, name));
  // A list is shorter than something else that the caller chose.
  const counters = selection.keys.flatMap(({ origins }) => variablesIn(origins));
  return values[0] instanceof Sequence && counters.length > 0 && !sources.every((name) => counters.includes(name));
}
