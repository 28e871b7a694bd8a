import { isNull, isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { blocksRead, type Evidence, tracedCulprits } from "../blame/evidence.js";
import { eventsOf } from "../properties/property.js";

function forFailure(evidence: Evidence): string | undefined {
  const { violation, last } = evidence;
  const change = eventsOf([last], "change-planned").find(({ event }) => event.address === violation.address)?.event;
  switch (violation.failure?.refusal?.kind) {
    case "exists":
      return change?.action === "replace-create-first"
        ? "With create_before_destroy both objects exist at once. Give each a generated name, or drop the setting."
        : "Two instances want one name. Key them by that name with for_each, or add a moved block.";
    case "in-use":
      return "Set create_before_destroy on it, so that its users move to the new object first.";
    case "not-found":
      return "Refer to the resource itself, not to a lookup or a copy of its name or id.";
    case "not-configured":
      return "Configure the provider from variables, or move what it manages to a configuration of its own.";
  }
  if (violation.summary === "Cycle")
    return "Make the change in two releases, or keep the order that the state has recorded.";
  if (violation.summary.startsWith("Duplicate"))
    return "Build the key from something unique, or group values with `...`.";
  const culprits = tracedCulprits(evidence);
  if (culprits.some(({ value }) => !isWhollyKnown(value))) {
    return "Decide count and for_each keys from variables alone, and use computed values only inside the instances.";
  }
  if (culprits.some(({ value }) => isNull(value)))
    return "Fall back with coalesce() or try(), or demand a value in a validation.";
  return culprits.some((culprit) => typeof culprit.value !== "string" && blocksRead(culprit).length > 0)
    ? "Create both under the same condition, or refuse these inputs in a validation."
    : undefined;
}

const BY_PROPERTY = new Map([
  ["converges", "Keep timestamp() and uuid() out of arguments: store the value in a resource, or use ignore_changes."],
  ["no-dead-references", "Let the id reach its holder: take it out of ignore_changes, or put it in triggers_replace."],
  ["no-needless-replacement", "Add a moved block, key instances by name with for_each, or drop the lookup in between."],
  [
    "cleanup-runs",
    "Terraform skips destroy provisioners of tainted and deposed objects. Put the cleanup in a resource of its own, without create_before_destroy.",
  ],
]);

/** The usual remedy. */
export function adviceFor(evidence: Evidence): string | undefined {
  return evidence.violation.failure ? forFailure(evidence) : BY_PROPERTY.get(evidence.violation.property);
}
