import { compareNumbers } from "./arithmetic.js";
import { exactDecimal, positional, roundDecimal, scientific } from "./decimal.js";
import { identical } from "./equality.js";
import { isWhollyKnown } from "./inspect.js";
import { Num } from "./number.js";
import { compareStrings, quote } from "./strings.js";
import { Null, Unknown, type Value } from "./value.js";

const KEY_DIGITS = 10;

function numberKey(number: Num): string {
  if (!number.isFinite || (!number.big && Math.abs(number.value) < 10 ** KEY_DIGITS)) return number.toString();
  const decimal = roundDecimal(exactDecimal(number.exact), KEY_DIGITS);
  const text = decimal.point < -3 || decimal.point > KEY_DIGITS ? scientific(decimal) : positional(decimal);
  return number.hasMinus ? `-${text}` : text;
}

/** The text by which Terraform orders compound elements, which is why `[10]` comes before `[9]`. */
function keyOf(value: Value): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "boolean") return value ? "T" : "F";
  switch (value.kind) {
    case "number":
      return numberKey(value);
    case "null":
      return "~";
    case "unknown":
      return "?";
    case "marked":
      return keyOf(value.value);
    case "map":
      return `{${value
        .entries()
        .map(([key, element]) => `${quote(key)}:${keyOf(element)};`)
        .join("")}}`;
    case "object":
      return `<${keysOf(value.values)}>`;
    case "tuple":
      return `<${keysOf(value.items)}>`;
    default:
      return `[${keysOf(value.items)}]`;
  }
}

const keysOf = (elements: readonly Value[]): string => elements.map((element) => `${keyOf(element)};`).join("");

interface Keyed {
  readonly item: Value;
  readonly key: string;
}

const rank = (item: Value): number => (item instanceof Null ? 2 : item instanceof Unknown ? 1 : 0);

function compareKeyed(left: Keyed, right: Keyed): number {
  if (typeof left.item === "string" && typeof right.item === "string") return compareStrings(left.item, right.item);
  if (left.item instanceof Num && right.item instanceof Num) return compareNumbers(left.item, right.item);
  return rank(left.item) - rank(right.item) || compareStrings(left.key, right.key);
}

/** Unmarked items of one type as a set holds them: in order, and without repeats among the wholly known ones. */
export function inSetOrder(items: readonly Value[]): readonly Value[] {
  if (items.length < 2) return items;
  if (items.every((item) => typeof item === "string")) return [...new Set(items)].sort(compareStrings);
  const seen = new Map<string, Value[]>();
  const distinct: Keyed[] = [];
  for (const item of items) {
    const key = keyOf(item);
    if (isWhollyKnown(item)) {
      const alike = seen.get(key) ?? [];
      if (alike.some((other) => identical(item, other))) continue;
      alike.push(item);
      seen.set(key, alike);
    }
    distinct.push({ item, key });
  }
  return distinct.sort(compareKeyed).map(({ item }) => item);
}
