import { InputError } from "@tfsim/core/diagnostics.js";
import type { Scope } from "@tfsim/core/eval/scope.js";
import type { Configuration } from "../engine/configuration.js";
import { Simulation } from "../engine/simulation.js";

/** The root module as a first plan leaves it. Throws an `InputError` if that plan fails. */
export function firstPlanScope(configuration: Configuration): Scope {
  const { scope, failures } = new Simulation().step(configuration, { do: "plan" });
  if (failures[0]) throw InputError.from(failures[0].diagnostic);
  return scope as Scope;
}
