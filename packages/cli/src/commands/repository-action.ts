import { join } from "node:path";
import { checkSeverities } from "@tfsim/check/accept/settle.js";
import { triedAmong } from "@tfsim/check/properties/property.js";
import { BUILT_IN } from "@tfsim/check/properties/registry.js";
import { REHEARSED } from "@tfsim/check/rehearse/properties/rehearsed.js";
import {
  checkRepository,
  type RepositoryOptions,
  type RepositoryResult,
  subjectsOf,
} from "@tfsim/check/repository/check-repository.js";
import { gather } from "@tfsim/check/repository/gather.js";
import { treeAround } from "@tfsim/check/repository/survey/tree.js";
import { printable } from "@tfsim/core/printable.js";
import { folderModel } from "@tfsim/providers/knowledge/files/folder-model.js";
import { hasChecked } from "../report/report.js";
import { type FolderReport, repositoryJson, repositoryMarkdown, repositoryText } from "../report/repository.js";
import { STDOUT_COLORS } from "../text/colors.js";
import type { CheckFlags } from "./check.js";
import { CLEAR_LINE, exitStatusOf, interruptibly, preparedFor, reportingFailure, saved } from "./checking.js";
import { downloadForFolders } from "./downloads.js";
import { extentOf } from "./report-files.js";
import { reproducer } from "./reproducer.js";
import { loadOptionsFrom } from "./shared-options.js";

/** A log gets a line for each job, since a CI service may stop a step that is silent for long. */
const showProgress: RepositoryOptions["onJob"] = ({ directory, deployment: { name } }, done, total) => {
  const line = printable(`[${done}/${total}] ${directory}${name && ` (${name})`}`);
  const { isTTY, columns } = process.stderr;
  process.stderr.write(isTTY ? CLEAR_LINE + line.slice(0, columns - 1) : `${line}\n`);
};

async function downloadAll(directory: string, flags: CheckFlags): Promise<void> {
  if (!flags.download) return;
  const tree = treeAround(directory);
  for (const subject of await subjectsOf(tree, loadOptionsFrom(flags))) {
    await downloadForFolders([join(tree.top, subject.directory)], flags);
  }
}

async function searched(directory: string, flags: CheckFlags): Promise<RepositoryResult> {
  const { since, cache, seed, runs, time, workers, shard } = flags;
  if (flags.model === undefined) checkSeverities(folderModel(directory));
  await downloadAll(directory, flags);
  const options = { ...loadOptionsFrom(flags), since, cache, seed, runs, time, workers, shard, onJob: showProgress };
  return interruptibly((signal) => checkRepository(directory, { ...options, signal }));
}

/** `check --recursive` and `--since`. Gives the exit status. */
export async function repositoryAction(directory: string, flags: CheckFlags): Promise<number> {
  const { files, confirm } = await preparedFor(directory, flags);
  const { tree, done, filesRead, ...rest } = await searched(directory, flags).catch(reportingFailure(directory, files));
  files.refuseToReplace(filesRead);

  const judged = done.map((it) => {
    const search = rest.interrupted ? "cut-short" : rest.base ? "partial" : extentOf(it.result);
    const { accepted, ...fresh } = files.accept(join(tree.top, it.job.directory), it.result.findings, search);
    return { ...it, result: { ...it.result, ...fresh }, accepted };
  });
  const properties = rest.base ? [...BUILT_IN, ...REHEARSED] : triedAmong(BUILT_IN, false);
  const folders: FolderReport[] = [];
  for (const result of gather(judged, tree)) {
    const findings = confirm && !rest.interrupted ? await confirm(result.findings) : result.findings;
    folders.push({
      ...result,
      directory,
      folder: result.directory,
      suite: `${files.suite} ${result.directory}`,
      properties: [...new Map(properties.map((it) => [it.name, it])).values()],
      isConclusive: hasChecked(result) && !rest.base,
      failOn: files.failOn,
      findings: await saved(findings, join(directory, result.directory), flags, {
        top: tree.top,
        allowRead: [...(flags.allowRead ?? []), tree.top],
      }),
      commandFor: reproducer(flags),
    });
  }
  const report = { ...rest, folders };
  process.stdout.write(flags.json ? repositoryJson(report) : repositoryText(report, STDOUT_COLORS));
  files.write(folders, () => repositoryMarkdown(report), !rest.base);
  return exitStatusOf(folders, rest.interrupted);
}
