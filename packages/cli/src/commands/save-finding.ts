import { join, relative, sep } from "node:path";
import type { Finding } from "@tfsim/check/findings/finding.js";
import type { Event } from "@tfsim/events/events.js";
import { logText } from "@tfsim/events/log/encoder.js";
import { logOf } from "@tfsim/events/log/log.js";
import { writePrivateFile } from "@tfsim/events/private-file.js";
import type { LoadOptions } from "@tfsim/sim/scenario/load-options.js";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { runScenario } from "@tfsim/sim/scenario/run-scenario.js";
import { renderPage } from "../page/render-page.js";
import { scenarioPath } from "../report/report.js";
import { regressionTest } from "../tftest/regression/regression-test.js";

/** Writes a finding's scenario, then runs that file for its log, page and test. Gives the finding with paths from `folder`. */
export async function saveFinding(finding: Finding, folder: string, options: LoadOptions): Promise<Finding> {
  const near = (path: string): string => relative(folder, path).replaceAll(sep, "/") || ".";
  const { state, steps, seed, description } = finding.scenario;
  const scenario = {
    ...finding.scenario,
    ...(state !== undefined && { state: near(state) }),
    steps: steps.map((step) => (step.module === undefined ? step : { ...step, module: near(step.module) })),
  };
  const path = scenarioPath(folder, finding);
  writePrivateFile(path, `${JSON.stringify(scenario, null, 2)}\n`);

  const events: Event[] = [];
  const loaded = await loadScenario(path, { ...options, inputs: [] });
  runScenario(loaded, { seed, observer: { next: ({ event }) => void events.push(event) } });
  const header = { profile: options.profile ?? "terraform", quirks: options.quirks ?? [], seed };
  writePrivateFile(join(folder, `${finding.name}.log.jsonl`), logText(header, events));
  writePrivateFile(join(folder, `${finding.name}.html`), renderPage(logOf(header, events), description));
  const test = regressionTest(finding, loaded, options);
  if (test !== undefined) writePrivateFile(join(folder, `${finding.name}.tftest.hcl`), test);
  return { ...finding, scenario };
}
