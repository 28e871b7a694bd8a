import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { CheckResult } from "@tfsim/check/check.js";
import type { Finding } from "@tfsim/check/findings/finding.js";
import { gravityOf } from "@tfsim/check/lifecycle/breach.js";
import type { Property } from "@tfsim/check/properties/property.js";
import { Relocation } from "@tfsim/check/repository/paths.js";
import { realPath, repositoryOf } from "@tfsim/core/files/disk.js";
import type { FailLevel } from "@tfsim/providers/knowledge/model.js";

/** What the reports of every command that has findings are made of. */
export interface FindingsReport
  extends Pick<CheckResult, "findings" | "obstacle" | "remarks" | "ignores" | "switchedOff"> {
  /** The command, such as `tfsim check`. */
  readonly suite: string;
  readonly properties: readonly Pick<Property, "name" | "promise">[];
  /** Whether a property with no finding has held. */
  readonly isConclusive: boolean;
  /** The folder that was given, from which all paths are. */
  readonly directory: string;
  /** Among many, the module's own. */
  readonly folder?: string;
  readonly failOn: FailLevel;
  /** The obstacle was there before the change, so it fails nothing. */
  readonly isObstacleOld?: boolean;
  /** Those that the baseline accepts. They are not among `findings`. */
  readonly accepted: readonly Finding[];
  /** The command that shows a finding again. */
  commandFor(finding: Finding): string;
}

/** The result of a check, with what the command knows beside it. */
export interface Report extends CheckResult, FindingsReport {
  /** With `--fix`: those that were mended before this result. */
  readonly fixed?: readonly Finding[];
}

export const scenarioPath = (folder: string, { name }: Pick<Finding, "name">): string =>
  join(folder, `${name}.scenario.json`);

/** Whether finding nothing says anything: some lifecycle ran, and it created something. */
export const hasChecked = ({ obstacle, stats, coverage, unfinished }: CheckResult): boolean =>
  !obstacle && !unfinished?.failures && stats.runs > 0 && coverage.created > 0;

export const failsOn = (level: FailLevel, finding: Finding): boolean =>
  level !== "never" && gravityOf(finding) <= gravityOf({ severity: level });

/** A service knows a file by its path from the top of the repository. Where there is none, it is from the working directory. */
export function repositoryPaths({ directory }: FindingsReport): (file: string) => string {
  const top = repositoryOf(realPath(resolve(directory)));
  return new Relocation(directory, existsSync(join(top, ".git")) ? top : realPath(resolve("."))).pathOf;
}
