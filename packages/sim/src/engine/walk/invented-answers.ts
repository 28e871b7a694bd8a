import type { Condition } from "@tfsim/core/config/module.js";
import { sourceOf } from "@tfsim/core/config/provider-names.js";
import { flowOf } from "@tfsim/core/flow/flow.js";
import { callsIn, type Origin, type Read, readsIn, variablesIn } from "@tfsim/core/flow/trace.js";
import type { Usage } from "@tfsim/core/flow/usage.js";
import { walk } from "@tfsim/core/syntax/walk.js";
import { fromPlain, toPlain } from "@tfsim/core/values/json.js";
import type { RootInputs } from "@tfsim/providers/answers/candidates.js";
import type { Configuration } from "../configuration.js";
import { nameOfExpression } from "../guessed-values.js";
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

function isInvented({ providers, answers, module }: Configuration, { declaration, attribute }: Read): boolean {
  const { site, resource, address } = declaration;
  if (attribute === undefined || site.guessed) return attribute !== undefined;
  if (resource.mode !== "data" || answers.isGiven(address, attribute)) return false;
  const type = providers(sourceOf(site.module, resource.provider)).data(resource.type);
  return !flowOf(module).writes(declaration, attribute) && type?.guesses.value(attribute) === true;
}

/** Whether a value comes by way of a stand-in or of a lookup's invented answer. */
export const mayBeMadeUp = (configuration: Configuration, origins: Iterable<Origin>): boolean =>
  readsIn(origins).some((read) => read.declaration.site.guessed || isInvented(configuration, read));

/** The attribute of a block that a usage is a part of. */
function readOf({ parent, step }: Usage): Read | undefined {
  return parent && (parent.instanceOf ? { declaration: parent.instanceOf, attribute: step } : readOf(parent));
}

/**
 * Whether a false condition may only show that an invented answer, or a guessed function, is not the real one. One that reads an input may be
 * there to refuse it, so it must handle the answer itself, and not just something that came by way of it.
 */
export function isAboutInvention(
  run: Pick<StepRun, "configuration"> & Partial<StepRun>,
  address: string,
  { condition }: Condition,
): boolean {
  if (run.overrides) return false;
  const flow = flowOf(run.configuration.module);
  const traces = flow.tracesAt(flow.sites.siteOf(address));
  const origins = traces.get(condition)?.origins ?? [];
  if (callsIn(origins).some((call) => run.configuration.functions(call)?.isGuess)) return true;
  const isPassedOver = run.configuration.rules.guessed?.includes(nameOfExpression(condition.range));
  if (isPassedOver && mayBeMadeUp(run.configuration, origins)) return true;
  const reads = variablesIn(origins).length > 0 ? [] : readsIn(origins);
  walk(condition, (part) => {
    const usages = traces.get(part)?.usages ?? [];
    // A stand-in's output may just hand back an input.
    reads.push(
      ...usages.flatMap((usage) => readOf(usage) ?? []).filter(({ declaration }) => !declaration.site.guessed),
    );
  });
  return reads.some((read) => isInvented(run.configuration, read));
}
