// Replacement that depends on the values before and after.
import type { RuleCondition } from "../knowledge/rule-language.js";
import type { Leaf } from "./field.js";
import type { Samples } from "./samples.js";

export type Scalar = string | number | boolean;

/** What the provider planned for one change. Null is an argument that is left out. */
export interface Transition {
  readonly from: Scalar | null;
  readonly to: Scalar | null;
  readonly replaces: boolean;
}

const MOST_CHOICES = 7;

/** Every value that an argument can have, if there are few. */
export function choicesOf({ type, path }: Leaf, samples: Samples): readonly Scalar[] | undefined {
  if (type === "bool") return [false, true];
  const choices = typeof type === "string" ? samples.accepts(path)?.one_of : undefined;
  return choices && choices.length <= MOST_CHOICES ? choices : undefined;
}

/** The values between which changes are tried: all that there are, or three numbers, or two texts. */
export function valuesToCompare(leaf: Leaf, samples: Samples): readonly Scalar[] {
  const [first, second] = [samples.of(leaf, 0), samples.of(leaf, 1)];
  if (typeof first === "string" && typeof second === "string") return choicesOf(leaf, samples) ?? [first, second];
  if (typeof first !== "number" || typeof second !== "number") return choicesOf(leaf, samples) ?? [];
  return (
    choicesOf(leaf, samples) ?? [first, second, Math.min(second + 10, samples.accepts(leaf.path)?.max ?? Infinity)]
  );
}

function among(term: string, values: readonly (Scalar | null)[]): RuleCondition {
  const given = values.filter((value) => value !== null);
  if (given.length === values.length) return { at: term, in: given };
  return given.length > 0 ? { any: [{ at: term, in: given }, { not: term }] } : { not: term };
}

/** A condition that holds for just the changes that replace. With `isEvery`, the changes are all that there can be. */
export function conditionFor(path: string, seen: readonly Transition[], isEvery: boolean): RuleCondition | undefined {
  const prior = `prior.${path}`;
  const replacing = seen.filter(({ replaces }) => replaces);
  if (replacing.length === 0 || replacing.length === seen.length) return undefined;
  // A number that is left out says nothing of the direction.
  const moves =
    (sign: number) =>
    ({ from, to, replaces }: Transition) =>
      typeof from === "number" && typeof to === "number" ? (to - from) * sign > 0 : replaces;
  const numeric = replacing.some(({ from, to }) => typeof from === "number" && typeof to === "number");
  const general: readonly (readonly [(change: Transition) => boolean, RuleCondition])[] = [
    [({ from }) => from !== null && from !== false, prior],
    [({ to }) => to === null || to === false, { not: path }],
    [({ from }) => from === null || from === false, { not: prior }],
    [(change) => numeric && moves(-1)(change), { at: path, below: prior }],
    [(change) => numeric && moves(1)(change), { at: path, above: prior }],
  ];
  const fitting = general.find(([holds]) => seen.every((change) => holds(change) === change.replaces));
  if (fitting || !isEvery) return fitting?.[1];
  const targets = (start: Scalar | null) => replacing.filter(({ from }) => from === start).map(({ to }) => to);
  const starts = [...new Set(replacing.map(({ from }) => from))];
  return { any: starts.map((start) => ({ all: [among(prior, [start]), among(path, targets(start))] })) };
}
