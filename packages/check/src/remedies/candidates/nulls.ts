// Does without a value that the module declares optional.
import type { Module } from "@tfsim/core/config/module.js";
import { EACH, type Usage } from "@tfsim/core/flow/usage.js";
import type { Call, Expression } from "@tfsim/core/syntax/ast.js";
import { freeTraversals } from "@tfsim/core/syntax/walk.js";
import { stateOf } from "../../inputs/value-state.js";
import { type Evidence, type TracedCulprit, tracedCulprits } from "../../lifecycle/evidence.js";
import { replacing } from "../text/edits.js";
import { operand, written } from "../text/expressions.js";
import { type Proposer, siteWith } from "./candidate.js";

const EMPTY: Readonly<Record<string, string>> = { list: "[]", set: "[]", map: "{}", object: "{}", bool: "false" };

/** The null value that a step fails on, and the expressions around it, the smallest first. */
function nullIn(evidence: Evidence): { culprit: TracedCulprit; around: Expression[] } | undefined {
  const culprit = tracedCulprits(evidence).find(({ value }) => stateOf(value) === "null");
  const around = culprit && evidence.last.version.flow.enclosing(siteWith(culprit.range, evidence), culprit.range);
  return around && { culprit, around: around.map(({ expression }) => expression) };
}

const isLookup = (expression: Expression | undefined): expression is Call =>
  expression?.kind === "call" && expression.name === "lookup" && expression.args.length === 3;

const keywordOf = (type: Expression | undefined): string =>
  type?.kind === "call" ? type.name : type ? written(type) : "";

/** Where the type of a part of a root variable is written, with any `optional()` around it. */
function typeOf({ parent, step, owner }: Usage, module: Module): Expression | undefined {
  if (!parent) return typeof owner === "string" ? module.variables.get(owner)?.writtenType : undefined;
  const declared = typeOf(parent, module);
  const whole = declared?.kind === "call" && declared.name === "optional" ? declared.args[0] : declared;
  const [inner] = whole?.kind === "call" ? whole.args : [];
  if (step === EACH || inner?.kind !== "object") return inner;
  return inner.items.find(({ key }) => written(key) === step)?.value;
}

export const optionalDefault: Proposer = (evidence) => {
  const { culprit, around: [smallest] = [] } = nullIn(evidence) ?? {};
  // `lookup` does not fall back from an attribute that is there and null.
  const fallback = isLookup(smallest) ? smallest.args[2] : undefined;
  return (culprit?.trace.is ?? []).flatMap((usage) => {
    const optional = typeOf(usage, evidence.last.version.configuration.module);
    const [type, given] = optional?.kind === "call" && optional.name === "optional" ? optional.args : [];
    const value = fallback && freeTraversals(fallback).length === 0 ? written(fallback) : EMPTY[keywordOf(type)];
    if (!type || given || !value) return [];
    return {
      description: `Give the optional attribute ${usage.step} the default ${value}.`,
      edits: [replacing({ range: { ...type.range, start: type.range.end } }, `, ${value}`)],
    };
  });
};

/** A `lookup` with a default means to go on when there is nothing to find. */
export const lookupInNull: Proposer = (evidence) => {
  const [smallest, call] = nullIn(evidence)?.around ?? [];
  if (!isLookup(call) || call.args[0] !== smallest) return [];
  const [map, key, fallback] = call.args.map(written) as [string, string, string];
  return [
    {
      description: `Fall back on the default also when ${map} is null.`,
      edits: [replacing(call, `try(${operand(map, "tightest")}[${key}], ${fallback})`)],
    },
  ];
};

const TAKING_COLLECTIONS = ["length", "keys", "values", "concat", "contains", "join", "toset", "distinct", "flatten"];

/** A collection that is null has no elements. */
export const emptyForNull: Proposer = (evidence) => {
  const { culprit, around: [smallest, outer] = [] } = nullIn(evidence) ?? {};
  if (!culprit || !smallest || smallest.range.end !== culprit.range.end) return [];
  const isCollection =
    outer === undefined
      ? /^invalid-(?:dynamic-)?for-each/.test(evidence.breach.failure?.diagnostic.code ?? "")
      : (outer.kind === "for" && outer.collection === smallest) ||
        (outer.kind === "call" && TAKING_COLLECTIONS.includes(outer.name));
  return (isCollection ? ["[]", "{}"] : []).map((empty) => ({
    description: `Take ${written(smallest)} to be empty when it is null.`,
    edits: [replacing(smallest, `coalesce(${written(smallest)}, ${empty})`)],
  }));
};
