import { cached } from "@tfsim/core/cached.js";
import type { Configuration } from "../../engine/configuration.js";
import type { Scenario, ScenarioStep } from "../load-scenario.js";
import { type PlannedStart, plannedStart } from "./planned-start.js";
import { readPlan, readState } from "./read-real.js";
import { RealStart } from "./real-start.js";

type Started = Pick<Scenario, "adopted" | "steps">;

const versionsIn = (steps: readonly ScenarioStep[]): Configuration[] => [
  ...new Set(steps.map(({ configuration }) => configuration)),
];

function startedFrom(start: Pick<PlannedStart, "adopted" | "inform">, steps: readonly ScenarioStep[]): Started {
  const informed = cached((configuration: Configuration) => start.inform(configuration));
  return {
    adopted: start.adopted,
    steps: steps.map(({ step, configuration }) => ({ step, configuration: informed(configuration) })),
  };
}

export function fromState(file: string, steps: readonly ScenarioStep[]): Started {
  const [first, ...others] = versionsIn(steps);
  return first ? startedFrom(new RealStart(readState(file), [first, ...others]), steps) : { steps };
}

/** The plan is one of the module that the first command runs on. */
export function fromPlan(file: string, steps: readonly ScenarioStep[]): Started {
  const first = steps.find(({ step }) => step.do !== "drift") ?? steps[0];
  if (!first) return { steps };
  const others = versionsIn(steps).filter((version) => version !== first.configuration);
  return startedFrom(plannedStart(readPlan(file), first.configuration, others, first.step.vars), steps);
}
