import { join } from "node:path";
import type { CheckResult } from "@tfsim/check/check.js";
import type { Finding } from "@tfsim/check/findings/finding.js";
import type { Property } from "@tfsim/check/properties/property.js";

/** What the reports of every command that has findings are made of. */
export interface FindingsReport extends Pick<CheckResult, "findings" | "obstacle" | "remarks"> {
  /** The command, such as `tfsim check`. */
  readonly suite: string;
  readonly properties: readonly Pick<Property, "name" | "promise">[];
  /** Whether a property with no finding has held. */
  readonly isConclusive: boolean;
  /** The module's folder, as it was given. */
  readonly directory: string;
  /** Those that the baseline accepts. They are not among `findings`. */
  readonly accepted: readonly Finding[];
  /** The command that shows a finding again. */
  commandFor(finding: Finding): string;
}

/** The result of a check, with what the command knows beside it. */
export interface Report extends CheckResult, FindingsReport {}

export const scenarioPath = (folder: string, { name }: Pick<Finding, "name">): string =>
  join(folder, `${name}.scenario.json`);

/** Whether finding nothing says anything: some lifecycle ran, and it created something. */
export const hasChecked = ({ obstacle, stats, coverage, unfinished }: CheckResult): boolean =>
  !obstacle && !unfinished?.failures && stats.runs > 0 && coverage.created > 0;
