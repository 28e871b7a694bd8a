import { isNull, isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { blocksRead, type Evidence, lastReaction, tracedCulprits } from "../lifecycle/evidence.js";
import { eventsOf } from "../lifecycle/played-step.js";
import { adviceOnReaction, adviceOnRule } from "./rule-advice.js";

/** The usual remedy for a step that fails. */
export function adviceOnFailure(evidence: Evidence): string | undefined {
  const { breach, last } = evidence;
  const change = eventsOf([last], "change-planned").find(({ event }) => event.address === breach.address)?.event;
  const refusal = breach.failure?.refusal;
  if (refusal?.kind === "exists" && refusal.rule !== "held-names" && change?.action === "replace-create-first") {
    return "With create_before_destroy both objects exist at once. Give each a generated name, or drop the setting.";
  }
  if (
    refusal?.rule === "in-use" &&
    last.version.flow.sites.declarationOf(breach.address)?.resource.createBeforeDestroy
  ) {
    return "What uses it does not let go of it first. Have that refer to it, and take any such argument out of ignore_changes.";
  }
  if (refusal?.kind === "not-configured") {
    return "Configure the provider from variables, or move what it manages to a configuration of its own.";
  }
  if (refusal?.kind === "not-found" && refusal.rule !== "needs") {
    return (
      adviceOnReaction(lastReaction(evidence)?.event) ??
      "Refer to the resource itself, not to a lookup or a copy of its name or id."
    );
  }
  if (refusal) return adviceOnRule(refusal);
  const code = breach.failure?.diagnostic.code;
  if (code === "cycle") return "Make the change in two releases, or keep the order that the state has recorded.";
  if (code === "duplicate-object-key") return "Build the key from something unique, or group values with `...`.";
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
