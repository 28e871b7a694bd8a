import { ifAffordable } from "./budget.js";
import { and, type Formula, holds, ifElse, not, open, or, type Quantity } from "./formula.js";
import type { Place } from "./place.js";

type Shape =
  | { readonly kind: "quantity"; readonly quantity: Quantity }
  | { readonly kind: "shifted"; readonly base: Term; readonly by: number }
  | { readonly kind: "either"; readonly when: Formula; readonly first: Amount; readonly second: Amount }
  | { readonly kind: "max" | "min"; readonly first: Amount; readonly second: Amount }
  /** It may not be whole, so nothing follows from one comparison for another. */
  | { readonly kind: "fraction" };

let lastId = 0;

class Term {
  readonly id = ++lastId;
  readonly comparisons = new Map<string, Formula>();
  readonly hasFraction: boolean;

  constructor(readonly shape: Shape) {
    const parts =
      shape.kind === "shifted" ? [shape.base, shape.by] : "first" in shape ? [shape.first, shape.second] : [];
    this.hasFraction = parts.some(hasFraction);
  }
}

/** A number, in terms of the inputs. */
export type Amount = number | Term;

/** Whether a constant that is not whole has gone into it. */
export const hasFraction = (amount: Amount): boolean =>
  typeof amount === "number" ? !Number.isInteger(amount) : amount.hasFraction;

export const anyNumber = (place?: Place): Amount => quantity(false, place);
export const anySize = (place?: Place): Amount => quantity(true, place);
export const anyFraction = (): Amount => new Term({ kind: "fraction" });

function quantity(isSize: boolean, place: Place | undefined): Amount {
  return new Term({ kind: "quantity", quantity: { id: ++lastId, isSize, place } });
}

export function eitherAmount(when: Formula, first: Amount, second: Amount): Amount {
  if (typeof when === "boolean" || first === second) return when === false ? second : first;
  return new Term({ kind: "either", when, first, second });
}

function extreme(kind: "max" | "min", first: Amount, second: Amount): Amount {
  if (typeof first === "number" && typeof second === "number") return Math[kind](first, second);
  return first === second ? first : new Term({ kind, first, second });
}

export const max = (first: Amount, second: Amount): Amount => extreme("max", first, second);
export const min = (first: Amount, second: Amount): Amount => extreme("min", first, second);

/** Any whole number from `low` to `high`. */
export const between = (low: Amount, high: Amount): Amount => min(max(anySize(), low), high);

export function shifted(amount: Amount, by: number): Amount {
  if (typeof amount === "number") return amount + by;
  return by === 0 ? amount : new Term({ kind: "shifted", base: amount, by });
}

/** Whether `left - right <= slack`. */
export function atMost(left: Amount, right: Amount, slack = 0): Formula {
  if (typeof left === "number" && typeof right === "number") return left - right <= slack;
  if (left === right) return slack >= 0;
  if (typeof left === "number" && left !== 0) return atMost(0, right, slack - left);
  if (typeof right === "number" && right !== 0) return atMost(left, 0, slack + right);
  const owner = typeof left === "number" ? (right as Term) : left;
  const key = `${typeof left === "number" ? 0 : left.id} ${typeof right === "number" ? 0 : right.id} ${slack}`;
  const known = owner.comparisons.get(key) ?? ifAffordable(() => compared(left, right, slack), open);
  owner.comparisons.set(key, known);
  return known;
}

export const below = (left: Amount, right: Amount): Formula => not(atMost(right, left));
export const same = (left: Amount, right: Amount): Formula => and(atMost(left, right), atMost(right, left));

function compared(left: Amount, right: Amount, slack: number): Formula {
  const [ofLeft, ofRight] = [left, right].map((side) => (typeof side === "number" ? undefined : side.shape));
  if (ofLeft && ofLeft.kind !== "quantity") return opened(ofLeft, 1, (part, by) => atMost(part, right, slack - by));
  if (ofRight && ofRight.kind !== "quantity") return opened(ofRight, -1, (part, by) => atMost(left, part, slack + by));
  const [first, second, most] = [ofLeft?.quantity, ofRight?.quantity, Math.floor(slack)];
  // A number that is compared with a fraction may be one.
  if (most !== slack && (first?.isSize === false || second?.isSize === false)) return open();
  // A bound and its opposite are one atom.
  if ((first?.id ?? 0) < (second?.id ?? 0)) return not(atMost(right, left, -most - 1));
  if (most !== slack) return atMost(left, right, most);
  return first?.isSize && !second && most < 0 ? false : holds({ kind: "bound", left: first, right: second, most });
}

/** `side` is 1 for the side that must be small, and -1 for the one that must be large. */
function opened(
  shape: Exclude<Shape, { kind: "quantity" }>,
  side: 1 | -1,
  compare: (part: Amount, by: number) => Formula,
): Formula {
  if (shape.kind === "fraction") return open();
  if (shape.kind === "shifted") return compare(shape.base, shape.by);
  const [first, second] = [compare(shape.first, 0), compare(shape.second, 0)];
  if (shape.kind === "either") return ifElse(shape.when, first, second);
  return (shape.kind === "max") === (side === 1) ? and(first, second) : or(first, second);
}
