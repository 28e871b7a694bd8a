import { leftDamage } from "../../lifecycle/played-step.js";
import type { Property } from "../property.js";
import { succeeding } from "../step-failure.js";

export const property: Property = {
  name: "refresh-succeeds",
  promise: "A refresh with no fault in it succeeds, whatever came before.",
  ...succeeding("refresh"),
  // The next apply would mend the damage, or hide it.
  probes: (played) => (leftDamage(played) ? [{ chance: 0.2, moves: [{ step: { do: "refresh" } }] }] : []),
};
