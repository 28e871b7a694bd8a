import { runScenario } from "@tfsim/sim/scenario/run-scenario.js";

export function simulated(scenario) {
  const recorded = [];
  runScenario(scenario, { observer: { next: (each) => void recorded.push(each) } });
  return recorded;
}

/** The scenario from one of its steps on, in the state and the cloud that simulating those before it leaves. */
export function startingAt(at, scenario) {
  let vars = {};
  const steps = scenario.steps.map(({ step, configuration }) => {
    vars = step.vars ?? vars;
    return { step: { ...step, vars }, configuration };
  });
  const events = simulated({ ...scenario, steps: steps.slice(0, at) }).map(({ event }) => event);
  return { ...scenario, adopted: events.filter(({ type }) => !type.startsWith("step-")), steps: steps.slice(at) };
}
