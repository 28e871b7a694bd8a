import { identical } from "@tfsim/core/values/equality.js";
import { Mapping, NULL, Null, Sequence, Unknown, type Value } from "@tfsim/core/values/value.js";
import type { ValuePath } from "@tfsim/events/events.js";
import type { Path, ResourceModel } from "../knowledge/model.js";
import type { Layout } from "./layout.js";
import { COUNT } from "./paths.js";
import { isZero } from "./values.js";

/** The `force_new` paths that start at one top-level attribute or block, less that first step. */
export interface Forcing {
  readonly name: string;
  readonly position: number;
  readonly paths: readonly (readonly string[])[];
}

/** Whether a `replaces` rule decides what a change at this path does. */
export const isRuled = ({ replaces }: ResourceModel, path: Path): boolean =>
  Boolean(replaces?.some(({ paths }) => paths.some((ruled) => path === ruled || path.startsWith(`${ruled}.`))));

export function forcingOf({ keys }: Layout, model: ResourceModel): readonly Forcing[] {
  const split = (model.force_new ?? []).filter((path) => !isRuled(model, path)).map((path) => path.split("."));
  return keys
    .map((name, position) => ({
      name,
      position,
      paths: split.filter(([first]) => first === name).map((steps) => steps.slice(1)),
    }))
    .filter(({ paths }) => paths.length > 0);
}

const itemsOf = (value: Value): readonly Value[] => (value instanceof Sequence ? value.items : []);

const entryAt = (value: Value, key: string): Value => (value instanceof Mapping ? (value.get(key) ?? NULL) : NULL);

function sizeOf(value: Value): number {
  if (value instanceof Mapping) return value.kind === "map" ? value.keys.length : 1;
  return itemsOf(value).length;
}

/** Whether what `steps` lead to differs. A block that only one side has counts as one with nothing set. */
export function differsAt(before: Value, after: Value, steps: readonly string[], legacy: boolean): boolean {
  if (before === after) return false;
  if (after instanceof Unknown) return true;
  const [step] = steps;
  if (step === undefined) {
    if (before instanceof Null && after instanceof Null) return false;
    return !(legacy && isZero(before) && isZero(after)) && !identical(before, after);
  }
  if (step === COUNT) return sizeOf(before) !== sizeOf(after);
  const differs = (old: Value = NULL, now: Value = NULL): boolean => differsAt(old, now, steps, legacy);
  const sample = after instanceof Null ? before : after;
  if (sample instanceof Sequence) {
    const [olds, nows] = [itemsOf(before), itemsOf(after)];
    if (sample.kind !== "set") {
      return (olds.length > nows.length ? olds : nows).some((_, index) => differs(olds[index], nows[index]));
    }
    return (
      olds.some((old) => differs(old, NULL) && nows.every((now) => differs(old, now))) ||
      nows.some((now) => differs(NULL, now) && olds.every((old) => differs(old, now)))
    );
  }
  if (!(sample instanceof Mapping)) return false;
  if (sample.kind === "object") return differsAt(entryAt(before, step), entryAt(after, step), steps.slice(1), legacy);
  const keys = [before, after].flatMap((side) => (side instanceof Mapping ? side.keys : []));
  return keys.some((key) => differs(entryAt(before, key), entryAt(after, key)));
}

/** Where `differsAt` finds a difference. A path ends at a set or a map, and at a block that only one side has. */
export function differingPaths(
  before: Value,
  after: Value,
  steps: readonly string[],
  legacy: boolean,
  at: ValuePath,
): ValuePath[] {
  if (!differsAt(before, after, steps, legacy)) return [];
  const [step, ...rest] = steps;
  if (step === undefined || step === COUNT) return [at];
  if (before instanceof Mapping && after instanceof Mapping && after.kind === "object") {
    return differingPaths(entryAt(before, step), entryAt(after, step), rest, legacy, [...at, step]);
  }
  if (!(before instanceof Sequence && after instanceof Sequence) || after.kind === "set") return [at];
  const longer = before.items.length > after.items.length ? before : after;
  return longer.items.flatMap((_, index) =>
    differingPaths(before.items[index] ?? NULL, after.items[index] ?? NULL, steps, legacy, [...at, index]),
  );
}
