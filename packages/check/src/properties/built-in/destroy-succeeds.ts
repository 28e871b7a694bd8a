import { leftDamage } from "../../lifecycle/played-step.js";
import type { Property } from "../property.js";
import { succeeding } from "../step-failure.js";

export const property: Property = {
  name: "destroy-succeeds",
  promise: "A destroy with no fault in it succeeds, whatever came before.",
  ...succeeding("destroy"),
  // The next apply would mend the damage, or hide it.
  probes: (played) => (leftDamage(played) ? [{ chance: 1, moves: [{ step: { do: "destroy" } }] }] : []),
};
