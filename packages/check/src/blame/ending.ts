import type { Value } from "@tfsim/core/values/value.js";
import type { ObjectId } from "@tfsim/events/world.js";
import { type Failure, isDeclining, type Outcome } from "@tfsim/sim/engine/outcome.js";
import type { Move } from "../lifecycle/move.js";
import type { Ending } from "../lifecycle/played-step.js";

/** The objects that are not the module's: supplied from outside, or left untracked by a fault. */
export type Foreign = ReadonlyMap<ObjectId, "supplied" | "untracked">;

export function foreignAfter(before: Foreign, outcome: Outcome): Foreign {
  let foreign = before;
  for (const { event } of outcome.events) {
    if (event.type === "resource-failed" && event.leaves === "untracked") {
      foreign = new Map(foreign).set(event.resource.object, "untracked");
    } else if (event.type === "cloud-drifted" && event.object > outcome.before.lastObject) {
      foreign = new Map(foreign).set(event.object, "supplied");
    }
  }
  return foreign;
}

function readsUntracked({ events, world }: Outcome, foreign: Foreign): boolean {
  const ids = [...foreign].flatMap(([object, kind]): Value | [] => {
    return (kind === "untracked" && world.cloud.objects.get(object)?.value.get("id")) || [];
  });
  return events.some(({ event }) => event.type === "data-read" && ids.includes(event.data.value.get("id") ?? ""));
}

export function endingOf(
  { step, isGroundwork }: Move,
  outcome: Outcome,
  blamed: readonly Failure[],
  foreign: Foreign,
): Ending {
  const { failures } = outcome;
  if (foreign.size > 0) {
    const blocked = failures.some(({ refusal }) => refusal?.blockers.some((object) => foreign.has(object)));
    if (blocked || readsUntracked(outcome, foreign)) return "obstructed";
  }
  if (outcome.ok) return "succeeded";
  if (failures.some(isDeclining)) return "declined";
  if (isGroundwork) return "obstructed";
  // A target cuts the graph wherever the caller likes, which no module can be ready for.
  const targeted = step.do !== "drift" && step.target !== undefined;
  if (targeted || outcome.interrupted || failures.some(({ cause }) => cause === "injected")) return "disturbed";
  return blamed.length > 0 ? "failed" : "declined";
}
