import type { CommandStep, DriftStep } from "@tfsim/sim/engine/step.js";
import type { Inputs } from "../inputs/data.js";

/** A step of a generated lifecycle. */
export interface Move {
  readonly step: Omit<CommandStep, "module" | "vars"> | Omit<DriftStep, "module" | "vars">;
  /** They stay until another move sets them. The first command of a lifecycle always does. */
  readonly inputs?: Inputs;
  /** It runs on the version that is upgraded from. */
  readonly old?: boolean;
}

export function applyMove(inputs: Inputs, schedule: number, old = false): Move {
  return { step: { do: "apply", schedule }, inputs, ...(old && { old }) };
}
