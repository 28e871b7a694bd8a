// Not checked: an apply with `replace`, and objects that are tainted, deposed or asked for by `replace_triggered_by`.
// Nor instances that trade keys at the caller's wish, or after a step that left the block incomplete, nor
// the children of an object that is created again, nor a switch between two copies of one block.

import { memoized } from "@tfsim/core/cached.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { readsIn } from "@tfsim/core/flow/trace.js";
import { toJsonText, toPlain } from "@tfsim/core/values/json.js";
import { type Mapping, NULL, type Value } from "@tfsim/core/values/value.js";
import type { TrackedObject } from "@tfsim/events/world.js";
import { areTwinsAt } from "../../blame/twin-blocks.js";
import { changedNames, isOff, labelsIn, sameData, stringsIn } from "../../inputs/data.js";
import { callerIn } from "../../lifecycle/move.js";
import { eventsOf, isAdopted, isFullApply, type PlayedStep } from "../../lifecycle/played-step.js";
import { deferringProbes, replacedByDeferral } from "../deferred-lookups.js";
import { PLACE } from "../naming.js";
import { about, type Complaint, isOwnStep, type Property } from "../property.js";
import { worthOf } from "../worth.js";

/** What the configuration decides: all that is configurable, but for computed attributes that it leaves out. */
function settingNames({ version }: PlayedStep, { address }: TrackedObject): string[] {
  const schema = version.managedAt(address)?.schema;
  const declaration = version.flow.sites.declarationOf(address);

  const attributes = [...(schema?.attributes ?? [])].filter(
    ([name, { optional, required, computed }]) =>
      (optional || required) && (!computed || version.flow.writes(declaration, name)),
  );
  return [...attributes.map(([name]) => name), ...(schema?.blocks.keys() ?? [])];
}

/** Providers and states differ in whether they keep a collection that is not set as null or as empty. */
function settingText(value: Value): string {
  const plain = toPlain(value);
  return typeof plain === "object" && isOff(plain) ? "" : toJsonText(value);
}

/** An object whose only content is its provisioners differs from another by their commands. */
function commandsOf({ object, value }: TrackedObject, history: readonly PlayedStep[]): string {
  const events = eventsOf(history, "provisioner-ran").map(({ event }) => event);
  const commands = events.filter((event) => event.object === object && event.when === "create");
  return commands.map(({ command = "" }) => command.replaceAll(String(value.get("id")), "")).join("\n");
}

/** Within one block: the caller renamed a key, or the new instance fills the hole of a failed step. */
function isCallersDoing(old: TrackedObject, created: TrackedObject, history: readonly PlayedStep[]): boolean {
  if (old.address === created.address || withoutKeys(old.address) !== withoutKeys(created.address)) return false;
  const earlier = history.slice(0, -1);
  const lastApply = earlier.findLast(({ move: { step } }) => step.do !== "plan" && step.do !== "refresh");
  if (!lastApply) return false;
  if (!isFullApply(lastApply)) return true;
  const played = history.at(-1) as PlayedStep;
  const keysOf = ({ inputs, version: { space } }: PlayedStep, name: string): string[] => [
    ...labelsIn(space.valueOf(inputs, name)),
    ...stringsIn(space.valueOf(inputs, name)).map((text) => JSON.stringify(text)),
  ];
  const count = (keys: readonly string[], key: string): number => keys.filter((other) => other === key).length;
  const hasOwnKey = (address: string, own: readonly string[], other: readonly string[]): boolean =>
    own.some((key) => count(own, key) > count(other, key) && address.slice(address.indexOf("[")).includes(key));
  const names = [...played.version.space.variables.keys()];
  const gains = (address: string, own: PlayedStep, other: PlayedStep): boolean =>
    names.some((name) => hasOwnKey(address, keysOf(own, name), keysOf(other, name)));
  return gains(old.address, lastApply, played) && gains(created.address, played, lastApply);
}

/** It names a cloud object that was itself created again, under an id that is only its name. */
function followsItsParent(
  history: readonly PlayedStep[],
  { address }: TrackedObject,
  forcing: readonly string[],
): boolean {
  const played = history.at(-1) as PlayedStep;
  const { flow } = played.version;
  // A refresh in between may have dropped the parent from the state.
  const existed = (parent: string): boolean =>
    history.some(({ outcome }) => outcome.before.state.resources.has(parent));
  const again = eventsOf([played], "resource-created").flatMap(({ event: { resource } }) =>
    existed(resource.address) && !resource.stateOnly ? withoutKeys(resource.address) : [],
  );
  const own = flow.sites.declarationOf(address);
  return flow.arguments
    .filter(({ declaration, name }) => declaration === own && forcing.includes(name))
    .some(({ trace }) => readsIn(trace.origins).some(({ declaration }) => again.includes(declaration.address)));
}

/** The old version made the object, and the caller changed nothing but the version. */
function isAcrossUpgrade({ object }: TrackedObject, played: PlayedStep, history: readonly PlayedStep[]): boolean {
  const old = history.findLast(({ version }) => version !== played.version);
  if (!old || object > old.outcome.world.lastObject) return false;
  const isShared = (name: string): boolean => [old, played].every(({ version }) => version.space.variables.has(name));
  const differs = (name: string): boolean =>
    !sameData(old.version.space.valueOf(old.inputs, name), played.version.space.valueOf(played.inputs, name));
  return !changedNames(old.inputs, played.inputs).filter(isShared).some(differs);
}

/** The module gives another key to an object that neither holds data nor serves, such as a grant or a lock. */
function isHarmless(old: TrackedObject, created: TrackedObject, history: readonly PlayedStep[]): boolean {
  const played = history.at(-1) as PlayedStep;
  const isRekeyed = old.address !== created.address && created.address.endsWith('"]');
  const isOwnChange = history.every(({ version }) => version === played.version) && !isAdopted(old, history);
  const isWorthy = (["holds_data", "serves"] as const).some((kind) => worthOf(kind, old, played, history));
  return isRekeyed && isOwnChange && !isWorthy;
}

function judge(played: PlayedStep, history: readonly PlayedStep[]): Complaint[] {
  const { step } = played.move;
  const { before } = played.outcome;
  const caller = callerIn(played.move);
  if (caller) return caller.dependsOn ? replacedByDeferral(property, played, history) : [];
  if (step.do !== "apply" || step.replace || before.state.resources.size === 0) return [];
  const destroyed = new Set(eventsOf([played], "resource-destroyed").map(({ event }) => event.object));
  if (destroyed.size === 0) return [];
  const changes = eventsOf([played], "change-planned").map(({ event }) => event);
  const asked = new Set(changes.flatMap(({ address, reason }) => (reason === "triggered" ? address : [])));
  const deleted = [...before.state.resources.values()].filter(
    ({ object, status, address }) => destroyed.has(object) && status === "ready" && !asked.has(address),
  );

  const settingsOf = (value: Mapping, names: readonly string[]): string =>
    names.map((name) => settingText(value.get(name) ?? NULL)).join();
  // For a type and the names of its settings: the oldest deleted object with each text of those settings.
  const twins = memoized((compared) => {
    const [type, ...names] = compared.split(" ");
    const alike = deleted.filter((old) => old.type === type).sort((a, b) => b.object - a.object);
    return new Map(alike.map((old) => [settingsOf((before.cloud.objects.get(old.object) ?? old).value, names), old]));
  });
  const types = new Set(deleted.map(({ type }) => type));
  const firstChanges = new Map(changes.toReversed().map((change) => [change.address, change]));

  return eventsOf([played], "resource-created").flatMap(({ event: { resource: created } }): Complaint[] => {
    if (asked.has(created.address) || !types.has(created.type)) return [];
    const forcing = firstChanges.get(created.address)?.attributes ?? [];
    // What the provider's own settings decide, such as a region, is no argument of the block.
    const names = [...settingNames(played, created), ...forcing.filter((name) => PLACE.test(name))];
    const twin = twins([created.type, ...names].join(" ")).get(settingsOf(created.value, names));
    if (!twin || isCallersDoing(twin, created, history)) return [];
    const across = isAcrossUpgrade(twin, played, history);
    // Values that exist only in state, such as random ones, have too few settings to tell whether two are the same.
    const isElsewhere =
      withoutKeys(twin.address) !== withoutKeys(created.address) ||
      (twin.address !== created.address && created.address.endsWith('"]'));
    if (
      created.stateOnly &&
      isElsewhere &&
      history.every(({ version }) => version === played.version) &&
      !isAdopted(twin, history)
    )
      return [];
    if (
      history.every(({ version }) => version === played.version) &&
      !isAdopted(twin, history) &&
      areTwinsAt(twin.address, created.address, played.version)
    )
      return [];
    if (twin.address === created.address && followsItsParent(history, created, forcing)) return [];
    const commands = commandsOf(twin, history);
    if (commands !== "" && commands !== commandsOf(created, history)) return [];
    const place = about(property, played, created.address);
    const again = twin.address === created.address ? "created again" : `${created.address} is created`;
    return [
      {
        ...place,
        key: across ? `${place.key} upgrade` : place.key,
        severity: across ? "error" : isHarmless(twin, created, history) ? "note" : "warning",
        summary: `${across ? "The upgrade" : "An apply"} deletes ${withoutKeys(twin.address)} and creates the same again`,
        detail: `${twin.address} is deleted, and ${again} with identical settings.`,
      },
    ];
  });
}

export const property: Property = {
  name: "no-needless-replacement",
  promise: "No apply deletes an object and creates one with identical settings.",
  severity: "warning",
  probes: deferringProbes,
  judges: isOwnStep,
  judge,
  advice: ({ last }) =>
    callerIn(last.move)
      ? "Let callers pass this value, so that they can do without the lookup."
      : "Add a moved block, key instances by name with for_each, or drop the lookup in between.",
};
