import type { Failure } from "@tfsim/sim/engine/outcome.js";
import type { PlayedStep } from "../lifecycle/played-step.js";

/** An operation needs an object, such as a permission, of a type that someone has deleted by hand. */
export function isLostByHand({ refusal }: Failure, history: readonly PlayedStep[]): boolean {
  if (refusal?.rule !== "needs") return false;
  const remnants = history.at(-1)?.outcome.world.cloud.remnants;
  const lost = refusal.blockers.map((object) => remnants?.get(object)?.type);
  return history.some(({ move: { step }, outcome }) => {
    const deleted = step.do === "drift" && step.delete && outcome.before.state.resources.get(step.address ?? "");
    return deleted ? lost.includes(deleted.type) : false;
  });
}
