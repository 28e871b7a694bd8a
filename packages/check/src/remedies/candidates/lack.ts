// When exactly a step fails on a value that is null or empty, in the module's own words.
import type { Module, Repeatable } from "@tfsim/core/config/module.js";
import { textOf } from "@tfsim/core/diagnostics.js";
import { parseReference, referencesIn } from "@tfsim/core/eval/references.js";
import { validatingHost } from "@tfsim/core/eval/scope.js";
import type { Site } from "@tfsim/core/flow/site.js";
import type { Conditional, Expression } from "@tfsim/core/syntax/ast.js";
import { withBudget } from "../../aim/logic/budget.js";
import { and, type Formula, not } from "../../aim/logic/formula.js";
import { Place } from "../../aim/logic/place.js";
import { solve } from "../../aim/logic/solve.js";
import { Start } from "../../aim/logic/start.js";
import { ModuleInstance } from "../../aim/symbolic/instance.js";
import { ANY, input } from "../../aim/symbolic/typed.js";
import { stateOf } from "../../inputs/value-state.js";
import type { Evidence } from "../../lifecycle/evidence.js";
import { blocksAround, encloses, type NativeBlock } from "../text/blocks.js";
import {
  allOf,
  anyOf,
  conjunctsOf,
  expressionOf,
  mentions,
  negated,
  operand,
  ungrouped,
  written,
} from "../text/expressions.js";
import { siteWith } from "./candidate.js";

/** The step fails whenever all of `instances` and `path` hold, and `wanted` does not. */
export interface Lack {
  readonly site: Site;
  /** The top-level block that it lies in. */
  readonly block: NativeBlock;
  /** That the block has instances. */
  readonly instances: readonly string[];
  /** That an instance comes to the failing expression. */
  readonly path: readonly string[];
  /** The innermost choice on that way, and the branch that leads there. */
  readonly choice: { readonly conditional: Conditional; readonly branch: boolean } | undefined;
  /** The smallest expression around the lacking value. */
  readonly read: Expression;
  readonly wanted: string;
  /** The blocks that have no instance, if that is what is lacking. */
  readonly absent: readonly string[];
}

const MOST_STEPS = 20_000;

export const isNone = (expression: Expression): boolean => /^(?:0|\[\]|\{\}|toset\(\[\]\))$/.test(written(expression));

function termsOfAmount(amount: Expression, isCount: boolean): string[] {
  const bare = ungrouped(amount);
  if (bare.kind === "conditional" && isNone(bare.whenFalse))
    return [...conjunctsOf(bare.condition), ...termsOfAmount(bare.whenTrue, isCount)];
  if (bare.kind === "conditional" && isNone(bare.whenTrue))
    return [negated(written(bare.condition)), ...termsOfAmount(bare.whenFalse, isCount)];
  if (bare.kind === "for" && !(bare.condition && mentions(bare.condition, [bare.keyName, bare.valueName])))
    return [...(bare.condition ? conjunctsOf(bare.condition) : []), ...termsOfAmount(bare.collection, false)];
  if (["literal", "tuple", "object"].includes(bare.kind) && !isNone(bare)) return [];
  return [isCount ? `${operand(written(bare), "tightest")} > 0` : `length(${written(bare)}) > 0`];
}

/** All of these hold just when a block has instances. */
function termsOf({ count, forEach }: Pick<Repeatable, "count" | "forEach">): string[] {
  const amount = count ?? forEach;
  return amount ? termsOfAmount(amount, amount === count) : [];
}

const repetitionOf = ({ body: { attributes } }: NativeBlock): Pick<Repeatable, "count" | "forEach"> => ({
  count: attributes.get("count")?.value,
  forEach: attributes.get("for_each")?.value,
});

/** The block of which this is all instances, or one attribute of each. */
function blockNamedBy(text: string, module: Module): [string, Repeatable] | undefined {
  const expression = expressionOf(text);
  const source =
    expression.kind === "access" && expression.steps.every(({ kind }) => kind === "splat")
      ? expression.source
      : expression;
  const { reference, steps } = source.kind === "traversal" ? parseReference(source) : {};
  if (steps?.length !== 0) return undefined;
  const block =
    reference?.kind === "resource"
      ? module.resources.get(reference.id)
      : reference?.kind === "module" && module.calls.get(reference.name);
  return block ? [written(source), block] : undefined;
}

/** Those of the terms that do not follow from what is given, or from the terms before them. */
export function notImplied(
  terms: readonly string[],
  given: readonly string[],
  { module }: Site,
  { last }: Evidence,
): string[] {
  const { rules, files, functions } = last.version.configuration;
  const { reader } = new ModuleInstance(
    module,
    validatingHost(rules, files, functions),
    ({ name, constraint = ANY, nullable }) =>
      input(new Place(name, undefined, undefined), constraint, nullable !== false),
  );
  const formulaOf = (term: string): Formula => reader.valueOf(expressionOf(term)).isTrue();
  return withBudget(MOST_STEPS, () => {
    const known = given.map(formulaOf);
    return terms.filter((term) => {
      const formula = formulaOf(term);
      const isImplied = solve(and(...known, not(formula)), new Start(() => undefined)) === "impossible";
      known.push(formula);
      return !isImplied;
    });
  });
}

/** Out of its own conditional, a term may meet a null that it was never given. */
function shielded(term: string, { variables }: Module): string {
  const mayBeNull = (name: string): boolean => stateOf(variables.get(name)?.default ?? "") === "null";
  const isExposed = referencesIn(expressionOf(term)).some((it) => it.kind === "var" && mayBeNull(it.name));
  return isExposed && !/^[\w.]+ [!=]= /.test(term) && !term.startsWith("try(") ? `try(${term}, false)` : term;
}

/** Nothing where the way leads through a loop or a `try`, so that no plain condition says when it is taken. */
function wayThrough(around: readonly Expression[]): Pick<Lack, "path" | "choice"> | undefined {
  const path: string[] = [];
  let choice: Lack["choice"];
  for (const [at, outer] of around.entries()) {
    const inner = around[at - 1];
    if (!inner) continue;
    if (
      outer.kind === "for" ? inner !== outer.collection : outer.kind === "call" && ["try", "can"].includes(outer.name)
    )
      return undefined;
    if (outer.kind === "binary" && inner === outer.right && ["&&", "||"].includes(outer.operator))
      path.unshift(outer.operator === "&&" ? written(outer.left) : negated(written(outer.left)));
    if (outer.kind !== "conditional" || inner === outer.condition) continue;
    const branch = inner === outer.whenTrue;
    choice ??= { conditional: outer, branch };
    path.unshift(...(branch ? conjunctsOf(outer.condition) : [negated(written(outer.condition))]));
  }
  return { path, choice };
}

export function lackIn(evidence: Evidence): Lack | undefined {
  const { failure } = evidence.breach;
  const culprits = failure?.cause === "evaluation" ? (failure.diagnostic.culprits ?? []) : [];
  const lacking = culprits.filter(({ value }) => ["null", "empty"].includes(stateOf(value)));
  const [first] = lacking;
  if (!first) return undefined;
  const site = siteWith(first.range, evidence);
  const [block, ...nested] = blocksAround(first.range);
  const around = evidence.last.version.flow.enclosing(site, first.range).map(({ expression }) => expression);
  const [read, way] = [around[0], wayThrough(around)];
  if (!block || !read || !way || nested.some(({ type }) => type === "provisioner")) return undefined;
  const termsAround = (it: NativeBlock): string[] => {
    const repetition = repetitionOf(it);
    return Object.values(repetition).some((amount) => amount && encloses(amount.range, first.range))
      ? []
      : termsOf(repetition);
  };
  const instances = termsAround(block);
  const path = [...nested.filter(({ type }) => type === "dynamic").flatMap(termsAround), ...way.path];
  const sources = lacking.map(({ range, value }) => ({
    text: textOf(range),
    state: stateOf(value),
    named: blockNamedBy(textOf(range), site.module),
  }));
  const ways = sources.map(({ text, state, named }) => {
    if (named)
      return notImplied(termsOf(named[1]), [...instances, ...path], site, evidence).map((term) =>
        shielded(term, site.module),
      );
    return [state === "null" ? `${operand(text, "tightest")} != null` : `length(${text}) > 0`];
  });
  if (ways.some(({ length }) => length === 0)) return undefined;
  const absent = sources.every(({ named }) => named) ? sources.flatMap(({ named }) => named?.[0] ?? []) : [];
  return { site, block, instances, path, choice: way.choice, read, wanted: anyOf(ways.map(allOf)), absent };
}
