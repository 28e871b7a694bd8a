import { undeclaredVariable } from "@tfsim/core/config/inputs.js";
import type { Diagnostic } from "@tfsim/core/diagnostics.js";
import type { StepError, World } from "@tfsim/events/world.js";
import type { Step } from "./step.js";
import { type StepRun, stepError } from "./step-run.js";
import { strayAddresses } from "./stray-addresses.js";

function undeclaredValues({ configuration: { module, loads, warnings }, vars }: StepRun): Diagnostic[] {
  const names = loads ? Object.keys(vars).filter((name) => !module.variables.has(name)) : [];
  return [...warnings, ...names.map((name) => undeclaredVariable(module, name))];
}

/** What Terraform would warn of in a step that is over, and what the step asked for in vain. */
export function warningsOf(step: Step, run: StepRun, before: World, completed: boolean): StepError[] {
  const asked = [
    ...(step.do === "drift" ? [] : undeclaredValues(run)),
    ...strayAddresses(step, run, before, completed),
  ];
  const secrets = run.warnings.length > 0 ? run.secrets() : undefined;
  return [
    ...asked.map((diagnostic) => stepError({ origin: "core", diagnostic })),
    ...run.warnings.map((warning) => stepError(warning, secrets)),
  ];
}
