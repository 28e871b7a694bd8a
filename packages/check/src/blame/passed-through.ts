import { NOTHING, readsIn, variablesIn } from "@tfsim/core/flow/trace.js";
import type { Failure } from "@tfsim/sim/engine/outcome.js";
import { type Inputs, isOff, sameData } from "../inputs/data.js";
import { refusedArguments } from "../lifecycle/evidence.js";
import type { ModuleVersion } from "../lifecycle/version.js";

/**
 * An input goes straight to a provider, which finds it missing or malformed and says so itself. That is as good as a
 * `validation`. It is frequent and needs no experiment, so the search goes on as if the module had declined.
 */
export function isPassedThrough(failure: Failure, version: ModuleVersion, inputs: Inputs): boolean {
  const { flow, space } = version;
  const {
    address,
    refusal,
    diagnostic: { code, range },
  } = failure;
  if (code === "insufficient-blocks" || code === "too-many-blocks") {
    const declaration = flow.sites.declarationOf(address);
    return flow.arguments.some((it) => it.declaration === declaration && variablesIn(it.trace.origins).length > 0);
  }
  const isUnset = (name: string): boolean => isOff(space.valueOf(inputs, name)) && space.partOf(name).type !== "bool";
  // A default that the provider refuses is the module's, and the user is told of a value of their own.
  const isCallers = (name: string): boolean =>
    isUnset(name) || (Object.hasOwn(inputs, name) && !sameData(inputs[name], version.starts.given[name]));
  if (refusal?.kind === "invalid") {
    const refused = refusal.paths.length > 0 ? refusedArguments(failure, version) : [];
    return refused.some(({ is, holds }) => [...is, ...holds].some(({ owner }) => isCallers(owner as string)));
  }
  if (code !== "missing-required-argument" || !range) return false;
  const site = flow.sites.siteOf(address);
  const { origins, is } = flow.enclosing(site, { ...range, start: range.end - 1 }).at(-1)?.trace ?? NOTHING;
  if (readsIn(origins).length === 0) return variablesIn(origins).length > 0;
  return is.length > 0 && variablesIn(origins).some(isUnset);
}
