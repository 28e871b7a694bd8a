import type { Finding, FindingScenario, Verdict } from "@tfsim/check/findings/finding.js";
import { memoized } from "@tfsim/core/cached.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import { adoptState } from "@tfsim/sim/scenario/adopt-state.js";
import { ConfigurationLoader } from "@tfsim/sim/scenario/load-configuration.js";
import type { LoadOptions } from "@tfsim/sim/scenario/load-options.js";
import type { Scenario } from "@tfsim/sim/scenario/load-scenario.js";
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
  // A finding's steps already hold what the flags gave.
  const loader = new ConfigurationLoader({ ...options, inputs: [] });
  const moduleIn = memoized((folder) => loader.fromDirectory(folder));

  function loaded({ seed, state, steps: written }: FindingScenario): Scenario {
    let folder = ".";
    const steps = written.map((step) => {
      folder = step.module ?? folder;
      return { step, configuration: moduleIn(folder) };
    });
    return {
      seed,
      steps,
      adopted: state === undefined ? undefined : steps[0] && adoptState(steps[0].configuration, state),
    };
  }

  const marked: Finding[] = [];
  for (const finding of findings) {
    marked.push({ ...finding, confirmation: await verdictOn(loaded(finding.scenario), binary, signal) });
  }
  return marked;
}
