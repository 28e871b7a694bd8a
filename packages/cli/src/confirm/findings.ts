import { type Finding, hasLifecycle, type Verdict } from "@tfsim/check/findings/finding.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import type { LoadOptions } from "@tfsim/sim/scenario/load-options.js";
import { loadScenario, type Scenario } from "@tfsim/sim/scenario/load-scenario.js";
import type { Binary } from "./binary/find.js";
import { confirmScenario } from "./confirm.js";

/** The binary picks its order anew each time, so a race may show on another try. */
const TRIES = 5;

async function verdictOn(scenario: Scenario, { path, name }: Binary, signal: AbortSignal): Promise<Verdict> {
  const unconfirmed = (reason: string): Verdict => ({ confirmed: false, binary: name, reason });
  try {
    for (let tries = 0; tries < TRIES; tries++) {
      const { difference, schedules } = await confirmScenario(scenario, { binary: path, signal });
      if (difference) return unconfirmed(`its ${difference.aspect} differ at step ${difference.step}`);
      if (schedules.every((schedule) => schedule === null)) return { confirmed: true, binary: name };
    }
  } catch (error) {
    if (error instanceof InputError) return unconfirmed(error.reason);
    throw error;
  }
  return unconfirmed(`the outcome depends on the order of operations, and it took another in ${TRIES} tries`);
}

/** Marks each finding with whether a real binary gives the results of its scenario. */
export async function confirmFindings(
  findings: readonly Finding[],
  binary: Binary,
  options: LoadOptions,
  signal: AbortSignal,
): Promise<Finding[]> {
  const marked: Finding[] = [];
  for (const finding of findings) {
    if (!hasLifecycle(finding)) {
      marked.push(finding);
      continue;
    }
    // A finding's steps already hold what the flags gave.
    const scenario = await loadScenario(finding.scenario, { ...options, inputs: [] });
    marked.push({ ...finding, confirmation: await verdictOn(scenario, binary, signal) });
  }
  return marked;
}
