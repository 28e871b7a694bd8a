import type { Binary, Call, Expression } from "@tfsim/core/syntax/ast.js";
import { freeTraversals, walk } from "@tfsim/core/syntax/walk.js";
import { isList } from "../../inputs/data.js";
import { invent } from "../../inputs/invent.js";
import { mutate } from "../../inputs/mutate.js";
import type { Random } from "../../random.js";
import { calledName } from "../symbolic/calls.js";
import { type Change, holding } from "./changes.js";
import type { Frame } from "./frame.js";
import type { Unmet } from "./shortfall.js";

/** A change to the value of an expression, which may make a test go the other way. */
export type Proposal = readonly [Expression | undefined, Change];

const PLACES = { startswith: "start", endswith: "end", strcontains: "anywhere" } as const;

function forComparison({ operator, left, right }: Binary, frame: Frame, wanted: boolean): Proposal[] {
  const towards = (side: Expression, other: Expression): Proposal[] => {
    const value = frame.plain(other);
    if (value === undefined) return [];
    if (operator === (wanted ? "==" : "!=")) return [[side, () => value]];
    return typeof value === "number" ? [0, 1, -1].map((step) => [side, () => value + step]) : [];
  };
  return [...towards(left, right), ...towards(right, left)];
}

function forCall(call: Call, frame: Frame, random: Random): Proposal[] {
  const [name, [first, second]] = [calledName(call), call.args];
  const [one, two = null] = [frame.plain(first), frame.plain(second)];
  switch (name) {
    case "startswith":
    case "endswith":
    case "strcontains":
      return [[first, holding(String(two), PLACES[name], random)]];
    case "contains":
    case "index":
      return [
        [second, (current) => (isList(one) ? random.pick(one) : undefined) ?? current],
        [first, (list) => (isList(list) ? [...list, two] : list)],
      ];
    case "regex":
    case "tonumber":
    case "parseint":
      // Whatever result is asked of these, their argument becomes one that they take.
      return frame.valueOf(call) === undefined ? [[call, () => 1]] : [];
    default:
      return [];
  }
}

/** Other values for what a test reads, such as a caller would write, whatever the test is. */
export function blindProposals({ test }: Unmet, random: Random): Proposal[] {
  return freeTraversals(test).flatMap((read): Proposal[] => [
    [read, (_, part) => invent(part, random)],
    [read, (current, part) => mutate(current, part, random)],
  ]);
}

/** What the test itself asks for. */
export function aimedProposals({ test, frame, wanted }: Unmet, random: Random): Proposal[] {
  const proposals: Proposal[] = test.kind === "binary" ? forComparison(test, frame, wanted) : [[test, () => wanted]];
  walk(test, (part) => {
    if (part.kind === "call") proposals.push(...forCall(part, frame, random));
  });
  return proposals;
}
