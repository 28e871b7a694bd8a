// A failure about what is in a value, and not about its absence, shows only that some values do not do. Few of those
// are values that anyone would pass.

import type { Json } from "@tfsim/core/values/json.js";
import { isList, isOff, sameData } from "../inputs/data.js";
import { invent } from "../inputs/invent.js";
import { type Slot, slotsIn, withSlot } from "../inputs/slots.js";
import { stateOf } from "../inputs/value-state.js";
import { tracedCulprits, variablesBehind, variablesCounting } from "../lifecycle/evidence.js";
import { Random } from "../random.js";
import type { Experiment } from "./experiment.js";
import { choicesIn } from "./far-fetched-inputs.js";

const MOST_OTHERS = 4;
const MOST_SLOTS = 8;
const DRAWS = ["one", "two", "three", "four"];
/** The very next number is often taken too. */
const FAR_ENOUGH = 7;
const ABOUT_CONTENTS = ["invalid-index", "invalid-function-argument", "error-in-function-call", "duplicate-object-key"];

/** Someone wrote the value, or chose it from a list, or a validation has had its say on it. */
function isVouchedFor({ version: { space, starts }, inputs }: Experiment, name: string): boolean {
  const value = space.valueOf(inputs, name);
  if (typeof value === "boolean" || space.variables.get(name)?.validations.length) return true;
  if (typeof value === "string") return !starts.isInvented(name, value);
  return space.shown(name).some((it) => sameData(it, value));
}

/** The variable whose made-up value fails, where its usual value, a written one or a single element does not. */
export function particularInputOf(experiment: Experiment): string | undefined {
  const { evidence, failure, version, inputs, changed } = experiment;
  const { space, starts } = version;
  const isAboutContents = tracedCulprits(evidence).every(({ value }) => stateOf(value) === "filled");
  if (!isAboutContents || !ABOUT_CONTENTS.includes(failure.diagnostic.code)) return undefined;
  const behind = [...variablesBehind(failure, version), ...variablesCounting(failure, version)];
  return changed.find((name) => {
    if (!behind.includes(name) || isVouchedFor(experiment, name)) return false;
    const given = inputs[name];
    const others = [
      space.valueOf(starts.bare, name),
      ...space.shown(name),
      ...(isList(given) ? [given.slice(-1)] : []),
    ];
    const filled = others.filter((other) => !isOff(other) && !sameData(other, given)).slice(0, MOST_OTHERS);
    return filled.some((other) => experiment.after((it) => space.with(it, name, other as Json)) === "gone");
  });
}

/** The variable with a value that happens to be taken, as a port or a second region may be, if another value works. */
export function takenValueOf(experiment: Experiment): string | undefined {
  const { failure, version, inputs } = experiment;
  const isKey = failure.diagnostic.code === "duplicate-object-key";
  if (!isKey && failure.refusal?.kind !== "exists") return undefined;
  const { space } = version;
  const othersFor = ({ variable, path, value, part }: Slot): Json[] => {
    if (typeof value === "number") return [value + FAR_ENOUGH];
    if (typeof value === "string" && isKey && path.at(-1) === "name") return [`other-${value}`];
    const isFree = typeof value === "string" && path.length === 0 && !space.literalsOf(variable).includes(value);
    return isFree
      ? [...new Set(DRAWS.map((draw) => invent(part, new Random(draw))))].filter((it) => it !== value && !isOff(it))
      : [];
  };
  const isMended = (slot: Slot): boolean =>
    othersFor(slot).some((other) => {
      const seen = experiment.after((it) => withSlot(space, it, slot, other));
      return seen === "gone" || (seen === "masked" && typeof other === "number");
    });
  const invented = isKey
    ? variablesBehind(failure, version).filter((name) => version.starts.invented.includes(name))
    : [];
  const slots = slotsIn(space, inputs, [...choicesIn(experiment), ...invented]).filter(
    (slot) => othersFor(slot).length > 0,
  );
  return slots.slice(0, MOST_SLOTS).find(isMended)?.variable;
}
