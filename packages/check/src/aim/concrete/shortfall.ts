import type { Binary, Call, Expression, For } from "@tfsim/core/syntax/ast.js";
import { isKnown } from "@tfsim/core/values/inspect.js";
import { calledName } from "../symbolic/calls.js";
import type { Frame } from "./frame.js";

/** A test within a condition that is not made of smaller ones, and that goes the wrong way. */
export interface Unmet {
  readonly test: Expression;
  readonly frame: Frame;
  readonly wanted: boolean;
}

export interface Shortfall {
  /** Roughly how many tests have to change. It is zero for a condition that is met, or not known. */
  readonly distance: number;
  readonly unmet: readonly Unmet[];
}

const MET: Shortfall = { distance: 0, unmet: [] };

export const allOf = (parts: readonly Shortfall[]): Shortfall => ({
  distance: parts.reduce((sum, { distance }) => sum + distance, 0),
  unmet: parts.flatMap(({ unmet }) => unmet),
});

function anyOf(parts: readonly Shortfall[]): Shortfall {
  const distance = Math.min(...parts.map((part) => part.distance));
  return distance === 0 ? MET : { distance, unmet: parts.flatMap(({ unmet }) => unmet) };
}

function ofBinary({ operator, left, right }: Binary, frame: Frame, wanted: boolean): Shortfall | undefined {
  const sides = (first: boolean, second: boolean): Shortfall[] => [
    shortfallOf(left, frame, first),
    shortfallOf(right, frame, second),
  ];
  if (operator === "&&" || operator === "||")
    return ((operator === "&&") === wanted ? allOf : anyOf)(sides(wanted, wanted));
  if (![left, right].every((side) => typeof frame.plain(side) === "boolean")) return undefined;
  const isSame = (operator === "==") === wanted;
  return anyOf([allOf(sides(true, isSame)), allOf(sides(false, !isSame))]);
}

function ofLoop(loop: For, frame: Frame, wanted: boolean, isEvery: boolean): Shortfall[] | undefined {
  return frame.within(loop.collection, loop.keyName, loop.valueName)?.map((inner) => {
    const own = shortfallOf(loop.value, inner, wanted);
    return loop.condition ? (isEvery ? anyOf : allOf)([own, shortfallOf(loop.condition, inner, !isEvery)]) : own;
  });
}

function ofCall(call: Call, frame: Frame, wanted: boolean): Shortfall | undefined {
  const [name, [first]] = [calledName(call), call.args];
  if (name === "try" && first) return shortfallOf(first, frame, wanted);
  if (name !== "alltrue" && name !== "anytrue") return undefined;
  const isEvery = (name === "alltrue") === wanted;
  const ofItems = (list: Expression | undefined, scope: Frame): Shortfall[] | undefined => {
    if (list?.kind === "call" && calledName(list) === "flatten") return ofItems(list.args[0], scope);
    if (list?.kind === "tuple") return list.items.map((item) => shortfallOf(item, scope, wanted));
    if (list?.kind !== "for") return undefined;
    if (list.value.kind !== "for") return ofLoop(list, scope, wanted, isEvery);
    const frames = scope.within(list.collection, list.keyName, list.valueName);
    return frames?.flatMap((inner) => ofItems(list.value, inner) ?? []);
  };
  const items = ofItems(first, frame);
  return items?.length ? (isEvery ? allOf : anyOf)(items) : undefined;
}

function ofParts(condition: Expression, frame: Frame, wanted: boolean): Shortfall | undefined {
  switch (condition.kind) {
    case "group":
      return shortfallOf(condition.inner, frame, wanted);
    case "unary":
      return shortfallOf(condition.operand, frame, !wanted);
    case "binary":
      return ofBinary(condition, frame, wanted);
    case "call":
      return ofCall(condition, frame, wanted);
    case "conditional": {
      const isTaken = frame.plain(condition.condition) === true;
      const taken = shortfallOf(isTaken ? condition.whenTrue : condition.whenFalse, frame, wanted);
      return anyOf([taken, shortfallOf(condition.condition, frame, !isTaken)]);
    }
    case "traversal": {
      const [step, another] = condition.steps;
      const isLocal = condition.root === "local" && step?.kind === "attribute" && !another;
      const local = isLocal ? frame.instance.site.module.locals.get(step.name) : undefined;
      return local && shortfallOf(local.value, frame.top, wanted);
    }
    default:
      return undefined;
  }
}

/** A little more the further apart two numbers are, so that a step towards a count shows. */
function gapIn(test: Expression, frame: Frame): number {
  const [left, right] = test.kind === "binary" ? [frame.plain(test.left), frame.plain(test.right)] : [];
  return typeof left === "number" && typeof right === "number" ? 0.25 - 0.25 / (1 + Math.abs(left - right)) : 0;
}

/** How far a condition is from going the way that is wanted. */
export function shortfallOf(condition: Expression, frame: Frame, wanted = true): Shortfall {
  const value = frame.valueOf(condition);
  if (value === wanted || (value !== undefined && !isKnown(value))) return MET;
  const parts = ofParts(condition, frame, wanted);
  if (parts?.distance) return parts;
  return { distance: 1 + gapIn(condition, frame), unmet: [{ test: condition, frame, wanted }] };
}
