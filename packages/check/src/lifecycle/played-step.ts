import type { Event, Recorded } from "@tfsim/events/events.js";
import type { TrackedObject } from "@tfsim/events/world.js";
import type { Failure, Outcome } from "@tfsim/sim/engine/outcome.js";
import type { Inputs } from "../inputs/data.js";
import { isSupply, type Move } from "./move.js";
import type { ModuleVersion } from "./version.js";

/**
 * How a step ended. `disturbed`: it failed, and nobody could expect otherwise. `declined`: the module turned the
 * caller away. `obstructed`: it met an object that is none of the module's business.
 */
export type Ending = "succeeded" | "disturbed" | "declined" | "obstructed" | "failed";

export interface PlayedStep {
  readonly move: Move;
  readonly version: ModuleVersion;
  /** Those in force, whichever move set them. */
  readonly inputs: Inputs;
  readonly outcome: Outcome;
  readonly ending: Ending;
  /** The failures that the module is to blame for. */
  readonly blamed: readonly Failure[];
}

export type RecordedOf<T extends Event["type"]> = Recorded & { readonly event: Extract<Event, { type: T }> };

export function eventsOf<T extends Event["type"]>(
  steps: readonly PlayedStep[],
  ...types: readonly T[]
): RecordedOf<T>[] {
  const found: RecordedOf<T>[] = [];
  for (const { outcome } of steps) {
    for (const recorded of outcome.events)
      if (types.includes(recorded.event.type as T)) found.push(recorded as RecordedOf<T>);
  }
  return found;
}

/** Successful, refreshed and not targeted. */
export function isFullApply({ move: { step }, ending }: PlayedStep): boolean {
  return step.do === "apply" && ending === "succeeded" && step.refresh !== false && step.target === undefined;
}

/** A fault, an interruption or drift has left something for a later command to run into. */
export const leftDamage = ({ move: { step }, ending }: PlayedStep): boolean =>
  ending === "disturbed" || step.do === "drift";

/** The moves that a lifecycle was given: all but those that supply the outside world. */
export const movesIn = (history: readonly PlayedStep[]): Move[] =>
  history.map(({ move }) => move).filter((move) => !isSupply(move));

/** Whether the object came with the state that the lifecycle starts from. */
export const isAdopted = ({ object }: TrackedObject, [first]: readonly PlayedStep[]): boolean =>
  object <= (first?.outcome.before.lastObject ?? 0);
