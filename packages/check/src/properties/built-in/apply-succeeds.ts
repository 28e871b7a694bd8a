import { callerOf } from "../../inputs/callers.js";
import { isFullApply, type PlayedStep } from "../../lifecycle/played-step.js";
import type { Random } from "../../random.js";
import { isOwnStep, type Probe, type Property } from "../property.js";
import { succeeding } from "../step-failure.js";

function probes(played: PlayedStep, random: Random): Probe[] {
  const { move, ending, version, inputs } = played;
  // What a destroy leaves behind gets in the way of the next life, at its start or at its end.
  if (move.step.do === "destroy" && ending === "succeeded")
    return [{ chance: 0.2, moves: [{ step: { do: "apply" } }, { step: { do: "destroy" } }] }];
  const caller = isFullApply(played) && move.inputs ? callerOf(version, inputs, random) : undefined;
  return caller ? [{ chance: 0.5, moves: [{ step: { do: "plan", caller } }] }] : [];
}

export const property: Property = {
  name: "apply-succeeds",
  promise: "An apply with no fault in it succeeds, whatever came before.",
  // A plan is the first half of an apply.
  ...succeeding("apply", "plan"),
  probes,
  judges: isOwnStep,
};
