import { type Amount, anySize, atMost, below, between, eitherAmount, max, min } from "../logic/amount.js";
import { minus, plus } from "../logic/arithmetic.js";
import { and, type Formula, not, open } from "../logic/formula.js";
import {
  anything,
  type Element,
  type Entry,
  either,
  isCollection,
  type Kind,
  NEVER_NULL,
  onlyIf,
  Symbolic,
  type Which,
} from "./symbolic.js";
import { ofAmount } from "./values.js";

const sizeOfAll = (elements: readonly Element[]): Amount =>
  elements.map(({ exists, isSingle }) => eitherAmount(exists, isSingle ? 1 : max(anySize(), 1), 0)).reduce(plus, 0);

/** What is left of so many elements once those that repeat are dropped. */
export const sizeWithoutRepeats = (size: Amount): Amount => eitherAmount(atMost(size, 1), size, between(1, size));

export const unkeyed = (elements: readonly Element[]): Element[] =>
  elements.map((element) => ({ ...element, key: undefined }));

/** The elements that pass a test, each changed. Positions are followed only while none is dropped. */
export function selected(
  source: Symbolic,
  kind: Kind,
  change: (entry: Entry) => Pick<Element, "key" | "value">,
  test?: (entry: Entry) => Formula,
): Symbolic {
  const keepsPositions = !test && source.kind === "list" && kind === "list";
  const elements = (which: Which): Element[] =>
    source.entries(which).map((entry) => ({
      ...entry,
      ...change(entry),
      ...(keepsPositions && { key: entry.key }),
      exists: and(entry.exists, test?.(entry) ?? true),
    }));
  const size = (): Amount => {
    if (!test) return source.size();
    const kept = source.entries("fresh").map((entry) => ({ ...entry, exists: and(entry.exists, test(entry)) }));
    const dropsAny = source.some((entry) => not(test(entry)));
    return eitherAmount(dropsAny, min(sizeOfAll(kept), source.size()), source.size());
  };
  const at = (key: Symbolic): Symbolic => change({ key, value: source.at(key), exists: true }).value;
  return new Symbolic({ ...NEVER_NULL, kind, size, elements, ...(keepsPositions && { at }) });
}

/** The same elements with none twice, in a list or a set. */
export function distinct(source: Symbolic, kind: "list" | "set"): Symbolic {
  if (source.kind === "set" && kind === "set") return source;
  return new Symbolic({
    kind,
    isNull: () => source.isNull(),
    size: () => sizeWithoutRepeats(source.size()),
    elements: (which) => unkeyed(source.entries(which)).map((element) => ({ ...element, isSingle: false })),
  });
}

/** The same elements in an order that is not followed. */
export const reordered = (source: Symbolic): Symbolic =>
  new Symbolic({
    kind: "list",
    isNull: () => source.isNull(),
    size: () => source.size(),
    elements: (which) => unkeyed(source.entries(which)),
  });

export const concatenated = (first: Symbolic, second: Symbolic): Symbolic =>
  new Symbolic({
    ...NEVER_NULL,
    kind: "list",
    size: () => plus(first.size(), second.size()),
    at: (key) => {
      const beyond = key.number() === 0 ? key : ofAmount(minus(key.number(), first.size()));
      return either(below(key.number(), first.size()), first.at(key), second.at(beyond));
    },
    elements: (which) => unkeyed([...first.entries(which), ...second.entries(which)]),
  });

export function merged(base: Symbolic, over: Symbolic): Symbolic {
  const hasIn = (map: Symbolic, key: Symbolic): Formula => and(not(map.isNull()), map.has(key));
  const sizeOf = (map: Symbolic): Amount => eitherAmount(map.isNull(), 0, map.size());
  return new Symbolic({
    // Terraform gives null only when it is given nothing else.
    isNull: () => and(base.isNull(), over.isNull(), open()),
    kind: "map",
    size: () => between(max(sizeOf(base), sizeOf(over)), plus(sizeOf(base), sizeOf(over))),
    has: (key) => not(and(not(hasIn(over, key)), not(hasIn(base, key)))),
    at: (key) => (base.has(key) === false ? over.at(key) : either(hasIn(over, key), over.at(key), base.at(key))),
    elements: (which) => [
      ...onlyIf(not(base.isNull()), base.entries(which)).map((entry) => ({
        ...entry,
        exists: and(entry.exists, not(hasIn(over, entry.key))),
      })),
      ...onlyIf(not(over.isNull()), over.entries(which)),
    ],
  });
}

function leavesOf(source: Symbolic, which: Which): Element[] {
  return source.entries(which).flatMap((entry): Element[] => {
    const { value, exists, isSingle } = entry;
    if (value.kind === undefined) return [{ value: anything(), exists: and(exists, open()) }];
    if (!isCollection(value.kind) || value.kind === "map") return unkeyed([entry]);
    const inner = onlyIf(and(exists, not(value.isNull())), leavesOf(value, which));
    const whenNull = { value, exists: and(exists, value.isNull()) };
    return [...inner.map((leaf) => ({ ...leaf, isSingle: isSingle && leaf.isSingle })), whenNull];
  });
}

export const flattened = (source: Symbolic): Symbolic =>
  new Symbolic({
    ...NEVER_NULL,
    kind: "list",
    size: () => sizeOfAll(leavesOf(source, "fresh")),
    elements: (which) => leavesOf(source, which),
  });

/** A list of so many elements, each made from its position. */
export const counted = (size: Amount, valueAt: (position: Symbolic) => Symbolic): Symbolic =>
  new Symbolic({ ...NEVER_NULL, kind: "list", size: () => size, at: valueAt });
