import { EACH } from "@tfsim/core/flow/usage.js";
import type { Json } from "@tfsim/core/values/json.js";
import { entryOf } from "@tfsim/providers/knowledge/model.js";
import { type Inputs, isList, isRecord } from "./data.js";
import { elementPart, fieldPart, type InputPart } from "./invent.js";
import type { InputSpace } from "./space.js";

/** One part of a variable's value, or a place in it where the module looks for one. */
export interface Slot {
  readonly variable: string;
  readonly path: readonly (string | number)[];
  readonly part: InputPart;
  /** Nothing when it is left out. */
  readonly value: Json | undefined;
  /** Its key is the caller's to choose. */
  readonly hasFreeKey: boolean;
}

/** The names that an object's type declares, or that the module reads from a map. */
function namesIn({ type, usage }: InputPart): string[] {
  return [
    ...(typeof type !== "string" && type.kind === "object" ? type.attributes : (usage?.fields ?? new Map())).keys(),
  ];
}

/** The slots of a value of this variable, each before those within it. */
export function slotsOf(space: InputSpace, variable: string, whole: Json | undefined): Slot[] {
  const slots: Slot[] = [];
  const add = (path: Slot["path"], part: InputPart, value: Json | undefined, hasFreeKey: boolean): void => {
    slots.push({ variable, path, part, value, hasFreeKey });
    if (isList(value)) {
      for (const [index, item] of value.entries()) add([...path, index], elementPart(part, index), item, false);
    } else if (isRecord(value)) {
      const named = namesIn(part);
      for (const key of new Set([...Object.keys(value), ...named]))
        add([...path, key], fieldPart(part, key), entryOf(value, key), !named.includes(key));
    }
  };
  add([], space.partOf(variable), whole, false);
  return slots;
}

export function slotsIn(space: InputSpace, inputs: Inputs, variables: readonly string[]): Slot[] {
  return variables.flatMap((variable) => slotsOf(space, variable, space.valueOf(inputs, variable)));
}

export function replacedAt(whole: Json | undefined, [step, ...rest]: Slot["path"], value: Json): Json {
  if (step === undefined) return value;
  if (typeof step === "number") {
    return isList(whole) && step < whole.length
      ? whole.with(step, replacedAt(whole[step], rest, value))
      : (whole ?? null);
  }
  return isRecord(whole) ? { ...whole, [step]: replacedAt(entryOf(whole, step), rest, value) } : (whole ?? null);
}

/** Inputs that lack the way to the slot stay as they are. */
export function withSlot(space: InputSpace, inputs: Inputs, { variable, path }: Slot, value: Json): Inputs {
  return space.with(inputs, variable, replacedAt(space.valueOf(inputs, variable), path, value));
}

/** As a person would name it: `var.rules[*].port`. */
export function nameOfSlot({ variable, path, part }: Slot): string {
  const steps: string[] = [];
  for (let usage = part.usage; usage?.parent; usage = usage.parent)
    steps.unshift(usage.step === EACH ? "[*]" : `.${usage.step}`);
  return `var.${variable}${path.length === 0 ? "" : steps.join("")}`;
}
