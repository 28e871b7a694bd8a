import type { Mapping } from "@tfsim/core/values/value.js";
import type { ChangePlanned, PlannedOutput, Recorded } from "./events.js";
import { type State, trackedAt } from "./world.js";

/** What a step means to do. It holds nothing but values, so it can come from the engine, a log or a saved plan. */
export interface Plan {
  readonly changes: readonly ChangePlanned[];
  /** By name. */
  readonly outputs: readonly PlannedOutput[];
}

function storedValue({ address, object }: ChangePlanned, state: State): Mapping | undefined {
  return object === undefined ? undefined : trackedAt(state, address, object)?.value;
}

/** A change as it is logged: without `before`, if the state holds that value. */
export function asLogged(change: ChangePlanned, state: State): ChangePlanned {
  if (!change.before || change.before !== storedValue(change, state)) return change;
  const { before: _, ...rest } = change;
  return rest;
}

/** The plan that the events of one step tell of. Logs of the first release and of real Terraform give it no values. */
export function planIn(step: Iterable<Recorded>): Plan {
  const changes: ChangePlanned[] = [];
  let outputs: readonly PlannedOutput[] = [];
  for (const { event, world } of step) {
    if (event.type === "step-finished") outputs = event.plannedOutputs ?? [];
    if (event.type !== "change-planned") continue;
    const before = event.before ?? storedValue(event, world.state);
    changes.push(before ? { ...event, before } : event);
  }
  return { changes, outputs };
}

/** The names of the outputs that a plan changes. */
export const changedOutputsOf = (plan: Plan | undefined): string[] => plan?.outputs.map(({ name }) => name) ?? [];
