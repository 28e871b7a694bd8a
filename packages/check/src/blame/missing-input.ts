// Whether a first plan passes once the caller adds something.

import { variablesIn } from "@tfsim/core/flow/trace.js";
import type { Usage } from "@tfsim/core/flow/usage.js";
import type { Json } from "@tfsim/core/values/json.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { Mapping, Sequence } from "@tfsim/core/values/value.js";
import { changedNames, isList, isOff, isRecord } from "../inputs/data.js";
import { elementPart, fieldPart, invent } from "../inputs/invent.js";
import { neighbourOf } from "../inputs/samples.js";
import { type Slot, slotsIn, withSlot } from "../inputs/slots.js";
import { stateOf } from "../inputs/value-state.js";
import { blocksRead, gatesOf, tracedCulprits, variablesBehind, variablesReaching } from "../lifecycle/evidence.js";
import { Random } from "../random.js";
import type { Experiment, Observation } from "./experiment.js";

const MOST_SLOTS = 12;
const MORE_ITEMS = 8;

const isUnset = ({ value, part }: Slot): boolean => isOff(value) && typeof value !== "boolean" && part.type !== "bool";

const lengthened = (items: readonly Json[], last: string): Json[] => [
  ...new Set([...items, ...Array.from({ length: MORE_ITEMS }, (_, at) => neighbourOf(last, at))]),
];

function valuesFor({ version: { space } }: Experiment, slot: Slot): Json[] {
  const written = slot.path.length === 0 ? [space.defaultOf(slot.variable), ...space.shown(slot.variable)] : [];
  const invented = [0, 1].map((draw) => invent(slot.part, new Random("missing", draw)));
  return [...written.filter((value) => !isOff(value)).slice(0, 1), ...invented] as Json[];
}

function isMendedBy(
  experiment: Experiment,
  slots: readonly Slot[],
  valueFor: (slot: Slot) => Json | undefined,
): Observation {
  const { space } = experiment.version;
  return experiment.after((inputs) =>
    slots.reduce((it, slot) => withSlot(space, it, slot, valueFor(slot) ?? null), inputs),
  );
}

/** The input, or the part of one, that is unset and whose value lets the plan get past the failure. */
export function missingInputOf(experiment: Experiment): Slot | undefined {
  const { evidence, failure, version, inputs } = experiment;
  const offending = tracedCulprits(evidence).flatMap(({ trace }) => trace.is);
  const unset = slotsIn(version.space, inputs, variablesBehind(failure, version)).filter(
    (slot) => slot.part.usage && isUnset(slot),
  );
  // Every element of a collection gets the part, since any one without it would fail again.
  const groups = new Map<Usage | undefined, Slot[]>(offending.map((usage) => [usage, []]));
  for (const slot of unset) groups.set(slot.part.usage, [...(groups.get(slot.part.usage) ?? []), slot]);
  let doubtful: Slot | undefined;
  for (const slots of [...groups.values()].filter(({ length }) => length > 0).slice(0, MOST_SLOTS)) {
    const [first] = slots as [Slot];
    for (const value of valuesFor(experiment, first)) {
      const seen = isMendedBy(experiment, slots, () => value);
      if (seen === "gone") return first;
      if (seen === "masked") doubtful ??= first;
      if (seen !== "declined") break;
    }
  }
  if (doubtful || experiment.failedFunction !== "templatefile") return doubtful;
  // A template stops at the first null, so each of several hides the next.
  const nulls = unset.filter(({ value }) => (value ?? null) === null);
  const seen = nulls.length > 1 && isMendedBy(experiment, nulls, (slot) => valuesFor(experiment, slot)[0]);
  return seen === "gone" || seen === "masked" ? nulls[0] : undefined;
}

/** The flag that is off by default, and that creates the block which a feature that the caller chose reads. */
export function missingFlagOf(experiment: Experiment): string | undefined {
  const { evidence, version, inputs } = experiment;
  const { space, starts } = version;
  const [first] = tracedCulprits(evidence);
  if (!first || stateOf(first.value) !== "empty" || changedNames(starts.bare, inputs).length === 0) return undefined;
  const gates = blocksRead(first).flatMap((block) => gatesOf(block, version));
  const flag = gates.find(
    (name) =>
      !Object.hasOwn(inputs, name) &&
      space.defaultOf(name) === false &&
      typeof experiment.after((it) => space.with(it, name, true)) === "string",
  );
  return flag && `var.${flag}`;
}

/** The slots of the caller's own list or map, when that is what lacks an element, and completing it mends the failure. */
export function incompleteSlotsOf(experiment: Experiment): Slot[] {
  const { evidence, version, inputs } = experiment;
  const [collection, key] = tracedCulprits(evidence);
  const value = collection && unmark(collection.value);
  if (!collection || !(value instanceof Sequence || value instanceof Mapping) || blocksRead(collection).length > 0)
    return [];
  const slots = slotsIn(version.space, inputs, variablesIn(collection.origins)).filter(
    ({ part: { usage } }) => usage && collection.trace.is.includes(usage),
  );
  const completed = ({ part, value: given }: Slot): Json => {
    const random = new Random("complete");
    if (value instanceof Sequence) {
      const items = isList(given) ? given : [];
      return [...items, ...Array.from({ length: MORE_ITEMS }, () => invent(elementPart(part), random))];
    }
    const wanted = key && unmark(key.value);
    const names = [...(part.usage?.fields.keys() ?? []), ...(typeof wanted === "string" ? [wanted] : [])];
    return {
      ...Object.fromEntries(names.map((name) => [name, invent(fieldPart(part, name), random)])),
      ...(isRecord(given) && given),
    };
  };
  const seen = slots.length > 0 && isMendedBy(experiment, slots, completed);
  return typeof seen === "string" ? slots : [];
}

/** Instances are made from one of the caller's lists, and indexed by the positions of a longer one. */
export function isShorterThanItsPair(experiment: Experiment): boolean {
  const { evidence, version, inputs } = experiment;
  const [collection, key] = tracedCulprits(evidence);
  const value = collection && unmark(collection.value);
  if (!collection || !key || !(value instanceof Sequence) || value.items.length === 0) return false;
  const counting = variablesIn(key.origins);
  return variablesReaching([collection.trace], version).some((name) => {
    const items = version.space.variables.has(name) ? version.space.valueOf(inputs, name) : undefined;
    if (counting.length === 0 || counting.includes(name) || !isList(items) || items.length !== value.items.length)
      return false;
    const [last] = items.slice(-1);
    if (typeof last !== "string") return false;
    return experiment.after((it) => version.space.with(it, name, lengthened(items, last))) === "gone";
  });
}

/** `element` begins again at the end of a list, so one that tfsim made too short gives two objects one name. */
export function wrapsAroundShortList(experiment: Experiment): boolean {
  const { failure, version, inputs } = experiment;
  const { space, starts } = version;
  return variablesBehind(failure, version).some((name) => {
    const items = inputs[name];
    const last = isList(items) && starts.invented.includes(name) ? items.at(-1) : undefined;
    if (!isList(items) || typeof last !== "string") return false;
    return experiment.after((it) => space.with(it, name, lengthened(items, last))) === "gone";
  });
}
