import { type Diagnostic, diagnose } from "../diagnostics.js";
import { evaluate } from "../eval/evaluate.js";
import type { Scope } from "../eval/scope.js";
import type { Label } from "../labels.js";
import { MAX_INSTANCES } from "../limits.js";
import type { Expression } from "../syntax/ast.js";
import { describeType, isKnown, isNull, isWhollyKnown, typeOf } from "../values/inspect.js";
import { marksOf, unmark } from "../values/marks.js";
import { Num } from "../values/number.js";
import { EPHEMERAL, Mapping, SENSITIVE, Sequence, Unknown, type Value } from "../values/value.js";
import { converted } from "./converted.js";
import type { Repeatable } from "./module.js";

/** The instances of a resource or a module call. */
export type Expansion =
  | { readonly kind: "single" }
  | { readonly kind: "count"; readonly count: number }
  /** `each.key` and `each.value` as parallel arrays, in key order. */
  | { readonly kind: "each"; readonly keys: readonly string[]; readonly values: readonly Value[] }
  | { readonly kind: "enabled"; readonly enabled: boolean };

type Refuse = (detail: string, label?: Label) => undefined;

/** Gives nothing after refusing the value, and the value itself while it is unknown. */
type Expand = (value: Value, refuse: Refuse, isOpenTofu: boolean) => Expansion | Unknown | undefined;

const SINGLE: Expansion = { kind: "single" };

/** Gives nothing after adding an error. With `allowUnknown`, an unknown value gives nothing and is no error. */
export function expansionOf(
  block: Pick<Repeatable, "count" | "forEach" | "enabled">,
  scope: Scope,
  diagnostics: Diagnostic[],
  { allowUnknown = false }: { readonly allowUnknown?: boolean } = {},
): Expansion | undefined {
  if (block.count) return expandBy("count", block.count, expandCount);
  if (block.forEach) return expandBy("for_each", block.forEach, expandEach);
  return block.enabled ? expandBy("enabled", block.enabled, expandEnabled) : SINGLE;

  function expandBy(
    argument: "count" | "for_each" | "enabled",
    expression: Expression,
    expand: Expand,
  ): Expansion | undefined {
    const errors = diagnostics.length;
    const value = evaluate(expression, scope, diagnostics);
    if (diagnostics.length > errors) return undefined;
    const refuse: Refuse = (detail, label = `invalid-${argument === "for_each" ? "for-each" : argument}-argument`) => {
      const { range } = expression;
      diagnostics.push(diagnose(label, `The value of ${argument} ${detail}.`, range, [{ range, value }]));
    };
    const isOpenTofu = scope.host.dialect === "opentofu";
    if (marksOf(value) & EPHEMERAL && !(isOpenTofu && block.count)) {
      return refuse("is ephemeral, and which instances exist must be stored");
    }
    if (isNull(value)) return refuse("is null");
    const expansion = expand(value, refuse, isOpenTofu);
    if (!(expansion instanceof Unknown)) return expansion;
    return allowUnknown ? undefined : refuse("is not known until apply, and the plan needs it to list the instances");
  }
}

function tooMany(refuse: Refuse): undefined {
  return refuse(`asks for more than the limit of ${MAX_INSTANCES} instances`, "too-many-instances");
}

const expandCount: Expand = (value, refuse) => {
  const number = converted(unmark(value), "number", () => refuse("must be a number", "incorrect-value-type"));
  if (!(number instanceof Num)) return number as Unknown | undefined;
  const count = number.value;
  if (!number.isInteger || count >= 2 ** 63) return refuse("must be a whole number of ordinary size");
  if (count < 0) return refuse("is negative");
  return count > MAX_INSTANCES ? tooMany(refuse) : { kind: "count", count };
};

const expandEach: Expand = (value, refuse, isOpenTofu) => {
  if (marksOf(value) & SENSITIVE) return refuse("is sensitive, and its keys would show in addresses");
  const collection = unmark(value);
  const type = isKnown(collection) && collection instanceof Mapping ? "dynamic" : typeOf(collection);
  if (typeof type === "string" ? type !== "dynamic" : type.kind === "list" || type.kind === "tuple") {
    return refuse(`is a ${describeType(type)}; it must be a map, or a set of strings such as toset() gives`);
  }
  if (collection instanceof Mapping) {
    const { keys, values } = collection;
    return keys.length > MAX_INSTANCES ? tooMany(refuse) : { kind: "each", keys, values };
  }
  if (!(collection instanceof Sequence) || !isWhollyKnown(collection)) return new Unknown(type);
  const { items } = collection;
  const holdsStrings = collection.elementType === "string" || collection.elementType === "dynamic";
  if (!items.every((item) => typeof item === "string") || (isOpenTofu && !holdsStrings)) {
    const fault = holdsStrings ? "holds null" : `is a ${describeType(type)}`;
    return refuse(`${fault}; a set must hold strings only`, isOpenTofu ? undefined : "invalid-for-each-set-argument");
  }
  return items.length > MAX_INSTANCES ? tooMany(refuse) : { kind: "each", keys: items, values: items };
};

const expandEnabled: Expand = (value, refuse) => {
  if (marksOf(value) & SENSITIVE) return refuse("is sensitive, and whether the instance exists would show it");
  const enabled = converted(unmark(value), "bool", () => refuse("must be true or false"));
  return typeof enabled === "boolean" ? { kind: "enabled", enabled } : (enabled as Unknown | undefined);
};
