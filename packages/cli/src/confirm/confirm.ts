import type { StepResult } from "@tfsim/events/step-results.js";
import type { Scenario } from "@tfsim/sim/scenario/load-scenario.js";
import { type Difference, RunComparison } from "./compare.js";
import type { Observation } from "./observation.js";
import { type BinaryOptions, runOnBinary } from "./real-run.js";
import { rehearse } from "./rehearsal.js";
import { findSchedules } from "./schedules.js";
import { refuseInterruptions, refuseStandIns, textsOf } from "./serve/needs.js";

export interface ConfirmOptions extends BinaryOptions {
  /** The default is the scenario's own, or else 0. */
  readonly seed?: number | undefined;
}

export interface Confirmation {
  readonly agrees: boolean;
  /** The first difference that no schedule explains. */
  readonly difference?: Difference;
  /** For each simulated step, the schedule that it needed in place of its own to agree, or null. */
  readonly schedules: readonly (number | null)[];
  /** These end with the step that differs. */
  readonly simulated: readonly StepResult[];
  readonly real: readonly StepResult[];
}

const resultsOf = (steps: readonly Observation[]): StepResult[] => steps.map(({ result }) => result);

/** Runs a scenario in the simulator and on a real binary, and compares. What cannot be run throws an `InputError`. */
export async function confirmScenario(scenario: Scenario, { seed, ...options }: ConfirmOptions): Promise<Confirmation> {
  refuseInterruptions(scenario);
  refuseStandIns(scenario);
  const rehearsal = rehearse(scenario, seed);
  const real = await runOnBinary(scenario, rehearsal, options);
  const { steps, schedules, difference } = findSchedules(
    scenario,
    rehearsal,
    new RunComparison(real, textsOf(scenario)),
  );
  return {
    agrees: !difference,
    ...(difference && { difference }),
    schedules,
    simulated: resultsOf(steps),
    real: resultsOf(real),
  };
}
