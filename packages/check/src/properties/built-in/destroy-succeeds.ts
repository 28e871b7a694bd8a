import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { World } from "@tfsim/events/world.js";
import { isFullApply, leftDamage } from "../../lifecycle/played-step.js";
import type { Property } from "../property.js";
import { succeeding } from "../step-failure.js";

/** The addresses of the cloud's objects that others depend on. */
function dependedOn({ state }: World): string[] {
  const needed = new Set(state.resources.valueSeq().flatMap(({ dependencies }) => dependencies));
  return [...state.resources.values()]
    .flatMap(({ address, stateOnly }) => (!stateOnly && needed.has(withoutKeys(address)) ? address : []))
    .sort();
}

export const property: Property = {
  name: "destroy-succeeds",
  promise: "A destroy with no fault in it succeeds, whatever came before.",
  ...succeeding("destroy"),
  probes(played, random) {
    const destroy = { step: { do: "destroy" } } as const;
    // The next apply would mend the damage, or hide it.
    if (leftDamage(played)) return [{ chance: 0.7, moves: [destroy] }];
    const address = isFullApply(played) ? random.pick(dependedOn(played.outcome.world)) : undefined;
    return address ? [{ chance: 0.15, moves: [{ step: { do: "drift", address, delete: true } }, destroy] }] : [];
  },
};
