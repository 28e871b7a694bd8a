import { relative, sep } from "node:path";
import type { Finding } from "@tfsim/check/findings/finding.js";
import { isAt } from "@tfsim/check/findings/spots.js";
import { parseAddress, resourceId } from "@tfsim/core/addresses.js";
import type { Module } from "@tfsim/core/config/module.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { changedOutputsOf } from "@tfsim/events/plan.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import type { Outcome } from "@tfsim/sim/engine/outcome.js";
import type { Values } from "@tfsim/sim/engine/step.js";
import type { Scenario } from "@tfsim/sim/scenario/load-scenario.js";
import type { DraftRun } from "./text.js";

type Assertion = readonly [condition: string, message: string];

/** A run for each step. A refresh or a destroy becomes the plan that it starts with. Nothing if a test cannot say it. */
function runsOf({ steps, adopted }: Scenario, root: Configuration): DraftRun[] | undefined {
  const runs: DraftRun[] = [];
  let vars: Values = {};
  for (const [position, { step, configuration }] of steps.entries()) {
    if (adopted || step.do === "drift" || step.newState || step.faults?.length || step.interruptAfter !== undefined)
      return undefined;
    if (step.caller || configuration.files.revision) return undefined;
    if (step.do === "destroy" && position < steps.length - 1) return undefined;
    vars = step.vars ?? vars;
    const route = relative(root.files.root, configuration.files.root).replaceAll(sep, "/");
    const source = route === "" ? undefined : route.startsWith("../") ? route : `./${route}`;
    const { target, replace, refresh } = step;
    const command = step.do === "apply" ? "apply" : "plan";
    runs.push({ name: `step_${position + 1}_${step.do}`, command, vars, source, target, replace, refresh });
  }
  return runs;
}

function lastOutcome({ steps, seed }: Scenario): Outcome | undefined {
  const simulation = new Engine({ seed });
  return steps.map(({ configuration, step }) => simulation.step(configuration, step)).at(-1);
}

/** The root module's instances that the plan writes. */
function writtenBy({ events }: Outcome, module: Module): string[] {
  return events.flatMap(({ event }) => {
    if (event.type !== "change-planned" || !/^(?:create|update|replace)/.test(event.action)) return [];
    const { module: path, resource } = parseAddress(event.address) ?? {};
    return resource && path?.length === 0 && module.resources.has(resourceId(resource)) ? event.address : [];
  });
}

/** A test cannot ask what a plan does. But a value is equal to itself only if the plan leaves none of it unknown. */
function assertionsFor(finding: Finding, outcome: Outcome, module: Module, previous: string | undefined): Assertion[] {
  const written = writtenBy(outcome, module);
  if (finding.property === "no-needless-replacement") {
    return written
      .filter((address) => finding.spots.some((spot) => isAt(spot, finding) && spot.address === withoutKeys(address)))
      .map((address) => [`${address}.id == ${address}.id`, `The plan creates ${address} again.`]);
  }
  return [
    ...written.map((address): Assertion => [`${address} == ${address}`, `The plan changes ${address}.`]),
    ...changedOutputsOf(outcome.plan).map(
      (name): Assertion => [`output.${name} == run.${previous}.${name}`, `The plan changes output.${name}.`],
    ),
  ];
}

/** The ways in which a test might show the finding, the plainest first. */
export function candidateRuns(finding: Finding, scenario: Scenario, root: Configuration): DraftRun[][] {
  const runs = runsOf(scenario, root);
  const [earlier, last] = [runs?.slice(0, -1), runs?.at(-1)];
  if (!earlier || !last) return [];
  // A test destroys what it made when it ends.
  if (finding.property === "destroy-succeeds") return [earlier, [...earlier, last]];
  const expects = finding.remedy?.tried.declinedBy;
  // A test can expect a failure only of a plan, and of the root module's own blocks.
  if (expects) return expects.startsWith("module.") ? [] : [[...earlier, { ...last, command: "plan", expects }]];
  if (finding.property.endsWith("-succeeds"))
    return [last, { ...last, command: "plan" } as const].map((it) => [...earlier, it]);
  const outcome = ["converges", "no-needless-replacement"].includes(finding.property) && lastOutcome(scenario);
  const asserts = outcome ? assertionsFor(finding, outcome, root.module, earlier.at(-1)?.name) : [];
  return asserts.length === 0 ? [] : [[...earlier, { ...last, command: "plan", asserts }]];
}
