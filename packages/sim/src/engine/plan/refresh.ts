import type { SourceRange } from "@tfsim/core/diagnostics.js";
import { identical } from "@tfsim/core/values/equality.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import type { TrackedObject } from "@tfsim/events/world.js";
import { readLiveObject } from "@tfsim/providers/cloud/operations.js";
import { type ManagedType, Refusal } from "@tfsim/providers/provider.js";
import { marked, withMarksOf } from "../objects/marks.js";
import { releaseObject } from "../objects/outputs.js";
import type { StepRun } from "../step-run.js";

/** The stored value as the present schema has it, which differs when the module's version does. */
function upgraded(value: Mapping, type: ManagedType | undefined): Mapping {
  const bare = unmarkDeep(value) as Mapping;
  const fitted = type?.upgrade(bare) ?? bare;
  return fitted === bare ? value : (withMarksOf(fitted, value) as Mapping);
}

/** What an object holds now. The very stored value if nothing differs, or if the step does not refresh. */
export function readObject(
  run: StepRun,
  stored: TrackedObject,
  type: ManagedType | undefined,
  range: SourceRange | undefined,
): Mapping | "missing" | "failed" {
  const { address, object, stateOnly } = stored;
  const value = upgraded(stored.value, type);
  if (run.step.refresh === false) return value;
  if (run.faultOn("read", address)) return run.injected("read", { address, range }) || "failed";
  if (stateOnly) return value;
  const live = readLiveObject(type, run.requestAbout(stored));
  if (live instanceof Refusal) return run.refused(live, { address, range }) || "failed";
  if (live === stored.value) return value;
  if (live) {
    const now = upgraded(unmarkDeep(live) as Mapping, type);
    if (identical(now, unmarkDeep(value))) return value;
    // A block that has appeared may have sensitive attributes, which the plan would otherwise mark as a change.
    return type ? marked(now, value, type.schema) : (withMarksOf(now, value) as Mapping);
  }
  releaseObject(run, object);
  run.journal.emit({ type: "resource-found-missing", address, object });
  return "missing";
}
