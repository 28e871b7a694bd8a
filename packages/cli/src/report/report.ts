import { join } from "node:path";
import type { CheckResult } from "@tfsim/check/check.js";
import type { Finding } from "@tfsim/check/findings/finding.js";

/** The result of a check, with what the command knows beside it. */
export interface Report extends CheckResult {
  /** The module's folder, as it was given. */
  readonly directory: string;
  /** Those that the baseline accepts. They are not among `findings`. */
  readonly accepted: readonly Finding[];
  /** The command that shows a finding again. */
  commandFor(finding: Finding): string;
}

export const scenarioPath = (folder: string, { name }: Finding): string => join(folder, `${name}.scenario.json`);

/** Whether finding nothing says anything: some lifecycle ran, and it created something if there was anything to create. */
export const hasChecked = ({ obstacle, stats, coverage }: CheckResult): boolean =>
  !obstacle && stats.runs > 0 && (coverage.created > 0 || coverage.resources === 0);
