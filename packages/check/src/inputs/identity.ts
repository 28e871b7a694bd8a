// A root stack is one environment for all its life: nobody gives production another name, region or account.
import type { Module, Variable } from "@tfsim/core/config/module.js";
import { type Json, toPlain } from "@tfsim/core/values/json.js";
import type { ByName, VariableModel } from "@tfsim/providers/knowledge/model.js";
import { type Inputs, isOff } from "./data.js";

const PLACE =
  /(?:^|_)(?:env|environment|stage|region|location|account|project|subscription|tenant|org|organi[sz]ation|workspace|namespace|prefix)(?:_(?:id|name|number|code|short))?$/;
const OWN_NAME = /^(?:(?:app|application|cluster|stack|service|deployment)_)?name$/;

function isIdentity({ name, constraint }: Variable): boolean {
  const words = name.replace(/([a-z])([A-Z])|-/g, "$1_$2").toLowerCase();
  const type = constraint?.type ?? "dynamic";
  return (type === "string" || type === "number" || type === "dynamic") && (PLACE.test(words) || OWN_NAME.test(words));
}

/** The variables that tell one environment of a stack from another. */
export const identityOf = ({ variables }: Module): string[] =>
  [...variables.values()].filter(isIdentity).map(({ name }) => name);

/**
 * Each may have only the values that it has in the environments, if there are any. What is `given` is laid over all.
 * Where they `areTemplates`, one that they leave blank is still to be filled in.
 */
export function identityPins(
  { variables }: Module,
  names: readonly string[],
  given: Inputs,
  environments: readonly Inputs[],
  areTemplates: boolean,
): ByName<VariableModel> {
  const pins = names.flatMap((name): [string, VariableModel][] => {
    const isGiven = Object.hasOwn(given, name) || (environments.length === 0 && Object.keys(given).length > 0);
    const fallback = variables.get(name)?.default;
    const values = (isGiven ? [given] : environments).flatMap((inputs): Json[] => {
      if (Object.hasOwn(inputs, name)) return [inputs[name] as Json];
      return fallback === undefined ? [] : [toPlain(fallback)];
    });
    if (areTemplates && !isGiven && values.every(isOff)) return [];
    return values.length > 0 ? [[name, { values: [...new Set(values)] }]] : [];
  });
  return Object.fromEntries(pins);
}
