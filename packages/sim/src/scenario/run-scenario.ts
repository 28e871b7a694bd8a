import { InputError } from "@tfsim/core/diagnostics.js";
import type { Recorded } from "@tfsim/events/events.js";
import type { Secrets } from "@tfsim/events/secrets.js";
import { type StepResult, StepSummariser } from "@tfsim/events/step-results.js";
import type { Observer } from "rxjs";
import { Engine } from "../engine/engine.js";
import { type ConfigurationRemark, remarksOf } from "../engine/remark.js";
import { addSecrets } from "../engine/secrets.js";
import type { Scenario } from "./load-scenario.js";

export interface RunOptions {
  /** Decides ids, random values and the order of ready operations. The default is the scenario's own, or else 0. */
  readonly seed?: number | undefined;
  /** Gets every event as it happens, and is completed at the end. */
  readonly observer?: Partial<Observer<Recorded>> | undefined;
}

export interface RunResult {
  /** One entry a step. Taking in the state that a scenario starts from is a step before the others. */
  readonly steps: readonly StepResult[];
  /** What was taken for granted in order to run its modules. Present when there is anything. */
  readonly remarks?: readonly ConfigurationRemark[];
}

/** Simulates a scenario. It goes on after a step that fails. */
export function runScenario(scenario: Scenario, { seed, observer }: RunOptions = {}): RunResult {
  return runGathering(scenario, { seed, observer });
}

/** @internal Also adds all that is sensitive to `secrets`. The events lack what only a dropped plan saw. */
export function runGathering(
  scenario: Scenario,
  { seed = scenario.seed, observer }: RunOptions,
  secrets?: Secrets,
): RunResult {
  const simulation = new Engine({ seed });
  if (observer) simulation.events.subscribe(observer);
  const summariser = new StepSummariser();
  const steps: StepResult[] = [];
  const summarise = (events: readonly Recorded[]): void => {
    for (const { event, world } of events) {
      const result = summariser.add(event, world);
      if (result) steps.push(result);
    }
  };
  if (scenario.adopted) summarise(simulation.adopt(scenario.adopted));
  for (const [at, { configuration, step }] of scenario.steps.entries()) {
    try {
      const outcome = simulation.step(configuration, step);
      summarise(outcome.events);
      if (secrets) addSecrets(outcome, secrets);
    } catch (error) {
      const isAboutStep = error instanceof InputError && error.file === undefined;
      throw (isAboutStep && scenario.locate?.(at, error.reason)) || error;
    }
  }
  observer?.complete?.();
  const remarks = remarksOf(scenario.steps.map(({ configuration }) => configuration));
  return remarks.length > 0 ? { steps, remarks } : { steps };
}
