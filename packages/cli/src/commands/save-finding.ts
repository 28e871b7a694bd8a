import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { type Finding, type FindingScenario, hasLifecycle } from "@tfsim/check/findings/finding.js";
import { BUILT_IN } from "@tfsim/check/properties/registry.js";
import { REHEARSED } from "@tfsim/check/rehearse/properties/rehearsed.js";
import { bytesPipedFrom } from "@tfsim/core/files/bytes.js";
import type { Event } from "@tfsim/events/events.js";
import { writing } from "@tfsim/events/file-error.js";
import { logText } from "@tfsim/events/log/encoder.js";
import { logOf } from "@tfsim/events/log/log.js";
import { Secrets } from "@tfsim/events/secrets.js";
import type { LoadOptions } from "@tfsim/sim/scenario/load-options.js";
import { loadScenario, type Scenario } from "@tfsim/sim/scenario/load-scenario.js";
import { runGathering } from "@tfsim/sim/scenario/run-scenario.js";
import { renderPage } from "../page/render-page.js";
import { findingSubject, type PageSubject, rehearsalSubject } from "../page/subject.js";
import type { RehearsalReport } from "../report/rehearsal/account.js";
import { scenarioPath } from "../report/report.js";
import { regressionTest } from "../tftest/regression/regression-test.js";
import { type Output, writeOutput } from "./outputs.js";

const PROPERTIES = [...BUILT_IN, ...REHEARSED];
const SAVED_NAME = /^(.+)-\d+\.(?:scenario\.json|log\.jsonl|html|tftest\.hcl)$/;

/** A regression test opens with the name of its property. */
function savedAt(path: string, property: string): Output {
  const isEarlier = path.endsWith(".hcl") ? (text: string) => text.startsWith(`# ${property} `) : undefined;
  return { path, isPrivate: true, isEarlier };
}

/** Makes the folder, and gives the files in it that saving a finding may replace. */
export function savedFilesIn(folder: string): Output[] {
  let names: string[] = [];
  writing(folder, () => {
    mkdirSync(folder, { recursive: true });
    names = readdirSync(folder);
  });
  return names.flatMap((name) => {
    const property = PROPERTIES.find((each) => each.name === SAVED_NAME.exec(name)?.[1]);
    return property ? savedAt(join(folder, name), property.name) : [];
  });
}

/** A pipe cannot be read again, so the state or plan that came through one is kept beside the scenario. */
function lasting(kind: "state" | "plan", file: string, folder: string): string {
  const bytes = bytesPipedFrom(file);
  if (!bytes) return file;
  const path = join(folder, `${kind}-${createHash("sha256").update(bytes).digest("hex").slice(0, 12)}.json`);
  if (!existsSync(path)) writeOutput({ path, isPrivate: true }, bytes);
  return path;
}

/** Writes a scenario, then runs that file for its log and page. Gives it with paths from `folder`, and as it loads. */
async function saveScenario(
  { name, scenario: given }: Pick<Finding, "name" | "scenario">,
  subject: PageSubject,
  folder: string,
  options: LoadOptions,
): Promise<{ readonly scenario: FindingScenario; readonly loaded: Scenario }> {
  const near = (path: string): string => relative(folder, path).replaceAll(sep, "/") || ".";
  const { state, plan, steps, seed, description } = given;
  const scenario = {
    ...given,
    ...(state !== undefined && { state: near(lasting("state", state, folder)) }),
    ...(plan !== undefined && { plan: near(lasting("plan", plan, folder)) }),
    steps: steps.map((step) => (step.module === undefined ? step : { ...step, module: near(step.module) })),
  };
  const path = scenarioPath(folder, { name });
  const save = (file: string, text: string): void => writeOutput({ path: file, isPrivate: true }, text);
  save(path, `${JSON.stringify(scenario, null, 2)}\n`);

  const events: Event[] = [];
  const secrets = new Secrets();
  const loaded = await loadScenario(path, { ...options, inputs: [] });
  runGathering(loaded, { seed, observer: { next: ({ event }) => void events.push(event) } }, secrets);
  const header = { profile: options.profile ?? given.profile ?? "terraform", quirks: options.quirks ?? [], seed };
  save(join(folder, `${name}.log.jsonl`), logText(header, events));
  save(join(folder, `${name}.html`), renderPage(logOf(header, events), description, subject, secrets));
  return { scenario, loaded };
}

/** Saves a finding's scenario, and a regression test. Gives the finding with paths from `folder`. */
export async function saveFinding(
  finding: Finding,
  folder: string,
  options: LoadOptions,
  directory: string,
): Promise<Finding> {
  if (!hasLifecycle(finding)) return finding;
  const subject = findingSubject(finding, { suite: "tfsim check", directory, properties: PROPERTIES });
  const { scenario, loaded } = await saveScenario(finding, subject, folder, options);
  const test = regressionTest(finding, loaded, options);
  if (test !== undefined) writeOutput(savedAt(join(folder, `${finding.name}.tftest.hcl`), finding.property), test);
  return { ...finding, scenario };
}

/** Saves the change itself, and each error and warning. A note has nothing to look at, and a large change has many. */
export async function saveRehearsal(report: RehearsalReport, folder: string, options: LoadOptions): Promise<void> {
  await saveScenario({ name: "rehearsal", scenario: report.scenario }, rehearsalSubject(report), folder, options);
  for (const finding of report.findings.filter(({ severity }) => severity !== "note")) {
    await saveScenario(finding, findingSubject(finding, report), folder, options);
  }
}
