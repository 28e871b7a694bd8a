// Not checked: a destroy, objects that are tainted or asked for by `-replace` or `replace_triggered_by`, and an object
// that someone changed by hand.

import { cached } from "@tfsim/core/cached.js";
import type { Flow } from "@tfsim/core/flow/flow.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { readsIn, variablesIn } from "@tfsim/core/flow/trace.js";
import { identical } from "@tfsim/core/values/equality.js";
import { NULL } from "@tfsim/core/values/value.js";
import type { ChangePlanned } from "@tfsim/events/events.js";
import { planIn } from "@tfsim/events/plan.js";
import type { TrackedObject } from "@tfsim/events/world.js";
import { append } from "@tfsim/sim/engine/state-index.js";
import { changedNames, sameData } from "../../inputs/data.js";
import { blocksRead, variablesReaching } from "../../lifecycle/evidence.js";
import { eventsOf, isAdopted, leftDamage, type PlayedStep } from "../../lifecycle/played-step.js";
import { isNaming, PLACE } from "../naming.js";
import { about, type Complaint, type Property } from "../property.js";
import { worthOf } from "../worth.js";

/** A block that takes this many inputs as they are is its caller's to configure, with all that follows from it. */
const FEWEST_OF_A_WRAPPER = 6;

/** An apply, and the inputs that it changes from those under which an object was made. */
interface Edit {
  readonly played: PlayedStep;
  readonly changes: readonly ChangePlanned[];
  readonly variables: readonly string[];
}

const argumentsByBlock = cached((flow: Flow) => {
  const blocks = new Map<string, Flow["arguments"][number][]>();
  for (const argument of flow.arguments) append(blocks, argument.declaration.address, argument);
  return blocks;
});

const byBlock = cached((changes: readonly ChangePlanned[]) => {
  const blocks = new Map<string, ChangePlanned[]>();
  for (const change of changes) append(blocks, withoutKeys(change.address), change);
  return blocks;
});

/** The caller removed, renamed or moved this very object, or one that it lies in. */
function isCallersWish(edit: Edit, change: ChangePlanned | undefined, seen: readonly ChangePlanned[] = []): boolean {
  const { version } = edit.played;
  if (!change || seen.includes(change) || edit.variables.length === 0) return false;
  if (change.action === "delete") return true;
  const { address, attributes = [], before, after } = change;
  const own = argumentsByBlock(version.flow).get(withoutKeys(address)) ?? [];
  const isWrapper =
    own.filter(({ trace }) => trace.is.length > 0).length >= Math.max(FEWEST_OF_A_WRAPPER, own.length / 2);
  // A name with a generated part is ignored, and a trigger stands in for a change of it.
  const renaming =
    change.reason === "triggered" ? own.flatMap(({ name }) => (isNaming(version, address, name) ? name : [])) : [];
  const forcing = [...(change.replacePaths?.flat() ?? attributes), ...renaming];
  // A place that no argument gives comes from the provider's settings.
  if (forcing.some((name) => PLACE.test(String(name)) && !own.some((it) => it.name === name))) return true;
  return own.some(({ name, trace }) => {
    if (!forcing.includes(name)) return false;
    const tellsWhich =
      isNaming(version, address, name) ||
      PLACE.test(name) ||
      readsIn(trace.origins).some(
        ({ declaration, attribute }) => attribute === name && isNaming(version, declaration.address, name),
      ) ||
      version.managedAt(address)?.isReference(name);
    const differs = !attributes.includes(name) || !identical(before?.get(name) ?? NULL, after?.get(name) ?? NULL);
    const isSet = variablesIn(trace.origins).some((variable) => edit.variables.includes(variable));
    if (isSet && differs && (tellsWhich || (isWrapper && trace.is.length > 0))) return true;
    const read = blocksRead(trace).map((declaration) => declaration.address);
    const isRenamedBy = (other: ChangePlanned): boolean =>
      other.action === "read" ||
      version.managedAt(other.address)?.stateOnly ||
      other.action === "create" ||
      isCallersWish(edit, other, [...seen, change]);
    const upstream = read.flatMap((block) => byBlock(edit.changes).get(block) ?? []);
    // What a lookup gives follows from the inputs that it is asked with.
    const isLookedUp = upstream.length === 0 && differs && variablesReaching([trace], version).length + read.length > 0;
    const liesInRenamed =
      readsIn(trace.origins).some(({ attribute }) => attribute === "id") &&
      upstream.some((other) => other.reason !== undefined && isCallersWish(edit, other, [...seen, change]));
    return liesInRenamed || (tellsWhich && (isLookedUp || upstream.some(isRenamedBy)));
  });
}

function lostIn(played: PlayedStep): TrackedObject[] {
  const gone = new Set(
    eventsOf([played], "resource-destroyed", "cloud-reacted").flatMap(({ event }) =>
      event.type === "cloud-reacted" && (event.now || event.remnant) ? [] : event.object,
    ),
  );
  if (gone.size === 0) return [];
  const { state, cloud } = played.outcome.before;
  return [...state.resources.values()]
    .filter(({ object, status }) => status === "ready" && gone.has(object) && cloud.objects.has(object))
    .sort((a, b) => a.object - b.object);
}

/** What is looked up for each lost object, of which a large stack has thousands. */
const accountOf = cached((played: PlayedStep) => {
  const { changes } = planIn(played.outcome.events);
  const earliestLast = changes.filter(({ action }) => action !== "move").toReversed();
  const reactions = eventsOf([played], "cloud-reacted").toReversed();
  const drifts = eventsOf([played], "cloud-drifted").filter(({ event }) => !event.discovered);
  return {
    changes,
    byAddress: new Map(earliestLast.flatMap((it) => (it.deposed ? [] : [[it.address, it] as const]))),
    byObject: new Map(earliestLast.map((it) => [it.object, it])),
    parents: new Map(reactions.map(({ event }) => [event.object, event.by])),
    drifted: new Set(drifts.map(({ event }) => event.object)),
  };
});

function judge(played: PlayedStep, history: readonly PlayedStep[]): Complaint[] {
  const {
    version,
    inputs,
    move: { step },
  } = played;
  if (step.do !== "apply" || step.replace) return [];
  return lostIn(played).flatMap((lost): Complaint[] => {
    const { address, object, type } = lost;
    const worth = worthOf("holds_data", lost, played, history);
    if (!worth || history.some((step) => step.move.step.do === "drift" && accountOf(step).drifted.has(object)))
      return [];
    const { changes, byAddress, byObject, parents } = accountOf(played);
    const change = byAddress.get(address);
    if (change?.reason === "triggered" || change?.reason === "tainted") return [];
    const maker = history.find((earlier) => earlier.outcome.world.lastObject >= object) ?? played;
    const isShared = (name: string): boolean =>
      [maker.version, version].every(({ space }) => space.variables.has(name));
    const variables = changedNames(maker.inputs, inputs).filter(
      (name) =>
        isShared(name) &&
        !sameData(maker.version.space.valueOf(maker.inputs, name), version.space.valueOf(inputs, name)),
    );
    const adopted = isAdopted(lost, history);
    // The inputs of a state are not known, so only those that it starts with show what the module does to it.
    if (adopted && changedNames(version.starts.bare, inputs).length > 0) return [];
    // One that the plan does not mention dies with its parent.
    const parent = parents.get(object);
    const deciding = (parent === undefined ? undefined : byObject.get(parent)) ?? change;
    if (
      deciding?.reason === "tainted" ||
      isCallersWish({ played, changes, variables }, parent === undefined ? change : deciding)
    )
      return [];
    // After a fault or drift, what replaces it may be no doing of the module's.
    if (variables.length === 0 && maker.version === version && !adopted && history.some(leftDamage)) return [];
    const isUpgrade = maker.version !== version && variables.length === 0;
    const heir =
      change?.action === "delete"
        ? changes.find(
            (it) => it.action === "create" && version.flow.sites.declarationOf(it.address)?.resource.type === type,
          )
        : undefined;
    const place = about(property, played, heir?.address ?? address);
    const fate = change?.reason
      ? "is replaced, and starts empty"
      : parent === undefined
        ? "is deleted"
        : "is deleted with its parent";
    return [
      {
        ...place,
        range: place.range ?? about(property, maker, address).range,
        key: `${property.name} ${withoutKeys(address)} ${isUpgrade}`,
        severity: isUpgrade ? "error" : "warning",
        summary: `${isUpgrade ? "The upgrade" : "An apply"} deletes ${withoutKeys(address)}, which holds data`,
        detail: `${address} ${fate}${heir ? `, and ${heir.address} starts empty` : ""}.`,
        ...(worth.isGuess && { assumes: [`that a ${type} holds data`] }),
      },
    ];
  });
}

export const property: Property = {
  name: "keeps-data",
  promise: "No apply deletes an object that holds data, unless the caller removes, renames or moves it.",
  severity: "warning",
  judge,
  advice: ({ breach, last }) =>
    eventsOf([last], "change-planned").some(({ event }) => event.address === breach.address && event.reason)
      ? "Take the argument from something that does not change, or put it in ignore_changes. prevent_destroy stops the plan instead."
      : "Add a moved block from the old address, or a removed block with destroy = false to leave the object alone.",
};
