import type { Finding } from "@tfsim/check/findings/finding.js";
import { withTexts } from "@tfsim/check/remedies/draft.js";
import { sourceOf } from "@tfsim/core/config/provider-names.js";
import { positionOf } from "@tfsim/core/diagnostics.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import type { LoadOptions } from "@tfsim/sim/scenario/load-options.js";
import type { Scenario } from "@tfsim/sim/scenario/load-scenario.js";
import { placeOf } from "../../report/finding-text.js";
import { type FileResult, isError, type Remark } from "../results.js";
import { runFile } from "../run-file.js";
import { Suite } from "../suite.js";
import { isIsolated, remoteProvidersOf } from "./isolation.js";
import { realisticDefaults } from "./mocks.js";
import { candidateRuns } from "./runs.js";
import { type DraftRun, draftText, type Mock } from "./text.js";

const FOLDER = "tfsim-regression";
const NAME = "finding.tftest.hcl";

/** The module's files, with `text` as its only test. */
function withTest(files: FileSystem, text: string): FileSystem {
  const path = `${FOLDER}/${NAME}`;
  return {
    ...files,
    read: (wanted) => (wanted === path ? Buffer.from(text) : files.read(wanted)),
    list: (folder) => (folder === FOLDER ? [NAME] : files.list(folder).filter((name) => !name.includes(".tftest."))),
  };
}

function resultOf(text: string, files: FileSystem, options: LoadOptions): FileResult | undefined {
  const suite = new Suite(withTest(files, text), files.root, { ...options, inputs: [], testDirectory: FOLDER });
  const [file] = suite.testFiles;
  return file && suite.diagnostics.length === 0 ? runFile(suite, file) : undefined;
}

/** Whether the test fails at its end, and for the finding's own reason. */
function shows(finding: Finding, runs: readonly DraftRun[], result: FileResult): boolean {
  const errors = [...result.runs, ...result.teardowns].flatMap(({ remarks }) => remarks.filter(isError));
  const isFinding = ({ code, range }: Remark): boolean =>
    runs.at(-1)?.asserts
      ? code === "test-assertion-failed" || code === "unknown-condition-value"
      : code === finding.code && (!range || positionOf(range).line === finding.line);
  return (
    result.runs.slice(0, -1).every(({ status }) => status === "pass") &&
    errors.some(isFinding) &&
    // A `check` block would go on failing the test once the bug is mended.
    !errors.some(
      ({ code }) => code === "check-block-assertion-failed" || code === "check-block-assertion-known-after-apply",
    )
  );
}

/** The best first: mocks with realistic values, then bare ones. */
function candidateMocks(root: Configuration): Mock[][] {
  const remote = remoteProvidersOf(root);
  if (remote.length === 0) return [[]];
  const all = realisticDefaults(root);
  const realistic = remote.map((written) => ({
    written,
    defaults: all.filter(({ source }) => source === sourceOf(root.module, written)),
  }));
  const bare = remote.map((written) => ({ written, defaults: [] }));
  return realistic.some(({ defaults }) => defaults.length > 0) ? [realistic, bare] : [bare];
}

/**
 * A `.tftest.hcl` file that fails for the finding, passes after its remedy, and reaches no cloud. Each candidate is
 * run, so there is nothing for a finding that needs a fault, drift or a cloud's own rules, or that a test cannot see.
 */
export function regressionTest(finding: Finding, scenario: Scenario, options: LoadOptions): string | undefined {
  const root = scenario.steps.at(-1)?.configuration;
  if (!root) return undefined;
  const isSafe = (runs: readonly DraftRun[]): boolean => {
    const applies = runs.some(({ command }) => command === "apply");
    return scenario.steps.every(({ configuration }) => isIsolated(configuration, root, applies));
  };
  const candidates = candidateRuns(finding, scenario, root).filter(isSafe);
  if (candidates.length === 0) return undefined;
  const remedied = finding.remedy && withTexts(root.files, finding.remedy.tried.texts);
  for (const mocked of candidateMocks(root)) {
    for (const runs of candidates) {
      const comments = [`${finding.property} ${placeOf(finding)}: ${finding.summary}`];
      const text = draftText({ comments, mocked, runs });
      const result = resultOf(text, root.files, options);
      if (!result || !shows(finding, runs, result)) continue;
      if (remedied && resultOf(text, remedied, options)?.status !== "pass") continue;
      if (result.runs.at(-1)?.status === "pass") comments.push("It fails when the test destroys what it made.");
      return draftText({ comments, mocked, runs });
    }
  }
  return undefined;
}
