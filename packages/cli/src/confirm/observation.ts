import { toJsonText } from "@tfsim/core/values/json.js";
import type { StepResult } from "@tfsim/events/step-results.js";
import type { State } from "@tfsim/events/world.js";

/** All that is compared of a step. Findings about convergence and dead references show only beyond its result. */
export interface Observation {
  readonly result: StepResult;
  /** The outputs that a `plan` step would change. */
  readonly changedOutputs: readonly string[];
  readonly state: State;
}

/** Shorter ids are not invented, and would be found inside other text. */
export const SHORTEST_ID = 8;

/** Which objects, live or not, each object names after the last step. The lines hold no id, so two runs compare. */
export function referenceLines(steps: readonly Observation[]): string[] {
  const owners = new Map<string, string>();
  for (const [at, { result }] of steps.entries()) {
    for (const { address, id } of result.resources) {
      if (id !== null && id.length >= SHORTEST_ID && !owners.has(id)) owners.set(id, `${address} of step ${at + 1}`);
    }
  }
  return [...(steps.at(-1)?.state.resources.values() ?? [])].flatMap(({ address, value }) => {
    const text = toJsonText(value);
    return [...owners].flatMap(([id, owner]) => (text.includes(id) ? `${address} holds the id of ${owner}` : []));
  });
}
