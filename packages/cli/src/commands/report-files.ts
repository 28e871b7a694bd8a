import type { Finding } from "@tfsim/check/findings/finding.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import { baselineText, isBaselineText, readBaseline } from "../report/baseline.js";
import { junitReport } from "../report/junit.js";
import type { FindingsReport } from "../report/report.js";
import { sarifReport } from "../report/sarif.js";
import { type Output, outputAt, prepareOutputs, writeOutput } from "./outputs.js";
import type { ReportFlags } from "./report-options.js";

/** The baseline and the reports of one command. */
export class ReportFiles {
  #newBaseline: string | undefined;

  private constructor(
    private readonly flags: ReportFlags,
    private readonly known: ReadonlySet<string> | undefined,
    private readonly baseline: Output | undefined,
  ) {}

  /** Throws an `InputError`, before any work is done, unless all can be read and written with nothing lost. */
  static async prepared(
    flags: ReportFlags,
    inputs: readonly (string | undefined)[],
    others: readonly Output[] = [],
  ): Promise<ReportFiles> {
    const { baseline, updateBaseline, out, junit, sarif, markdown } = flags;
    if (updateBaseline && baseline === undefined) throw new InputError("--update-baseline needs --baseline FILE");
    const known = baseline === undefined || updateBaseline ? undefined : readBaseline(baseline);
    const updated = outputAt(updateBaseline ? baseline : undefined, { isEarlier: isBaselineText });
    const earlier = out === undefined ? [] : (await import("./save-finding.js")).savedFilesIn(out);
    const reports = [junit, sarif, markdown].flatMap((path) => outputAt(path));
    prepareOutputs([...reports, ...updated, ...earlier, ...others], inputs);
    return new ReportFiles(flags, known, updated[0]);
  }

  /** Tells which findings the baseline accepts. Only those that are complete become a new one. */
  accept(findings: readonly Finding[], areComplete: boolean): (finding: Finding) => boolean {
    if (this.baseline && areComplete) {
      this.#newBaseline = baselineText(findings);
      return () => true;
    }
    return ({ fingerprint, alsoFingerprints }) => [fingerprint, ...alsoFingerprints].some((it) => this.known?.has(it));
  }

  write(report: FindingsReport, markdownReport: () => string): void {
    const { junit, sarif, markdown } = this.flags;
    if (junit !== undefined) writeOutput({ path: junit }, junitReport(report));
    if (sarif !== undefined) writeOutput({ path: sarif }, sarifReport(report));
    if (markdown !== undefined) writeOutput({ path: markdown }, markdownReport());
    if (this.baseline && this.#newBaseline !== undefined) writeOutput(this.baseline, this.#newBaseline);
  }
}
