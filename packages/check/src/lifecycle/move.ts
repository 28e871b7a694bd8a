import type { Caller, CommandStep, DriftStep, Sticky } from "@tfsim/sim/engine/step.js";
import type { Inputs } from "../inputs/data.js";
import type { VersionName } from "./version.js";

/** A step of a generated lifecycle. */
export interface Move {
  readonly step: Omit<CommandStep, keyof Sticky> | Omit<DriftStep, keyof Sticky>;
  readonly version: VersionName;
  /** They stay until another move sets them. The first command of a lifecycle always does. */
  readonly inputs?: Inputs | undefined;
  /** It is a targeted apply that a trial puts before a move which needs it. */
  readonly isGroundwork?: true;
}

export type Lifecycle = readonly Move[];

export function applyMove(inputs: Inputs, schedule: number, version: VersionName = "current"): Move {
  return { step: { do: "apply", schedule }, version, inputs };
}

/** Whether it brings in an object that the module expects to find. */
export const isSupply = ({ step, isGroundwork }: Move): boolean =>
  isGroundwork ?? (step.do === "drift" && step.create !== undefined);

export const isDrift = (move: Move): boolean => move.step.do === "drift" && !isSupply(move);

export const hasNewState = ({ step }: Move): boolean => step.do !== "drift" && step.newState === true;

export const callerIn = ({ step }: Move): Caller | undefined => (step.do === "drift" ? undefined : step.caller);
