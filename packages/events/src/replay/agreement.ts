import { identical } from "@tfsim/core/values/equality.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import { type Mapping, NULL } from "@tfsim/core/values/value.js";
import type { CloudObject, TrackedObject } from "../world.js";

/** How the cloud stands to the state, for one object. */
export type Agreement = "same" | "drifted" | "missing" | "untracked" | "state-only";

export function differingAttributes(left: Mapping, right: Mapping): string[] {
  if (left === right) return [];
  const names = [...new Set([...left.keys, ...right.keys])];
  return names.filter((name) => !identical(unmarkDeep(left.get(name) ?? NULL), unmarkDeep(right.get(name) ?? NULL)));
}

export function agreementOf(tracked: TrackedObject | undefined, live: CloudObject | undefined): Agreement {
  if (!tracked) return "untracked";
  if (tracked.stateOnly) return "state-only";
  if (!live) return "missing";
  return differingAttributes(tracked.value, live.value).length === 0 ? "same" : "drifted";
}
