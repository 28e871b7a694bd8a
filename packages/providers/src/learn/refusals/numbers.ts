import type { ValueRule } from "../../validation/validation-model.js";
import { choicesIn, numbersIn } from "./hints.js";
import type { Probe } from "./panel.js";

const FAR = 1_987_654_321;
const USUAL_BOUNDS = [-1, 0, 1, 65_535];
const MOST_BOUNDS = 8;
const A_LITTLE = 1 / 1024;

export async function firstAccepted<T>(probe: Probe<T>, candidates: Iterable<T>): Promise<T | undefined> {
  for (const candidate of candidates) if ((await probe(candidate)).length === 0) return candidate;
  return undefined;
}

/** The farthest number that is accepted on one side, if those just beyond it are refused. */
async function boundOn(side: 1 | -1, probe: Probe<number>, hints: readonly number[]): Promise<number | undefined> {
  const named = hints.filter((hint) => Math.abs(hint) < FAR);
  const candidates = [...named, ...USUAL_BOUNDS.filter((usual) => side < 0 || named.length === 0 || usual <= 1)];
  const outermostFirst = [...new Set(candidates)].sort((a, b) => (b - a) * side).slice(0, MOST_BOUNDS);
  const bound = await firstAccepted(probe, outermostFirst);
  if (bound === undefined) return undefined;
  // Where any multiple of a number is accepted, that number is no bound.
  const beyond = [bound + side, bound + side * A_LITTLE, ...(bound * side > 1 ? [2 * bound] : [])];
  return (await firstAccepted(probe, beyond)) === undefined ? bound : undefined;
}

/** A range may have one number below it, such as -1 for no limit. Gives where the range starts, if `least` is such. */
async function startAbove(least: number, probe: Probe<number>, hints: readonly number[]): Promise<number | undefined> {
  const above = hints.filter((hint) => hint > least + 1 && hint < FAR).sort((a, b) => a - b);
  if (above.length === 0 || (await firstAccepted(probe, [least + 1, least + A_LITTLE])) !== undefined) return undefined;
  const start = await firstAccepted(probe, above.slice(0, MOST_BOUNDS));
  if (start === undefined || (await probe(start + 1)).length > 0) return undefined;
  return (await firstAccepted(probe, [start - 1, start - A_LITTLE])) === undefined ? start : undefined;
}

export async function learnNumber(probe: Probe<number>): Promise<ValueRule | undefined> {
  const [low, high] = [await probe(-FAR), await probe(FAR)];
  if (low.length + high.length === 0) return undefined;
  const choices = low.length === 1 && high.length === 1 ? choicesIn(low[0] ?? "")?.values.map(Number) : undefined;
  if (choices?.every(Number.isFinite) && (await firstAccepted(probe, choices.slice(0, 1))) !== undefined) {
    return { one_of: choices };
  }
  const hints = numbersIn([...low, ...high]);
  const min = low.length > 0 ? await boundOn(-1, probe, hints) : undefined;
  const max = high.length > 0 ? await boundOn(1, probe, hints) : undefined;
  const start = min === undefined ? undefined : await startAbove(min, probe, hints);
  if (min !== undefined && start !== undefined) return { min: start, max, also: [min], sample: start };
  const sample = await firstAccepted(probe, [Math.max(min ?? 1, 1), min ?? 0, max ?? 0]);
  return sample === undefined ? undefined : { min, max, sample };
}
