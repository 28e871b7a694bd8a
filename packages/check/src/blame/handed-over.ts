import { withoutKeys } from "@tfsim/core/flow/site.js";
import { elementsOf } from "@tfsim/core/values/inspect.js";
import { unmark } from "@tfsim/core/values/marks.js";
import type { Value } from "@tfsim/core/values/value.js";
import type { ObjectId } from "@tfsim/events/world.js";
import { type Evidence, lastReaction } from "../lifecycle/evidence.js";
import type { PlayedStep } from "../lifecycle/played-step.js";

/** The object whose delete was refused, or that took another with it, and the objects that still name it. */
function partiesOf(
  evidence: Evidence,
): [played: PlayedStep, gone: ObjectId | undefined, users: readonly ObjectId[]] | undefined {
  const {
    breach: { address = "", failure },
    history,
    last,
  } = evidence;
  if (failure?.refusal?.kind === "in-use") {
    return [last, last.outcome.before.state.resources.get(address)?.object, failure.refusal.blockers];
  }
  const reaction = lastReaction(evidence);
  const played = history.find(({ outcome }) => outcome.events.some((recorded) => recorded === reaction));
  return played && reaction?.event.rule === "parents"
    ? [played, reaction.event.by, [reaction.event.object]]
    : undefined;
}

/**
 * The caller stops the module from creating an object, and its users go on naming it as before. That says that it now
 * exists outside the module, and on a running stack it goes with a `state rm`, not with a delete.
 */
export function isHandedOver(evidence: Evidence): boolean {
  const [played, gone, users = []] = partiesOf(evidence) ?? [];
  if (played?.move.step.do !== "apply" || evidence.history.some(({ version }) => version !== played.version))
    return false;
  const changes = played.outcome.plan?.changes ?? [];
  const deletion = changes.find(({ object, action, deposed }) => object === gone && action === "delete" && !deposed);
  const { resources } = played.outcome.before.state;
  const isGoneWhole = (address: string): boolean =>
    ![...played.outcome.world.state.resources.keys()].some(
      (other) => other !== address && withoutKeys(other) === withoutKeys(address),
    );
  const id = deletion?.before?.get("id");
  const names = (value: Value): boolean => unmark(value) === id || elementsOf(unmark(value)).some(names);
  const goesOnNaming = (user: ObjectId): boolean => {
    const declaration = played.version.flow.sites.declarationOf(resources.findKey(({ object }) => object === user));
    const change = changes.find(({ object }) => object === user);
    return (
      declaration?.resource.ignoreChanges.length === 0 &&
      (!change || (change.after !== undefined && names(change.after)))
    );
  };
  return deletion !== undefined && isGoneWhole(deletion.address) && users.some(goesOnNaming);
}
