import type { Condition } from "@tfsim/core/config/module.js";
import { sourceOf } from "@tfsim/core/config/provider-names.js";
import { flowOf } from "@tfsim/core/flow/flow.js";
import { readsIn, variablesIn } from "@tfsim/core/flow/trace.js";
import { fromPlain, toPlain } from "@tfsim/core/values/json.js";
import type { RootInputs } from "@tfsim/providers/answers/candidates.js";
import type { Configuration } from "../configuration.js";
import type { Values } from "../step.js";
import type { StepRun } from "../step-run.js";

/** An answer may be needed before the variables that must be found in it have been evaluated. */
export function rootInputs({ module, inputs }: Configuration, vars: Values): RootInputs {
  return (name) => {
    const variable = module.variables.get(name);
    if (!variable || variable.sensitive || variable.ephemeral) return undefined;
    const value = Object.hasOwn(vars, name) ? fromPlain(vars[name]) : (inputs.get(name)?.value ?? variable.default);
    return value === undefined ? value : toPlain(value);
  };
}

/**
 * Whether a false condition only shows that an invented answer is not the real one. Where it also reads an input, it
 * may be there to refuse that, unless it is a data source's own.
 */
export function isAboutInvention(run: StepRun, address: string, { condition }: Condition): boolean {
  if (run.overrides) return false;
  const { module, providers, answers } = run.configuration;
  const flow = flowOf(module);
  const origins = flow.tracesAt(flow.sites.siteOf(address)).get(condition)?.origins ?? [];
  const own = flow.sites.declarationOf(address);
  const hasInputs = variablesIn(origins).length > 0;
  return readsIn(origins).some(({ declaration, attribute }) => {
    const { site, resource } = declaration;
    if (declaration.site.guessed) return attribute !== undefined && !hasInputs;
    if (resource.mode !== "data" || attribute === undefined || (hasInputs && declaration !== own)) return false;
    if (answers.isGiven(declaration.address, attribute) || flow.writes(declaration, attribute)) return false;
    return providers(sourceOf(site.module, resource.provider)).data(resource.type)?.guesses.value(attribute);
  });
}
