// The solver compares two quantities at a time. So a sum or a product of two is exact only where one side is 0 or 1,
// which is where counts of instances go wrong. Elsewhere it is any number that is large enough.

import {
  type Amount,
  anyFraction,
  anySize,
  atMost,
  below,
  between,
  eitherAmount,
  hasFraction,
  max,
  same,
  shifted,
} from "./amount.js";
import { and, type Formula, or } from "./formula.js";

const exceeding = (left: Amount, right: Amount): Amount => max(anySize(), shifted(max(left, right), 1));

const isNatural = (amount: Amount): Formula => !hasFraction(amount) && atMost(0, amount);

const ofNaturals = (left: Amount, right: Amount, result: Amount): Amount =>
  eitherAmount(and(isNatural(left), isNatural(right)), result, anyFraction());

export function plus(left: Amount, right: Amount): Amount {
  if (typeof right === "number") return shifted(left, right);
  if (typeof left === "number") return shifted(right, left);
  for (const [flag, other] of [
    [right, left],
    [left, right],
  ] as const) {
    const { shape } = flag;
    if (shape.kind === "either" && typeof shape.first === "number" && typeof shape.second === "number")
      return eitherAmount(shape.when, shifted(other, shape.first), shifted(other, shape.second));
  }
  const beyondBoth = eitherAmount(or(atMost(left, 0), atMost(right, 0)), 0, exceeding(left, right));
  return ofNaturals(left, right, max(max(left, right), beyondBoth));
}

export function minus(left: Amount, right: Amount): Amount {
  if (typeof right === "number") return shifted(left, -right);
  const positive = between(1, shifted(left, -1));
  const unequal = eitherAmount(and(isNatural(left), isNatural(right), below(right, left)), positive, anyFraction());
  return eitherAmount(same(right, 0), left, eitherAmount(same(left, right), 0, unequal));
}

export function times(left: Amount, right: Amount): Amount {
  if (typeof left === "number" && typeof right === "number") return left * right;
  const beyondOne = eitherAmount(atMost(right, 1), left, exceeding(left, right));
  const positive = eitherAmount(atMost(left, 1), right, beyondOne);
  return ofNaturals(left, right, eitherAmount(or(atMost(left, 0), atMost(right, 0)), 0, positive));
}

export function remainder(left: Amount, right: Amount): Amount {
  if (left === 0) return 0;
  return ofNaturals(left, right, eitherAmount(below(left, right), left, between(0, shifted(right, -1))));
}
