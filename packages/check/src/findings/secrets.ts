import { fromPlain, type Json } from "@tfsim/core/values/json.js";
import { deepMarks, mark } from "@tfsim/core/values/marks.js";
import { SENSITIVE } from "@tfsim/core/values/value.js";
import { Secrets } from "@tfsim/events/secrets.js";
import { addSecrets } from "@tfsim/sim/engine/secrets.js";
import { type Inputs, stringsIn } from "../inputs/data.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import type { FindingScenario } from "./finding.js";

export function isSecret({ space }: ModuleVersion, name: string): boolean {
  const variable = space.variables.get(name);
  return variable !== undefined && (variable.sensitive || variable.ephemeral);
}

function secretInputs({ version, inputs }: Pick<PlayedStep, "version" | "inputs">): (Json | undefined)[] {
  const names = [...version.space.variables.keys()].filter((name) => isSecret(version, name));
  return names.map((name) => version.space.valueOf(inputs, name));
}

function addInputs(step: Pick<PlayedStep, "version" | "inputs">, secrets: Secrets): void {
  for (const input of secretInputs(step)) secrets.addValue(mark(fromPlain(input), SENSITIVE));
}

/** Those of a whole lifecycle, with the inputs that a step failed before it could read. */
export function secretsIn(history: readonly PlayedStep[]): Secrets {
  const secrets = new Secrets();
  for (const played of history) {
    addSecrets(played.outcome, secrets);
    addInputs(played, secrets);
  }
  return secrets;
}

/** Those that are known with no lifecycle: the defaults and the given values of sensitive variables. */
export function writtenSecrets(version: ModuleVersion, given: Inputs): Secrets {
  const secrets = new Secrets();
  for (const inputs of [{}, given]) addInputs({ version, inputs }, secrets);
  return secrets;
}

/** A variable that holds a secret is left out, so that the scenario still runs where it is given again. */
export function withoutSecrets(
  scenario: FindingScenario,
  history: readonly PlayedStep[],
  secrets: Secrets,
): FindingScenario {
  const isShown = ([name, value]: [string, unknown]): boolean =>
    !history.some(({ version }) => isSecret(version, name)) && deepMarks(secrets.hide(fromPlain(value))) === 0;
  const steps = scenario.steps.map((step) =>
    step.vars ? { ...step, vars: Object.fromEntries(Object.entries(step.vars).filter(isShown)) } : step,
  );
  return secrets.concealAll({ ...scenario, steps }, ["do", "on", "leaves", "module", "state", "plan"]);
}

/** A line of source as a fingerprint takes it. Stored baselines hold the result, so this must never change. */
export function fingerprintedLine(line: string, history: readonly PlayedStep[]): string {
  const texts = history.flatMap(secretInputs).flatMap((input) => stringsIn(input));
  const longestFirst = [...new Set(texts)].filter(({ length }) => length >= 4).sort((a, b) => b.length - a.length);
  return longestFirst.reduce((result, text) => result.replaceAll(text, "(sensitive value)"), line);
}
