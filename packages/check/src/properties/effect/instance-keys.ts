import type { Repeatable } from "@tfsim/core/config/module.js";
import { parseReference } from "@tfsim/core/eval/references.js";
import type { Expression, Step } from "@tfsim/core/syntax/ast.js";
import { asKeyword } from "@tfsim/core/syntax/static.js";
import { kindOfType } from "@tfsim/core/values/type.js";
import { typesOf } from "./declared-types.js";
import { type Outline, referenceOf } from "./outline.js";
import { isCallOf, nameIn, textIn } from "./syntax.js";

/** Stands for the keys that a caller names. */
const NAMED = Symbol("named by the caller");

const HAS_KEYS = "has for_each, so its instances have keys and not positions";

/** Nothing stands for keys that may be anything, positions among them. */
type Key = string | typeof NAMED | undefined;

/** The collections whose keys an expression passes on. */
function keysPassedOn(expression: Expression): readonly Expression[] {
  if (expression.kind === "conditional") return [expression.whenTrue, expression.whenFalse];
  if (expression.kind !== "for" || !expression.key || !expression.keyName) return [];
  return asKeyword(expression.key) === expression.keyName ? [expression.collection] : [];
}

function ownKeys(expression: Expression, outline: Outline): Key[] {
  if (expression.kind === "object") return expression.items.map(({ key }) => textIn(key));
  const [list] = isCallOf(expression, "toset") ? expression.args : [];
  const written = list && outline.definitionOf(list);
  if (written?.kind === "tuple") return written.items.map(textIn);
  const kinds = typesOf(outline.traceOf(expression), outline)?.map(kindOfType);
  return [kinds?.every((kind) => list || kind === "map" || kind === "set") ? NAMED : undefined];
}

function keysOf(forEach: Expression, outline: Outline): Key[] {
  const sources = new Set([outline.definitionOf(forEach)]);
  for (const source of sources) for (const inner of keysPassedOn(source)) sources.add(outline.definitionOf(inner));
  return [...sources].flatMap((source) => (keysPassedOn(source).length > 0 ? [] : ownKeys(source, outline)));
}

function whyNoInstance(name: string, { count, forEach }: Repeatable, step: Step, outline: Outline): string | undefined {
  if (step.kind === "splat") {
    return forEach && nameIn(step.each[0]) !== undefined
      ? `${name} has for_each, so it is a map, and a splat does not go over a map.`
      : undefined;
  }
  const isCounted = step.kind === "index" && referenceOf(step.key)?.kind === "count";
  if (isCounted && forEach && keysOf(forEach, outline).every((it) => it === NAMED)) return `${name} ${HAS_KEYS}.`;
  const key = step.kind === "key" ? String(step.key) : nameIn(step);
  if (key === undefined) return undefined;
  const isPosition = /^\d+$/.test(key);
  if (count) return isPosition ? undefined : `${name} has count, so its instances have numbers.`;
  if (!forEach) return isPosition ? `${name} has no count, so it has no instance ${key}.` : undefined;
  const mayMatch = keysOf(forEach, outline).some((it) => (it === NAMED ? !isPosition : (it ?? key) === key));
  if (mayMatch) return undefined;
  return isPosition ? `${name} ${HAS_KEYS}.` : `"${key}" is no key of the for_each of ${name}.`;
}

/** Why a reference to an instance of a block, or to an output of one, names nothing. */
export function whyNothingIsNamed(expression: Expression, outline: Outline): string | undefined {
  const [start, later] = expression.kind === "access" ? [expression.source, expression.steps] : [expression, []];
  if (start.kind !== "traversal") return undefined;
  const { reference, steps: own = [] } = parseReference(start);
  // Its own steps are judged with the traversal.
  if (expression !== start && own.length > 0) return undefined;
  const [first, second] = [...own, ...later];
  const { resources, calls } = outline.module;
  const resource = reference?.kind === "resource" ? resources.get(reference.id) : undefined;
  if (resource && first) return whyNoInstance(resource.id, resource, first, outline);
  const call = reference?.kind === "module" ? calls.get(reference.name) : undefined;
  if (!call || !first) return undefined;
  const name = `module.${call.name}`;
  const output = nameIn(call.count || call.forEach ? second : first);
  const isLacking = output !== undefined && !call.module.standIn && !call.module.outputs.has(output);
  return whyNoInstance(name, call, first, outline) ?? (isLacking ? `${name} has no output ${output}.` : undefined);
}
