// `any` tells nothing of what callers pass, so a shape is invented unless a default, an example or the module's own
// reading shows it.
import type { SourceRange } from "@tfsim/core/diagnostics.js";
import type { Traced } from "@tfsim/core/flow/flow.js";
import type { Json } from "@tfsim/core/values/json.js";
import { isList, isRecord, sameData } from "../inputs/data.js";
import { isOpaque } from "../inputs/deep.js";
import { nameOfSlot, type Slot, slotsOf } from "../inputs/slots.js";
import type { InputSpace } from "../inputs/space.js";
import { stateOf } from "../inputs/value-state.js";
import { tracedCulprits, variablesBehind } from "../lifecycle/evidence.js";
import type { Experiment } from "./experiment.js";

const kindOf = (value: Json | undefined): string => (isList(value) ? "list" : typeof value);

/** The slots under `any`, each with its way from the variable and the kind of value in it. */
function shapesOf(space: InputSpace, variable: string, value: Json | undefined): Map<Slot, string> {
  const open = slotsOf(space, variable, value).filter(
    ({ part, value }) => part.type === "dynamic" && (value ?? null) !== null,
  );
  return new Map(open.map((slot) => [slot, `${nameOfSlot(slot)} ${slot.path.length} ${kindOf(slot.value)}`]));
}

/** The slots of a variable that have a shape which nobody wrote there. */
function unshownSlots({ version: { space }, inputs, evidence }: Experiment, variable: string): Slot[] {
  if (!Object.hasOwn(inputs, variable)) return [];
  const offending = tracedCulprits(evidence).flatMap(({ trace, value }) =>
    stateOf(value) === "filled" ? trace.is : [],
  );
  const written = [space.defaultOf(variable), ...space.shown(variable)];
  const shown = new Set(written.flatMap((value) => [...shapesOf(space, variable, value).values()]));
  // A lone string or number is what most variables with no type take.
  const matters = ({ path, part: { usage } }: Slot): boolean =>
    path.length > 0 || (usage !== undefined && offending.includes(usage));
  return [...shapesOf(space, variable, inputs[variable])].flatMap(([slot, shape]) =>
    shown.has(shape) || !matters(slot) ? [] : slot,
  );
}

/** The module names its keys or looks them up, or puts it where just this type belongs. */
function isAsRead({ value, part: { usage, demanded } }: Slot): boolean {
  if (!usage || isList(value)) return false;
  if (!isRecord(value)) return demanded(usage) === (typeof value === "boolean" ? "bool" : typeof value);
  return usage.element ? usage.isTable : Object.keys(value).every((key) => usage.fields.has(key));
}

/**
 * The module's reading vouches for the parts that are there, and not for which of them may be missing. So it tells only
 * where a value that fits has to share one type with something that the module wrote beside it.
 */
function isVouchedFor({ failure, version, evidence }: Experiment, slots: readonly Slot[]): boolean {
  const { code, range } = failure.diagnostic;
  const { variable } = slots[0] as Slot;
  const [culprit] = tracedCulprits(evidence);
  const around = (at: SourceRange | undefined): readonly Traced[] =>
    at ? version.flow.enclosing(version.flow.sites.siteOf(failure.address), at) : [];
  if (code === "inconsistent-conditional-result-types") {
    // Beside another input, it may lack a part that the other's type demands.
    const isAlone = around(range)[0]?.trace.is.every(({ owner }) => owner === variable) ?? false;
    const hasParts = slots.some(({ path }) => path.length > 0);
    return isAlone && (slots.every(isAsRead) || (hasParts && isOpaque(version.space.partOf(variable))));
  }
  const isFallback = ({ expression: call }: Traced): boolean =>
    call.kind === "call" && call.name === "lookup" && call.args[2]?.range.start === culprit?.range.start;
  return code === "invalid-function-argument" && around(culprit?.range).some(isFallback) && slots.every(isAsRead);
}

/** The variables behind a failure that have a shape which only the module's reading shows. */
export function variablesAsRead(experiment: Experiment): string[] {
  return variablesBehind(experiment.failure, experiment.version).filter((variable) => {
    const slots = unshownSlots(experiment, variable);
    return slots.length > 0 && isVouchedFor(experiment, slots);
  });
}

export function isInventedShape(experiment: Experiment): boolean {
  const { failure, version, inputs } = experiment;
  const { space, starts } = version;
  return variablesBehind(failure, version).some((variable) => {
    const slots = unshownSlots(experiment, variable);
    if (slots.length === 0 || isVouchedFor(experiment, slots)) return false;
    const written = [space.defaultOf(variable), ...space.shown(variable)];
    const other = written.find((value) => value !== undefined) ?? starts.bare[variable] ?? null;
    return (
      sameData(other, inputs[variable]) || typeof experiment.after((it) => space.with(it, variable, other)) === "string"
    );
  });
}
