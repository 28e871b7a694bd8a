import { existsSync, readFileSync, statSync } from "node:fs";
import type { CheckResult } from "@tfsim/check/check.js";
import type { Finding } from "@tfsim/check/findings/finding.js";
import { InputError, ifUsable } from "@tfsim/core/diagnostics.js";
import { isOpenStream } from "@tfsim/events/output-file.js";
import { folderModel } from "@tfsim/providers/knowledge/files/folder-model.js";
import { readModel } from "@tfsim/providers/knowledge/files/read-model.js";
import type { FailLevel } from "@tfsim/providers/knowledge/model.js";
import { annotations } from "../report/annotations.js";
import { Baseline, isBaselineText } from "../report/baseline.js";
import { junitReport } from "../report/junit.js";
import type { FindingsReport } from "../report/report.js";
import { sarifReport } from "../report/sarif.js";
import { type Output, outputAt, prepareOutputs, writeOutput } from "./outputs.js";
import type { ReportFlags } from "./report-options.js";
import type { SharedFlags } from "./shared-options.js";

export interface Scope {
  readonly command: "check" | "rehearse";
  /** As it was given. */
  readonly directory: string;
  /** The files that the command has yet to read. */
  readonly inputs: readonly (string | undefined)[];
  readonly otherOutputs?: readonly Output[];
}

type Extent = "cut-short" | "partial" | "whole";

/** How much of what there is to find a check has seen. */
export function extentOf({ interrupted, obstacle, unfinished }: CheckResult): Extent {
  if (interrupted) return "cut-short";
  return obstacle || unfinished ? "partial" : "whole";
}

/** A file of another kind is left for `prepareOutputs` to refuse. */
const holdsBaseline = (path: string): boolean =>
  !isOpenStream(path) && existsSync(path) && statSync(path).isFile() && isBaselineText(readFileSync(path, "utf8"));

/** The baseline and the reports of one command. */
export class ReportFiles {
  #isUpdated = false;

  private constructor(
    private readonly flags: ReportFlags,
    readonly suite: string,
    readonly failOn: FailLevel,
    private readonly baseline: Baseline | undefined,
    private readonly updated: Output | undefined,
    private readonly outputs: readonly Output[],
  ) {}

  /** Throws an `InputError`, before any work is done, unless all can be read and written with nothing lost. */
  static async prepared(flags: ReportFlags & SharedFlags, scope: Scope): Promise<ReportFiles> {
    const { model, updateBaseline, out, junit, sarif, markdown } = flags;
    const { command, directory, inputs, otherOutputs = [] } = scope;
    // A mistake in the settings is told when the module is loaded, so that the reports have it too.
    const settings = ifUsable(() => (model === undefined ? folderModel(directory) : readModel(model))) ?? {};
    const path = flags.baseline ?? settings.baseline;
    if (updateBaseline && path === undefined) {
      throw new InputError('--update-baseline needs --baseline FILE, or "baseline" in tfsim.json');
    }
    const isThere = (file: string): boolean =>
      updateBaseline ? holdsBaseline(file) : flags.baseline !== undefined || existsSync(file);
    const baseline =
      path === undefined
        ? undefined
        : new Baseline(path, isThere(path), directory, command === "check" ? undefined : command);
    const updated = outputAt(updateBaseline ? path : undefined, { isEarlier: isBaselineText, isExtended: true });
    const earlier = out === undefined ? [] : (await import("./save-finding.js")).savedFilesIn(out);
    const reports = [junit, sarif, markdown, flags.annotations].flatMap((file) => outputAt(file));
    prepareOutputs([...reports, ...updated, ...earlier, ...otherOutputs], inputs);
    const failOn = flags.failOn ?? settings.fail_on ?? "error";
    return new ReportFiles(flags, `tfsim ${command}`, failOn, baseline, updated[0], reports);
  }

  /**
   * Parts the findings of one folder into those that the baseline accepts and the rest. An update takes nothing
   * from a search that was cut short, and drops an entry only after one that has seen all there is.
   */
  accept(directory: string, all: readonly Finding[], search: Extent): Pick<FindingsReport, "findings" | "accepted"> {
    if (this.updated && search !== "cut-short") {
      this.#isUpdated = true;
      this.baseline?.record(directory, all, search === "whole");
      return { findings: [], accepted: all };
    }
    const accepted = all.filter((finding) => this.baseline?.accepts(directory, finding));
    return { findings: all.filter((finding) => !accepted.includes(finding)), accepted };
  }

  /** For what other threads have read. */
  refuseToReplace(inputs: readonly string[]): void {
    if (this.outputs.length > 0) prepareOutputs(this.outputs, inputs);
  }

  /** `isAll` says that the reports are of every folder below the one that was given. */
  write(reports: readonly FindingsReport[], markdownReport: () => string, isAll = false): void {
    const { junit, sarif, markdown, annotations: annotated } = this.flags;
    if (junit !== undefined) writeOutput({ path: junit }, junitReport(reports));
    if (sarif !== undefined) writeOutput({ path: sarif }, sarifReport(reports));
    if (markdown !== undefined) writeOutput({ path: markdown }, markdownReport());
    if (annotated !== undefined) writeOutput({ path: annotated }, annotations(reports));
    if (this.baseline && this.updated && this.#isUpdated) writeOutput(this.updated, this.baseline.text(isAll));
  }
}
