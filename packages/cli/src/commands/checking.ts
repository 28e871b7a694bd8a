// What the check of one module, that of a repository and a rehearsal have in common.

import type { CheckResult } from "@tfsim/check/check.js";
import type { Finding } from "@tfsim/check/findings/finding.js";
import { BUILT_IN } from "@tfsim/check/properties/registry.js";
import { unloadable } from "@tfsim/check/repository/unloadable.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import type { LoadOptions } from "@tfsim/sim/scenario/load-options.js";
import { markdownReport } from "../report/markdown.js";
import { type FindingsReport, failsOn, hasChecked, type Report } from "../report/report.js";
import type { CheckFlags } from "./check.js";
import { ReportFiles } from "./report-files.js";
import { inputFilesOf, loadOptionsFrom } from "./shared-options.js";

export const CLEAR_LINE = "\r\x1b[K";
const EXIT = { clean: 0, broken: 1, unusable: 2, interrupted: 130 };

interface Prepared {
  readonly files: ReportFiles;
  readonly confirm: ((findings: readonly Finding[]) => Promise<Finding[]>) | undefined;
}

/** Whatever can be refused is refused here, before a search. */
export async function preparedFor(directory: string, flags: CheckFlags): Promise<Prepared> {
  if (flags.updateBaseline && flags.shard)
    throw new InputError("--update-baseline needs every run, so leave out --shard");
  const inputs = [...inputFilesOf(flags, directory), flags.state];
  return {
    files: await ReportFiles.prepared(flags, { command: "check", directory, inputs }),
    confirm: flags.confirm ? await (await import("./confirm-action.js")).findingConfirmer(flags) : undefined,
  };
}

export function reportOf(result: CheckResult, directory: string, { suite, failOn }: ReportFiles): Report {
  const about = { directory, suite, properties: BUILT_IN, isConclusive: hasChecked(result), failOn };
  return { ...result, ...about, accepted: [], commandFor: () => "" };
}

/** The reports tell of bad input too, since they are all that a CI service shows. */
export function reportingFailure(directory: string, files: ReportFiles): (error: unknown) => never {
  return (error) => {
    const report = error instanceof InputError && reportOf(unloadable(error, directory), directory, files);
    if (report) files.write([report], () => markdownReport(report));
    throw error;
  };
}

/** The first Ctrl-C ends the search and keeps what was found; a second ends the process. */
export async function interruptibly<T>(search: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const interrupt = (): void => controller.abort();
  process.once("SIGINT", interrupt);
  try {
    return await search(controller.signal);
  } finally {
    process.off("SIGINT", interrupt);
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  }
}

export async function saved(
  findings: readonly Finding[],
  directory: string,
  flags: CheckFlags,
  more?: LoadOptions,
): Promise<readonly Finding[]> {
  if (flags.out === undefined) return findings;
  const { saveFinding } = await import("./save-finding.js");
  const result: Finding[] = [];
  const options = { ...loadOptionsFrom(flags), ...more };
  for (const it of findings) result.push(await saveFinding(it, flags.out, options, directory));
  return result;
}

export function exitStatusOf(reports: readonly FindingsReport[], isInterrupted: boolean | undefined): number {
  if (reports.some(({ findings, failOn }) => findings.some((it) => failsOn(failOn, it)))) return EXIT.broken;
  if (isInterrupted) return EXIT.interrupted;
  return reports.some(({ obstacle, isObstacleOld }) => obstacle && !isObstacleOld) ? EXIT.unusable : EXIT.clean;
}
