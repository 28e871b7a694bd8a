// A caller who passes less than is there by default, or nothing for what is required, expects it to fail.

import type { Json } from "@tfsim/core/values/json.js";
import { isList, isOff, isRecord, sameData } from "../inputs/data.js";
import { type Slot, slotsIn, slotsOf, withSlot } from "../inputs/slots.js";
import type { InputSpace } from "../inputs/space.js";
import { stateOf } from "../inputs/value-state.js";
import { tracedCulprits } from "../lifecycle/evidence.js";
import type { Experiment } from "./experiment.js";
import { isDeclaredOptional } from "./optional-part.js";

const OFFERS_NONE = /\b(?:empty|zero|none|0)\b|\[\]|\{\}/i;
const OFFERS_NULL = /\bnull\b/i;

/** Nobody writes null in the place of a port or a size that has a value already. */
const hasPlainDefault = (space: InputSpace, variable: string): boolean =>
  ["string", "number"].includes(typeof space.defaultOf(variable)) && space.defaultOf(variable) !== "";

/** No example shows the value, and the description does not offer it. */
function isUninvited({ version: { space } }: Experiment, { variable, path, value }: Slot): boolean {
  const { description = "", nullable } = space.variables.get(variable) ?? {};
  const shown = space.shown(variable).flatMap((whole) => slotsOf(space, variable, whole));
  if (shown.some((it) => sameData(it.path, path) && sameData(it.value, value))) return false;
  if (value === null)
    return !OFFERS_NULL.test(description) && !(nullable && path.length === 0 && !hasPlainDefault(space, variable));
  return !isOff(value) || value === undefined || !OFFERS_NONE.test(description);
}

/** Within a required input, what is usual was invented, and so is no measure. */
function isLess({ value: given, path }: Slot, usual: Json, isDefault: boolean): boolean {
  if (given === undefined) return isDefault;
  if (given === null) return usual !== null;
  if (isOff(usual) || (!isDefault && path.length > 0)) return false;
  if (given === 0 || ((isList(given) || isRecord(given)) && isOff(given))) return true;
  return isDefault && isList(given) && isList(usual) && given.length < usual.length;
}

const slotAt = (slots: readonly Slot[], variable: string, path: Slot["path"]): Slot | undefined =>
  slots.find((slot) => slot.variable === variable && sameData(slot.path, path));

/** What the caller has in the place of a usual slot. Nothing where it is the caller's to choose whether there is one. */
function counterpartOf(usual: Slot, slots: readonly Slot[]): Slot | undefined {
  const { variable, path, hasFreeKey, value, part } = usual;
  const given = slotAt(slots, variable, path);
  if (given?.value !== undefined) return given;
  const isElement = hasFreeKey && (isRecord(value) || part.type !== "dynamic");
  const isWithinRecord = isRecord(slotAt(slots, variable, path.slice(0, -1))?.value);
  return isElement || !isWithinRecord ? undefined : { ...usual, value: undefined };
}

/** An attribute that is declared `optional()` may be left out, and an object that has only such may be empty. */
function isOffered(slot: Slot, slots: readonly Slot[]): boolean {
  if ((slot.value ?? null) === null) return isDeclaredOptional(slot, slots);
  return typeof slot.part.type === "object" && slot.part.type.kind === "object";
}

/** The slot in which the caller gives less than the search began with, if it takes that for the plan to fail. */
function lessenedSlotOf(experiment: Experiment, slots: readonly Slot[]): Slot | undefined {
  const { space, starts } = experiment.version;
  for (const usual of slotsIn(space, starts.bare, experiment.changed)) {
    const [slot, value] = [counterpartOf(usual, slots), usual.value];
    const isDefault = space.defaultOf(usual.variable) !== undefined;
    if (!slot || value === undefined || !isLess(slot, value, isDefault) || isOffered(slot, slots)) continue;
    const seen = isUninvited(experiment, slot) && experiment.after((it) => withSlot(space, it, slot, value));
    if (seen === "gone" || seen === "masked") return slot;
  }
  return undefined;
}

/** A null that is written out as an element, or as an attribute that the type requires. */
function nullPartOf(experiment: Experiment, slots: readonly Slot[]): Slot | undefined {
  const culprits = tracedCulprits(experiment.evidence);
  const nulls = culprits.flatMap(({ value, trace }) => (stateOf(value) === "null" ? trace.is : []));
  const isRefusedElement = (slot: Slot): boolean =>
    experiment.failure.refusal?.flaw === "null-element" && typeof slot.path.at(-1) === "number";
  return slots.find(
    (slot) =>
      slot.value === null &&
      slot.path.length > 0 &&
      (isRefusedElement(slot) ||
        (nulls.some((usage) => usage === slot.part.usage) &&
          !isDeclaredOptional(slot, slots) &&
          isUninvited(experiment, slot))),
  );
}

/** The module tests for such a value somewhere, or has a validation that lets it through. */
export function isReckonedWith({ version: { space } }: Experiment, { variable, path, value, part }: Slot): boolean {
  if (value === null)
    return path.length === 0 && part.usage?.isTestedForNull === true && !hasPlainDefault(space, variable);
  return (space.variables.get(variable)?.validations.length ?? 0) > 0 && !sameData(value, []);
}

export function withheldSlotOf(experiment: Experiment): Slot | undefined {
  const slots = slotsIn(experiment.version.space, experiment.inputs, experiment.changed);
  return lessenedSlotOf(experiment, slots) ?? nullPartOf(experiment, slots);
}
