import type { Property } from "../property.js";
import { succeeding } from "../step-failure.js";

export const property: Property = {
  name: "apply-succeeds",
  promise: "An apply with no fault in it succeeds, whatever came before.",
  // A plan is the first half of an apply.
  ...succeeding("apply", "plan"),
  // What a destroy leaves behind gets in the way of the next life, at its start or at its end.
  probes: ({ move: { step }, ending }) =>
    step.do === "destroy" && ending === "succeeded"
      ? [{ chance: 0.2, moves: [{ step: { do: "apply" } }, { step: { do: "destroy" } }] }]
      : [],
};
