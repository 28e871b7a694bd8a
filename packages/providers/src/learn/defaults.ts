import { isDeepStrictEqual } from "node:util";
import type { Json } from "@tfsim/core/values/json.js";
import { isUnknown, type Plain } from "../plugin/msgpack.js";
import { elementAt, hasUnknown, isPresent } from "./draft.js";
import { type Container, type Field, settableLeaves } from "./field.js";
import { comesFromSettings } from "./safe-settings.js";
import type { Footing, Trials } from "./trials.js";

/** What a provider plans for the fields of one container that a configuration leaves out. */
export interface Unset {
  readonly defaults: readonly (readonly [path: string, value: Json])[];
  readonly computedBlocks: readonly string[];
}

const asText = (value: Plain): string =>
  JSON.stringify(value, (_key, item: unknown) => (typeof item === "bigint" ? Number(item) : item));

export async function learnUnset(trials: Trials, trail: readonly Container[], footing: Footing): Promise<Unset> {
  const container = trail.at(-1) ?? trials.root;
  const planned = elementAt(trail, footing.created.value) ?? {};
  const isLeftOut = (field: Field): boolean => !isPresent(field, footing.draft);
  const computedBlocks = container.fields
    .filter((field) => field.kind === "block" && isLeftOut(field) && isUnknown(planned[field.name]))
    .map(({ path }) => path);

  const filled = settableLeaves(container).flatMap((leaf) => {
    const value = planned[leaf.name] ?? null;
    if (!isLeftOut(leaf) || value === null || hasUnknown(value) || leaf.type === "dynamic") return [];
    return comesFromSettings(asText(value)) ? [] : [{ leaf, value }];
  });
  if (filled.length === 0) return { defaults: [], computedBlocks };

  // A value that follows the required attributes is no default.
  const other = await trials.plan(footing.draft, undefined, 1);
  const again = typeof other === "string" ? planned : elementAt(trail, other.value);
  const defaults = filled
    .filter(({ leaf, value }) => isDeepStrictEqual(again?.[leaf.name], value))
    .map(({ leaf, value }) => [leaf.path, JSON.parse(asText(value))] as const);
  return { defaults, computedBlocks };
}
