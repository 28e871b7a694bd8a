import { EMPTY_OBJECT } from "@tfsim/core/values/build.js";
import { isNull } from "@tfsim/core/values/inspect.js";
import type { Json } from "@tfsim/core/values/json.js";
import { unmark } from "@tfsim/core/values/marks.js";
import type { AttributeSchema } from "@tfsim/core/values/schema.js";
import type { Fault } from "@tfsim/events/events.js";
import type { TrackedObject } from "@tfsim/events/world.js";
import { isReliedOn } from "@tfsim/providers/cloud/ties.js";
import type { Move } from "../lifecycle/move.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import type { Random } from "../random.js";
import type { Trial } from "./trial.js";

/** Begins every string that drift sets, so that nothing else uses it. */
const DRIFTED = "drifted-";

/** Every fault that could hit the step, were it played again. */
export function possibleFaults({ outcome, version }: PlayedStep): Fault[] {
  const refreshed = [...outcome.before.state.resources.values()].filter(({ stateOnly }) => !stateOnly);
  const reads = refreshed.sort((a, b) => a.object - b.object).map(({ address }): Fault => ({ address, on: "read" }));
  const operations = outcome.events.flatMap(({ event }): Fault[] => {
    if (event.type === "provisioner-ran") return [{ address: event.address, on: "provision" }];
    if (event.type !== "operation-started" || event.operation === "provision" || event.operation === "read") return [];
    const { address, operation: on } = event;
    // What exists only in state has no remote call that could fail.
    if (version.managedAt(address)?.stateOnly) return [];
    if (on !== "create") return [{ address, on }];
    return [{ address, on }, ...(["tainted", "untracked"] as const).map((leaves) => ({ address, on, leaves }))];
  });
  return [...operations, ...reads];
}

/** A failed read changes nothing, and nothing that an untracked object causes is a finding. */
function weightOf({ on, leaves }: Fault): number {
  if (on === "read") return 0.02;
  return leaves === "untracked" ? 0.1 : 1;
}

/** The same command with a fault or two, or cut short between two operations. Nothing if it does nothing. */
export function disturbed(undisturbed: PlayedStep, random: Random): Move | undefined {
  const { move, outcome } = undisturbed;
  if (move.step.do === "drift") return undefined;
  if (random.chance(0.15)) {
    const pauses = outcome.events.flatMap(({ event }, index) =>
      event.type === "operation-started" && event.operation !== "provision" && event.operation !== "read" ? index : [],
    );
    const next = random.pick(pauses.slice(1));
    if (next !== undefined) return { ...move, step: { ...move.step, interruptAfter: next - 1 } };
  }
  const candidates = possibleFaults(undisturbed).map((fault) => [weightOf(fault), fault] as const);
  const drawn = Array.from({ length: random.chance(0.8) ? 1 : 2 }, () => random.weighted(candidates) ?? []).flat();
  const faults = drawn.filter((fault, index) => index === 0 || fault.address !== drawn[0]?.address);
  return faults.length === 0 ? undefined : { ...move, step: { ...move.step, faults } };
}

/** In an order that does not depend on how the state's map was built. */
export function trackedObjects({ world }: Trial): TrackedObject[] {
  return [...world.state.resources.values()].sort((a, b) => a.object - b.object);
}

/** Another object uses it or belongs to it. */
function isHeld({ world: { cloud } }: Trial, version: ModuleVersion, tracked: TrackedObject): boolean {
  const rules = version.managedAt(tracked.address)?.rules;
  const live = cloud.objects.get(tracked.object);
  if (!rules || !live) return false;
  return isReliedOn(live, rules.situation(live.value, { cloud, object: live.object, settings: EMPTY_OBJECT }));
}

function driftedValue({ type }: AttributeSchema, serial: number): Json | undefined {
  if (type === "string") return `${DRIFTED}${serial}`;
  if (type === "number") return 7000 + serial;
  const isTags = typeof type !== "string" && type.kind === "map" && type.element === "string";
  return isTags ? { [`${DRIFTED}key`]: `${DRIFTED}${serial}` } : undefined;
}

/** Someone deletes an object of the module, or edits one of its settings. */
export function drift(trial: Trial, version: ModuleVersion, random: Random): Move | undefined {
  const target = random.pick(trackedObjects(trial).filter(({ object }) => trial.world.cloud.objects.has(object)));
  if (!target) return undefined;
  const { address, value } = target;
  const type = version.managedAt(address);
  const held = isHeld(trial, version, target);
  // Replacing what others rely on fails however the module is written, and only tags are sure not to replace.
  const tagsOnly = held || (type?.rules?.neededBy.length ?? 0) > 0;
  const edits = [...(type?.schema.attributes ?? [])].flatMap(([name, attribute]) => {
    const edited = driftedValue(attribute, trial.history.length);
    const configurable = (attribute.required || attribute.optional) && !attribute.computed && !attribute.writeOnly;
    if (edited === undefined || !configurable || name === "id" || type?.isReference(name) || type?.isFixed?.(name))
      return [];
    if ((tagsOnly && name !== "tags" && name !== "labels") || type?.rules?.guardsChangesOf(name)) return [];
    const current = unmark(value.get(name) ?? "");
    const isSet = current !== "" && !isNull(current);
    return [[isSet ? 4 : 1, { [name]: edited }] as const];
  });
  const set = random.chance(0.45) ? random.weighted(edits) : undefined;
  // The cloud would refuse the delete, or take the others along.
  if (!set && held) return undefined;
  return { step: { do: "drift", address, ...(set ? { set } : { delete: true }) }, version: version.name };
}
