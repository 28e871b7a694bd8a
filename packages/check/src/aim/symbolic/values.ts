import { countGraphemes } from "@tfsim/core/functions/text/graphemes.js";
import { convert } from "@tfsim/core/values/convert.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import { float, Num } from "@tfsim/core/values/number.js";
import { kindOfType, type Type } from "@tfsim/core/values/type.js";
import { Mapping, Sequence, type Unmarked, type Value } from "@tfsim/core/values/value.js";
import type { Amount } from "../logic/amount.js";
import type { Formula } from "../logic/formula.js";
import { anything, type Facets, type Kind, NEVER_NULL, Symbolic } from "./symbolic.js";

const KINDS = { tuple: "list", object: "map", dynamic: undefined } as const;

export function kindFor(type: Type): Kind | undefined {
  const kind = kindOfType(type);
  return kind === "tuple" || kind === "object" || kind === "dynamic" ? KINDS[kind] : kind;
}

/** The text that a constant key converts to. */
export function nameOf({ constant }: Symbolic): string | undefined {
  const name = constant === undefined ? undefined : convert(constant, "string");
  return typeof name === "string" ? name : undefined;
}

/** A map whose keys are known. Its values are worked out only when they are read. */
export function record(names: readonly string[], attribute: (name: string) => Symbolic): Facets {
  const values = new Map<string, Symbolic>();
  const valueAt = (name: string): Symbolic =>
    values.get(name) ?? (values.set(name, attribute(name)).get(name) as Symbolic);
  return {
    ...NEVER_NULL,
    kind: "map",
    size: () => names.length,
    has: (key) => (key.constant === undefined ? undefined : names.includes(nameOf(key) as string)),
    at: (key) => (names.includes(nameOf(key) as string) ? valueAt(nameOf(key) as string) : undefined),
    elements: () => names.map((name) => ({ key: constant(name), value: valueAt(name), exists: true, isSingle: true })),
  };
}

export function tupleOf(items: readonly Symbolic[]): Facets {
  return {
    ...NEVER_NULL,
    kind: "list",
    size: () => items.length,
    at: (key) => (key.constant instanceof Num ? items[key.constant.value] : undefined),
    elements: () => items.map((value, index) => ({ key: ofAmount(index), value, exists: true, isSingle: true })),
  };
}

function facetsOf(value: Unmarked): Facets {
  if (value instanceof Mapping) return record(value.keys, (name) => constant(value.get(name) as Value));
  if (value instanceof Sequence)
    return { ...tupleOf(value.items.map(constant)), kind: value.kind === "set" ? "set" : "list" };
  const [number, text] = [convert(value, "number"), convert(value, "string")];
  return {
    kind:
      typeof value === "string"
        ? "string"
        : typeof value === "boolean"
          ? "bool"
          : value instanceof Num
            ? "number"
            : undefined,
    isNull: () => typeof text !== "string",
    isTrue: () => convert(value, "bool") === true,
    number: () => (number instanceof Num && number.isFinite ? number.value : 0),
    size: () => (typeof text === "string" ? countGraphemes(text) : 0),
    isText: (other) => text === other,
    has: () => false,
    elements: () => [],
  };
}

export function constant(given: Value): Symbolic {
  if (!isWhollyKnown(given)) return anything();
  const value = unmarkDeep(given);
  const id = typeof value !== "object" ? JSON.stringify(value) : value instanceof Num ? value.toString() : undefined;
  return new Symbolic({ ...facetsOf(value), constant: value }, id);
}

export const ofFormula = (truth: Formula): Symbolic =>
  typeof truth === "boolean" ? constant(truth) : new Symbolic({ ...NEVER_NULL, kind: "bool", isTrue: () => truth });

export const ofAmount = (amount: Amount): Symbolic =>
  typeof amount === "number"
    ? constant(float(amount))
    : new Symbolic({ ...NEVER_NULL, kind: "number", number: () => amount });

/** The constants that these values are, if they all are. */
export function constantsOf(values: readonly Symbolic[]): Unmarked[] | undefined {
  const constants = values.flatMap((value) => (value.constant === undefined ? [] : [value.constant]));
  return constants.length === values.length ? constants : undefined;
}
