// `any` tells nothing of what callers pass, so a shape is invented unless a default or an example shows it.
import type { Json } from "@tfsim/core/values/json.js";
import { isList, sameData } from "../inputs/data.js";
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

export function isInventedShape(experiment: Experiment): boolean {
  const { evidence, failure, version, inputs } = experiment;
  const { space, starts } = version;
  const offending = tracedCulprits(evidence).flatMap(({ trace, value }) =>
    stateOf(value) === "filled" ? trace.is : [],
  );
  return variablesBehind(failure, version).some((variable) => {
    if (!Object.hasOwn(inputs, variable)) return false;
    const written = [space.defaultOf(variable), ...space.shown(variable)];
    const shown = new Set(written.flatMap((value) => [...shapesOf(space, variable, value).values()]));
    const invented = [...shapesOf(space, variable, inputs[variable])].flatMap(([slot, shape]) =>
      shown.has(shape) ? [] : slot,
    );
    // A lone string or number is what most variables with no type take.
    const matters = ({ path, part: { usage } }: Slot): boolean =>
      path.length > 0 || (usage !== undefined && offending.includes(usage));
    if (!invented.some(matters)) return false;
    const other = written.find((value) => value !== undefined) ?? starts.bare[variable] ?? null;
    return (
      sameData(other, inputs[variable]) || typeof experiment.after((it) => space.with(it, variable, other)) === "string"
    );
  });
}
