import { type CheckResult, check } from "@tfsim/check/check.js";
import type { Finding } from "@tfsim/check/findings/finding.js";
import type { Progress } from "@tfsim/check/options.js";
import { BUILT_IN } from "@tfsim/check/properties/registry.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import { jsonReport } from "../report/json.js";
import { markdownReport } from "../report/markdown.js";
import { hasChecked, type Report } from "../report/report.js";
import { obstacleLines, terminalReport } from "../report/terminal.js";
import { STDOUT_COLORS } from "../text/colors.js";
import { printWarnings } from "../text/print-warnings.js";
import type { CheckFlags } from "./check.js";
import { downloadForFolders } from "./downloads.js";
import { ReportFiles } from "./report-files.js";
import { reproducer } from "./reproducer.js";
import { inputFilesOf, loadOptionsFrom } from "./shared-options.js";

const CLEAR_LINE = "\r\x1b[K";
const EXIT = { clean: 0, broken: 1, unusable: 2, interrupted: 130 };

function showProgress({ phase, done, total, causes }: Progress): void {
  const count = Number.isFinite(total) ? `${done} of ${total}` : done;
  process.stderr.write(`${CLEAR_LINE}${phase} ${count}${phase === "searching" ? ` runs, ${causes} found` : ""}`);
}

/** The first Ctrl-C ends the search and keeps what was found; a second ends the process. */
async function interruptibleCheck(directory: string, flags: CheckFlags): Promise<CheckResult> {
  const { from, state, seed, runs, time, workers, shard } = flags;
  const controller = new AbortController();
  const interrupt = (): void => controller.abort();
  const onProgress = process.stderr.isTTY ? showProgress : undefined;
  process.once("SIGINT", interrupt);
  try {
    const search = { from, state, seed, runs, time, workers, shard, signal: controller.signal, onProgress };
    return await check(directory, { ...loadOptionsFrom(flags), ...search });
  } finally {
    process.off("SIGINT", interrupt);
    if (onProgress) process.stderr.write(CLEAR_LINE);
  }
}

async function saved(findings: readonly Finding[], flags: CheckFlags): Promise<readonly Finding[]> {
  if (flags.out === undefined) return findings;
  const { saveFinding } = await import("./save-finding.js");
  const result: Finding[] = [];
  for (const finding of findings) result.push(await saveFinding(finding, flags.out, loadOptionsFrom(flags)));
  return result;
}

/** Gives the exit status. */
export async function checkAction(directory: string, flags: CheckFlags): Promise<number> {
  if (flags.updateBaseline && flags.shard)
    throw new InputError("--update-baseline needs every run, so leave out --shard");
  const files = await ReportFiles.prepared(flags, [...inputFilesOf(flags, directory), flags.state]);

  await downloadForFolders([directory, flags.from], flags);
  const confirm = flags.confirm ? await (await import("./confirm-action.js")).findingConfirmer(flags) : undefined;
  const result = await interruptibleCheck(directory, flags);
  printWarnings(result.warnings);
  // A search that was cut short would drop findings from the baseline.
  const isAccepted = files.accept(result.findings, !result.interrupted && !result.obstacle && !result.unfinished);
  const fresh = result.findings.filter((finding) => !isAccepted(finding));
  const report: Report = {
    ...result,
    directory,
    suite: "tfsim check",
    properties: BUILT_IN,
    isConclusive: hasChecked(result),
    findings: await saved(confirm && !result.interrupted ? await confirm(fresh) : fresh, flags),
    accepted: result.findings.filter(isAccepted),
    commandFor: reproducer(flags),
  };
  process.stdout.write(flags.json ? jsonReport(report) : terminalReport(report, STDOUT_COLORS));
  if (flags.json && result.obstacle) process.stderr.write(`${obstacleLines(result.obstacle).join("\n")}\n`);
  files.write(report, () => markdownReport(report));

  if (report.findings.some(({ severity }) => severity === "error")) return EXIT.broken;
  if (result.interrupted) return EXIT.interrupted;
  return result.obstacle ? EXIT.unusable : EXIT.clean;
}
