import type { Local, Module, Variable } from "@tfsim/core/config/module.js";
import type { SourceRange } from "@tfsim/core/diagnostics.js";
import { referencesIn } from "@tfsim/core/eval/references.js";
import type { Reference } from "@tfsim/core/eval/scope.js";
import { contentsOf } from "@tfsim/core/flow/bodies.js";
import type { Body, Expression } from "@tfsim/core/syntax/ast.js";
import { parseFile } from "@tfsim/core/syntax/parse.js";
import { printExpression } from "@tfsim/core/syntax/print.js";
import { childrenOf } from "@tfsim/core/syntax/walk.js";
import { RAISING_FUNCTIONS } from "../../lifecycle/failed-call.js";
import type { Flaw } from "../property.js";
import { isExcused, isExcusedVariable } from "./exemptions.js";
import type { Outline } from "./outline.js";
import { isCallOf } from "./syntax.js";

type Named = Variable | Local;

function referencesInBody(body: Body): Reference[] {
  const { attributes, blocks } = contentsOf(body);
  return [
    ...[...attributes.values()].flatMap(({ value }) => referencesIn(value)),
    ...blocks.flatMap((block) => referencesInBody(block.body)),
  ];
}

function namedBy(reference: Reference, { variables, locals }: Module): Named[] {
  if (reference.kind !== "var" && reference.kind !== "local") return [];
  const named = (reference.kind === "var" ? variables : locals).get(reference.name);
  return named ? [named] : [];
}

/** Before `validation` could read other variables, a local that fails on purpose did its job. */
function isAssertion({ name, value }: Local): boolean {
  const raises = (part: Expression): boolean =>
    (isCallOf(part, ...RAISING_FUNCTIONS) &&
      part.args.some((arg) => /^(?:literal|template|conditional)$/.test(arg.kind))) ||
    childrenOf(part).some(raises);
  return /(?:^|_)(?:validat|assert|check|ensure|verify)/.test(name) || (value.kind === "conditional" && raises(value));
}

const placeOf = ({ file, start }: SourceRange): string => `${file.name}:${start}`;

/** The references that count only if what holds them does: those in a local, and a variable's to itself. */
function referencesHeldBy(named: Named): readonly Reference[] {
  if ("value" in named) return referencesIn(named.value);
  const own = named.validations.flatMap(({ condition, errorMessage }) =>
    [condition, errorMessage].flatMap(referencesIn),
  );
  // A validation that reads anything else refuses combinations, which is an effect.
  return own.every((reference) => reference.kind === "var" && reference.name === named.name) ? own : [];
}

function reachedFrom(starts: readonly Named[], module: Module): Set<Named> {
  const reached = new Set(starts);
  for (const named of reached) {
    for (const reference of referencesHeldBy(named)) for (const next of namedBy(reference, module)) reached.add(next);
  }
  return reached;
}

const labelOf = (named: Named): string => `${"value" in named ? "local" : "var"}.${named.name}`;

/** Variables and locals from which no chain of references leads to a block. */
function deadIn(outline: Outline): Named[] {
  const { module } = outline;
  const all = [...module.variables.values(), ...module.locals.values()];
  const held = new Set(all.flatMap(referencesHeldBy).map(({ range }) => placeOf(range)));
  const deadAmong = (references: readonly Reference[]): Named[] => {
    const read = references.filter(({ range }) => !held.has(placeOf(range))).flatMap((it) => namedBy(it, module));
    const live = reachedFrom(read, module);
    return all.filter((named) => !live.has(named));
  };
  if (deadAmong(outline.outermost().flatMap(referencesIn)).length === 0) return [];
  // The flow leaves out what gives no value, such as depends_on, and what loading has used up, such as a source.
  return deadAmong(module.files.flatMap((file) => parseFile(file, [])).flatMap(referencesInBody));
}

const SHORTEST_TWIN = 40;

const skeletonOf = ({ value }: Local): string => printExpression(value).replace(/(?<=\.)[\w-]+|"[^"$]*"/g, "");

/** A local of the same make is read, perhaps also where this one was meant. */
function hasLiveTwin(local: Local, dead: readonly Named[], { locals }: Module): boolean {
  const skeleton = skeletonOf(local);
  const isTwin = (other: Local): boolean => !dead.includes(other) && skeletonOf(other) === skeleton;
  return skeleton.length >= SHORTEST_TWIN && [...locals.values()].some(isTwin);
}

/** `isSet` says whether anyone may give a variable a value, and so expect something of it. */
export function unreadNames(outline: Outline, isSet: (variable: Variable) => boolean): Flaw[] {
  const { module } = outline;
  const dead = deadIn(outline);
  const meant = reachedFrom(
    dead.filter((named) =>
      "value" in named ? isAssertion(named) || isExcused(named.range) : isExcusedVariable(named),
    ),
    module,
  );
  const reported = dead.filter((named) => !meant.has(named));
  const readers = new Map<Named, Set<string>>(reported.map((named) => [named, new Set()]));
  for (const reader of reported) {
    for (const named of referencesHeldBy(reader).flatMap((it) => namedBy(it, module))) {
      if (named !== reader) readers.get(named)?.add(labelOf(reader));
    }
  }
  return [...readers].map(([named, others]) => ({
    kind: "unread",
    subject: labelOf(named),
    summary: `${labelOf(named)} has no effect`,
    detail: others.size > 0 ? `It is read only by ${[...others].join(" and ")}, to no effect.` : "Nothing reads it.",
    advice: "Use it where it was meant to go, or remove it. If it stays for old callers, say that it is deprecated.",
    range: named.range,
    isHarmless: "value" in named ? !hasLiveTwin(named, dead, module) : !isSet(named),
  }));
}
