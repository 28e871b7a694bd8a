import { withoutKeys } from "@tfsim/core/flow/site.js";
import { elementsOf } from "@tfsim/core/values/inspect.js";
import { unmark } from "@tfsim/core/values/marks.js";
import type { Mapping, Value } from "@tfsim/core/values/value.js";
import type { ObjectId } from "@tfsim/events/world.js";
import { type Evidence, lastReaction } from "../lifecycle/evidence.js";
import { eventsOf, isFullApply, type PlayedStep } from "../lifecycle/played-step.js";

/** Whether a value holds an object's id, or the name that its id ends in. */
function names(value: Value, object: Mapping): boolean {
  const [text, id] = [unmark(value), unmark(object.get("id") ?? "")];
  if (typeof text !== "string") return elementsOf(text).some((part) => names(part, object));
  return text !== "" && typeof id === "string" && (id === text || id.endsWith(`/${text}`));
}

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
  const resources = played.outcome.before.state.resources.merge(played.outcome.world.state.resources);
  const isGoneWhole = (address: string): boolean =>
    ![...played.outcome.world.state.resources.keys()].some(
      (other) => other !== address && withoutKeys(other) === withoutKeys(address),
    );
  const goesOnNaming = (user: ObjectId): boolean => {
    const resource = resources.find(({ object }) => object === user);
    const ignored = played.version.flow.sites.declarationOf(resource?.address)?.resource.ignoreChanges ?? "all";
    const change = changes.find(({ object }) => object === user);
    const namesIt = (value: Value | undefined): boolean =>
      value !== undefined && deletion?.before !== undefined && names(value, deletion.before);
    // What is ignored stays as it is, whatever the configuration now names.
    const isStuck = ignored === "all" || ignored.some(([name]) => namesIt(resource?.value.get(String(name))));
    return !isStuck && (!change || namesIt(change.after));
  };
  return deletion !== undefined && isGoneWhole(deletion.address) && users.some(goesOnNaming);
}

/** An earlier apply removed what is needed, such as a permission, so the caller means to provide it otherwise. */
function isRemovedEarlier(needed: readonly ObjectId[], history: readonly PlayedStep[]): boolean {
  return history
    .slice(0, -1)
    .some(
      (played) =>
        isFullApply(played) &&
        played.outcome.plan?.changes.some(
          ({ action, object }) => action === "delete" && needed.some((it) => it === object),
        ),
    );
}

/** The same, seen when a user of the object comes to be created or updated after the object has gone. */
export function missesHandedOver({ breach: { failure }, history, last }: Evidence): boolean {
  if (failure?.refusal?.kind !== "not-found" || history.some(({ version }) => version !== last.version)) return false;
  if (failure.refusal.rule === "needs" && isRemovedEarlier(failure.refusal.blockers, history)) return true;
  const { after: wanted, action } = last.outcome.plan?.changes.find(({ address }) => address === failure.address) ?? {};
  const own = last.version.flow.sites.declarationOf(failure.address);
  if (!wanted || (action === "update" && own?.resource.ignoreChanges.length !== 0)) return false;
  const planned = last.outcome.plan?.changes.filter((change) => change.action !== "delete") ?? [];
  const remaining = [...last.outcome.world.state.resources.keys(), ...planned.map(({ address }) => address)].map(
    withoutKeys,
  );
  const deletions = history.flatMap(
    ({ outcome }) => outcome.plan?.changes.filter((it) => it.action === "delete") ?? [],
  );
  return deletions.some(
    ({ address, before, deposed }) =>
      !deposed && !remaining.includes(withoutKeys(address)) && before !== undefined && names(wanted, before),
  );
}

/** The apply that removes an object begins to look one up in its place, and still finds the old one. */
export function looksUpHandedOver({ breach, history, last }: Evidence): boolean {
  if (breach.property !== "no-dead-references" || history.some(({ version }) => version !== last.version)) return false;
  return history.some((played) => {
    const { before, plan } = played.outcome;
    const removed = plan?.changes.filter(({ action }) => action === "delete").map((change) => change.before?.get("id"));
    return eventsOf([played], "data-read").some(
      ({ event: { data } }) => !before.state.data.has(data.address) && removed?.includes(data.value.get("id") ?? ""),
    );
  });
}
