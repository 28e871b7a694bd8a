import { Num } from "@tfsim/core/values/number.js";
import { NULL } from "@tfsim/core/values/value.js";
import { anySize, atMost, below, between, eitherAmount, max, min, same } from "../logic/amount.js";
import { minus, plus, remainder, times } from "../logic/arithmetic.js";
import { and, type Formula, not, open, or } from "../logic/formula.js";
import { concatenated, counted, distinct, flattened, merged, reordered, selected } from "./collections.js";
import { anyEntryOf, anything, either, type Facets, NEVER_NULL, Symbolic } from "./symbolic.js";
import { converted } from "./typed.js";
import { constant, ofAmount, ofFormula } from "./values.js";

type Arguments = readonly [Symbolic, Symbolic, Symbolic, ...Symbolic[]];

/** What is known of a function. Null arguments need no mention: its declaration says which it refuses. */
export interface FunctionModel {
  /** `args` holds as many as the function takes. Nothing if the result may be anything. */
  result?(args: Arguments): Symbolic | undefined;
  fails?(args: Arguments): Formula;
  /** It reads an element, as an index does, and `fails` covers every way in which that can go wrong. */
  readonly reads?: true;
}

const isBlank = (value: Symbolic): Formula => or(value.isNull(), value.equals(constant("")));
const isEmpty = (list: Symbolic): Formula => or(list.isNull(), not(list.isFilled()));
const mayNotBe = (kinds: readonly string[], { kind }: Symbolic): Formula => (kind ? !kinds.includes(kind) : open());
const text = (facets: Facets): Symbolic => new Symbolic({ ...NEVER_NULL, kind: "string", ...facets });

function firstOf(args: Arguments, isSkipped: (value: Symbolic) => Formula): Symbolic {
  const result = args.reduceRight((rest, value) => either(isSkipped(value), rest, value));
  const { cases: _, ...facets } = result.facets;
  // Arguments of several types are converted to one.
  const kinds = new Set(args.flatMap(({ kind }) => kind ?? []));
  return result.constant === undefined ? new Symbolic({ ...(kinds.size <= 1 && facets), ...NEVER_NULL }) : result;
}

const recased = (change: (given: string) => string): FunctionModel => ({
  result: ([given]) =>
    text({
      size: () => eitherAmount(given.isFilled(), max(anySize(), 1), 0),
      isText: (wanted) => change(wanted) === wanted && or(given.isText(wanted), open()),
    }),
});

const sameValue: FunctionModel = { result: ([value]) => value };
const sameElements: FunctionModel = { result: ([list]) => reordered(list) };

const union = (args: Arguments): Symbolic => distinct(args.reduce(concatenated), "set");

function within(source: Symbolic, keeps: (item: Symbolic) => Formula): Symbolic {
  return selected(
    distinct(source, "set"),
    "set",
    (entry) => entry,
    ({ value }) => keeps(value),
  );
}

export const FUNCTION_MODELS: Readonly<Record<string, FunctionModel>> = {
  alltrue: { result: ([list]) => ofFormula(not(list.some(({ value }) => or(value.isNull(), not(value.isTrue()))))) },
  anytrue: { result: ([list]) => ofFormula(list.some(({ value }) => and(not(value.isNull()), value.isTrue()))) },
  coalesce: { result: (args) => firstOf(args, isBlank), fails: (args) => and(...args.map(isBlank)) },
  coalescelist: { result: (args) => firstOf(args, isEmpty), fails: (args) => and(...args.map(isEmpty)) },
  compact: {
    result: ([list]) =>
      selected(
        list,
        "list",
        ({ value }) => ({ key: undefined, value: converted(value, { type: "string" }) }),
        ({ value }) => not(isBlank(value)),
      ),
  },
  concat: { result: (args) => args.reduce(concatenated) },
  contains: { result: ([list, item]) => ofFormula(list.contains(item)) },
  distinct: { result: ([list]) => distinct(list, "list") },
  element: {
    reads: true,
    result: ([list, index]) => list.at(ofAmount(remainder(index.number(), list.size()))),
    fails: ([list]) => or(not(list.isFilled()), mayNotBe(["list"], list)),
  },
  flatten: { result: ([list]) => flattened(list) },
  format: { fails: ([, ...values]) => and(or(...values.map((value) => value.isNull())), open()) },
  index: {
    result: ([list]) => ofAmount(between(0, minus(list.size(), 1))),
    fails: ([list, item]) => not(list.contains(item)),
  },
  join: {
    result: ([, ...lists]) => {
      const items = lists.reduce(concatenated);
      const isOne = and(atMost(items.size(), 1), items.isFilled());
      const only = converted(items.at(ofAmount(0)), { type: "string" });
      return text({ size: () => eitherAmount(isOne, only.size(), eitherAmount(items.isFilled(), anySize(), 0)) });
    },
    fails: ([, ...lists]) => or(...lists.map((list) => list.some(({ value }) => value.isNull()))),
  },
  keys: { result: ([map]) => selected(map, "list", ({ key }) => ({ key: undefined, value: key })) },
  length: { result: ([value]) => ofAmount(value.size()) },
  lookup: {
    result: ([map, key, fallback]) => (fallback ? either(map.has(key), map.at(key), fallback) : map.at(key)),
    fails: ([map, key, fallback]) => !fallback && not(map.has(key)),
  },
  lower: recased((given) => given.toLowerCase()),
  max: { result: (args) => ofAmount(args.map((value) => value.number()).reduce(max)) },
  merge: { result: (args) => args.reduce(merged) },
  min: { result: (args) => ofAmount(args.map((value) => value.number()).reduce(min)) },
  nonsensitive: sameValue,
  one: {
    reads: true,
    result: ([list]) => either(list.isFilled(), anyEntryOf(list).value, constant(NULL)),
    fails: ([list]) => or(below(1, list.size()), mayNotBe(["list", "set"], list)),
  },
  range: {
    result: ([first, limit, step]) => {
      if (step || (limit && !(first.constant instanceof Num && first.constant.value === 0))) return undefined;
      const count = (limit ?? first).number();
      const upwards = counted(count, (position) => position);
      return either(atMost(0, count), upwards, new Symbolic({ ...NEVER_NULL, kind: "list" }));
    },
  },
  reverse: sameElements,
  sensitive: sameValue,
  setintersection: {
    result: ([first, ...others]) => within(first, (item) => and(...others.map((set) => set.contains(item)))),
  },
  setproduct: {
    result: (args) =>
      new Symbolic({
        ...NEVER_NULL,
        size: () => args.map((part) => part.size()).reduce(times),
        at: () => counted(args.length, (position) => anyEntryOf(args[Number(position.constant)] ?? anything()).value),
      }),
  },
  setsubtract: { result: ([first, second]) => within(first, (item) => not(second.contains(item))) },
  setunion: { result: union },
  signum: {
    result: ([value]) =>
      ofAmount(eitherAmount(below(0, value.number()), 1, eitherAmount(below(value.number(), 0), -1, 0))),
  },
  slice: {
    result: ([list, start, end]) =>
      counted(minus(end.number(), start.number()), (position) =>
        list.at(ofAmount(plus(position.number(), start.number()))),
      ),
    fails: ([list, start, end]) =>
      or(below(start.number(), 0), below(end.number(), start.number()), below(list.size(), end.number())),
  },
  sort: sameElements,
  split: { result: ([separator]) => counted(max(anySize(), eitherAmount(separator.isFilled(), 1, 0)), () => text({})) },
  sum: { fails: ([list]) => not(list.isFilled()) },
  tobool: { result: ([value]) => converted(value, { type: "bool" }) },
  tolist: { result: ([value]) => (value.kind === "list" ? value : reordered(value)) },
  tomap: { result: ([value]) => converted(value, { type: { kind: "map", element: "dynamic" } }) },
  tonumber: { result: ([value]) => converted(value, { type: "number" }) },
  toset: { result: ([value]) => distinct(value, "set") },
  tostring: { result: ([value]) => converted(value, { type: "string" }) },
  upper: recased((given) => given.toUpperCase()),
  values: { result: ([map]) => reordered(map) },
  zipmap: {
    result: ([keys, values]) =>
      new Symbolic({
        ...selected(distinct(keys, "list"), "map", ({ value }) => ({
          key: converted(value, { type: "string" }),
          value: anyEntryOf(values).value,
        })).facets,
      }),
    fails: ([keys, values]) => not(same(keys.size(), values.size())),
  },
};

/** For a call whose last argument is spread out with `...`. */
export const SPREAD_MODELS: Readonly<Record<string, FunctionModel>> = {
  max: { fails: ([list, ...others]) => others.length === 0 && not(list.isFilled()) },
  merge: {
    result: ([maps, ...others]) => {
      if (others.length > 0) return undefined;
      const elements: Facets["elements"] = (which) =>
        maps
          .entries(which)
          .flatMap(({ value, exists }) =>
            value
              .entries(which)
              .map((entry) => ({ ...entry, exists: and(exists, not(value.isNull()), entry.exists), isSingle: false })),
          );
      const isFilled = maps.some(({ value }) => not(isEmpty(value)));
      return new Symbolic({ kind: "map", elements, size: () => eitherAmount(isFilled, max(anySize(), 1), 0) });
    },
  },
  min: { fails: ([list, ...others]) => others.length === 0 && not(list.isFilled()) },
};
