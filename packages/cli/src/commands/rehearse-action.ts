import { triedAmong } from "@tfsim/check/properties/property.js";
import { REHEARSED } from "@tfsim/check/rehearse/properties/rehearsed.js";
import { rehearse } from "@tfsim/check/rehearse/rehearse.js";
import type { Rehearsal } from "@tfsim/check/rehearse/result.js";
import type { RehearsalReport } from "../report/rehearsal/account.js";
import { rehearsalJson, rehearsalMarkdown, rehearsalText } from "../report/rehearsal/formats.js";
import { STDOUT_COLORS } from "../text/colors.js";
import { printWarnings } from "../text/print-warnings.js";
import { exitStatusOf, reportingFailure } from "./checking.js";
import { downloadForFolders } from "./downloads.js";
import { addMovedBlocks, movedFileAt, warnIfUnread } from "./moved-file.js";
import type { RehearseFlags } from "./rehearse.js";
import { ReportFiles } from "./report-files.js";
import { reproducer } from "./reproducer.js";
import { inputFilesOf, loadOptionsFrom } from "./shared-options.js";

async function rehearsed(directory: string, flags: RehearseFlags): Promise<Rehearsal> {
  const { plan, state, from, seed } = flags;
  await downloadForFolders([directory, from], flags);
  return rehearse(directory, { ...loadOptionsFrom(flags), plan, state, from, seed });
}

/** Gives the exit status. */
export async function rehearseAction(directory: string, flags: RehearseFlags): Promise<number> {
  const { plan, state, out, writeMoved } = flags;
  const movedFile = writeMoved === undefined ? [] : [movedFileAt(writeMoved)];
  const inputs = [...inputFilesOf(flags, directory), plan, state];
  const files = await ReportFiles.prepared(flags, { command: "rehearse", directory, inputs, otherOutputs: movedFile });

  const rehearsal = await rehearsed(directory, flags).catch(reportingFailure(directory, files));
  printWarnings(rehearsal.warnings);
  const report: RehearsalReport = {
    ...rehearsal,
    directory,
    suite: files.suite,
    properties: triedAmong(REHEARSED, rehearsal.rollback !== undefined),
    isConclusive: rehearsal.applies,
    failOn: files.failOn,
    ...files.accept(directory, rehearsal.findings, "whole"),
    movedFile: writeMoved,
    commandFor: out === undefined ? () => "" : reproducer(flags),
  };
  // The scenarios run on the module as it was rehearsed, so the moved blocks come after them.
  if (out !== undefined) await (await import("./save-finding.js")).saveRehearsal(report, out, loadOptionsFrom(flags));
  for (const file of movedFile) {
    addMovedBlocks(file, rehearsal.movedBlocks);
    if (rehearsal.movedBlocks.length > 0) warnIfUnread(file, directory);
  }
  process.stdout.write(flags.json ? rehearsalJson(report) : rehearsalText(report, STDOUT_COLORS));
  files.write([report], () => rehearsalMarkdown(report));
  return exitStatusOf([report], false);
}
