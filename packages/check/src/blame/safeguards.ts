import { variablesIn } from "@tfsim/core/flow/trace.js";
import type { ObjectId } from "@tfsim/events/world.js";
import type { Failure, Outcome } from "@tfsim/sim/engine/outcome.js";
import { hasEnvironments } from "../inputs/stack.js";
import { refusedArguments } from "../lifecycle/evidence.js";
import type { ModuleVersion } from "../lifecycle/version.js";

/**
 * Deletion protection, or the refusal to delete what is not empty, does its job as `prevent_destroy` does: the caller
 * can switch it off and has not, or this is a stack that is not meant to be destroyed. So does a lock from an
 * earlier apply that stops an update, or that stops a delete and is to stay.
 */
export function isSafeguard(failure: Failure, version: ModuleVersion, { before, plan }: Outcome): boolean {
  const { guard, paths = [], blockers = [] } = failure.refusal ?? {};
  if (guard === "lock") {
    const stays = (lock: ObjectId): boolean =>
      !plan?.changes.some(({ object, action }) => object === lock && action !== "move" && action !== "update");
    const isUpdate = plan?.changes.some(({ address, action }) => address === failure.address && action === "update");
    return blockers.some((lock) => before.cloud.objects.has(lock) && (isUpdate || stays(lock)));
  }
  if (guard !== "protection" && guard !== "not-empty") return false;
  if (hasEnvironments(version.configuration)) return true;
  const flags = paths.length > 0 ? refusedArguments(failure, version) : [];
  // An author who writes `force_destroy = false` has thought about it.
  return flags.some(({ origins }) => guard === "not-empty" || variablesIn(origins).length > 0);
}
