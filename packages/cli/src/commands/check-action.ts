import { type CheckResult, check } from "@tfsim/check/check.js";
import type { Finding } from "@tfsim/check/findings/finding.js";
import type { CheckOptions, Progress } from "@tfsim/check/options.js";
import { triedAmong } from "@tfsim/check/properties/property.js";
import { BUILT_IN } from "@tfsim/check/properties/registry.js";
import { withOwnUpstreams } from "@tfsim/check/repository/upstream/alone.js";
import { withAnswers } from "@tfsim/check/repository/upstream/reading.js";
import { jsonReport } from "../report/json.js";
import { markdownReport } from "../report/markdown.js";
import { obstacleLines, terminalReport } from "../report/terminal.js";
import { STDOUT_COLORS } from "../text/colors.js";
import { printWarnings } from "../text/print-warnings.js";
import type { CheckFlags } from "./check.js";
import { CLEAR_LINE, exitStatusOf, interruptibly, preparedFor, reportingFailure, reportOf, saved } from "./checking.js";
import { downloadForFolders } from "./downloads.js";
import { fixed } from "./fix.js";
import { extentOf } from "./report-files.js";
import { reproducer } from "./reproducer.js";
import { loadOptionsFrom } from "./shared-options.js";

function showProgress({ phase, done, total, causes }: Progress): void {
  const count = Number.isFinite(total) ? `${done} of ${total}` : done;
  process.stderr.write(`${CLEAR_LINE}${phase} ${count}${phase === "searching" ? ` runs, ${causes} found` : ""}`);
}

async function searched(
  directory: string,
  flags: CheckFlags,
  shouldFix?: CheckOptions["shouldFix"],
): Promise<CheckResult> {
  const { from, state, seed, runs, time, workers, shard } = flags;
  await downloadForFolders([directory, from], flags);
  const options = withOwnUpstreams(directory, {
    ...loadOptionsFrom(flags),
    from,
    state,
    seed,
    runs,
    time,
    workers,
    shard,
  });
  const onProgress = process.stderr.isTTY ? showProgress : undefined;
  return withAnswers(
    await interruptibly((signal) => check(directory, { ...options, signal, onProgress, shouldFix })),
    options,
  );
}

/** Gives the exit status. */
export async function checkAction(directory: string, flags: CheckFlags): Promise<number> {
  const { files, confirm } = await preparedFor(directory, flags);
  const isFresh = (finding: Finding): boolean => files.accept(directory, [finding], "cut-short").findings.length > 0;
  const search = flags.fix ? fixed(directory, () => searched(directory, flags, isFresh)) : searched(directory, flags);
  const result = await search.catch(reportingFailure(directory, files));
  printWarnings(result.warnings);
  const { findings: fresh, accepted } = files.accept(directory, result.findings, extentOf(result));
  const findings = await saved(confirm && !result.interrupted ? await confirm(fresh) : fresh, directory, flags);
  const properties = triedAmong(BUILT_IN, flags.from !== undefined);
  const report = {
    ...reportOf(result, directory, files),
    properties,
    findings,
    accepted,
    commandFor: reproducer(flags),
  };
  process.stdout.write(flags.json ? jsonReport(report) : terminalReport(report, STDOUT_COLORS));
  if (flags.json && result.obstacle) process.stderr.write(`${obstacleLines(result.obstacle).join("\n")}\n`);
  files.write([report], () => markdownReport(report));
  return exitStatusOf([report], result.interrupted);
}
