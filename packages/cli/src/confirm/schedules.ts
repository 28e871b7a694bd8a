// The binary picks its own order among ready operations, so a simulation agrees with it if any schedule does.

import type { Recorded } from "@tfsim/events/events.js";
import { changedOutputsOf } from "@tfsim/events/plan.js";
import { subjectOf } from "@tfsim/events/replay/describe.js";
import { type StepResult, StepSummariser } from "@tfsim/events/step-results.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import type { Scenario } from "@tfsim/sim/scenario/load-scenario.js";
import type { Difference, RunComparison } from "./compare.js";
import type { Observation } from "./observation.js";
import type { Rehearsal } from "./rehearsal.js";

const SCHEDULES_A_STEP = 300;
const MOST_SIMULATED_STEPS = 5000;

export interface Match {
  /** The simulation that agreed for longest, up to and with the step that differs. */
  readonly steps: readonly Observation[];
  /** For each of them, the schedule that it took in place of its own, or null. */
  readonly schedules: readonly (number | null)[];
  readonly difference?: Difference;
}

function resultOf(events: readonly Recorded[]): StepResult {
  const summariser = new StepSummariser();
  return events.map(({ event, world }) => summariser.add(event, world)).at(-1) as StepResult;
}

/** The same for two schedules in which the same things happened. */
const happenings = (events: readonly Recorded[]): string =>
  events
    .map(({ event }) => `${event.type} ${subjectOf(event).address}`)
    .sort()
    .join();

const hasChoice = (events: readonly Recorded[]): boolean =>
  events.filter(({ event }) => event.type === "change-planned").length > 1;

export function findSchedules(
  scenario: Scenario,
  { seed, start, identities }: Rehearsal,
  comparison: RunComparison,
): Match {
  let budget = MOST_SIMULATED_STEPS;

  function continuing(simulation: Engine, agreed: Match): Match {
    const at = agreed.steps.length;
    const current = scenario.steps[at];
    if (!current) return agreed;
    const { configuration, step } = current;
    const seen = new Set<string>();
    let best: Match | undefined;
    for (let tries = 0; tries <= SCHEDULES_A_STEP && (budget-- > 0 || !best); tries++) {
      const schedule = tries === 0 ? null : tries - 1;
      const fork = simulation.fork({
        overrides: identities.overridesFor(at, (comparison.real[at] as Observation).state),
      });
      const { events, plan, world } = fork.step(
        configuration,
        schedule === null || step.do === "drift" ? step : { ...step, schedule },
      );
      const steps = [
        ...agreed.steps,
        {
          result: resultOf(events),
          changedOutputs: step.do === "plan" ? changedOutputsOf(plan) : [],
          state: world.state,
        },
      ];
      const tried = { steps, schedules: [...agreed.schedules, schedule] };
      const difference = comparison.lastDifference(steps);
      const happened = happenings(events);
      if (!difference && seen.has(happened)) continue;
      if (!difference) seen.add(happened);
      const match = difference ? { ...tried, difference } : continuing(fork, tried);
      if (!match.difference) return match;
      if (!best || match.steps.length > best.steps.length) best = match;
      if (!hasChoice(events)) break;
    }
    return best as Match;
  }

  return continuing(new Engine({ seed, world: start }), { steps: [], schedules: [] });
}
