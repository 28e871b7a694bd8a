// The report of many folders: their findings, then a table with a row for each.
import type { FolderResult } from "@tfsim/check/repository/gather.js";
import { HOW_TO_GET_MODULES } from "@tfsim/core/config/remote/missing.js";
import { printable } from "@tfsim/core/printable.js";
import { isAboutConcession, isAboutMissingModule } from "@tfsim/sim/engine/remark.js";
import { type Colors, NO_COLORS } from "../text/colors.js";
import { codeBlock, codeSpan, folded, prose } from "../text/markdown.js";
import { counted, listed } from "../text/wording.js";
import { byCause } from "./causes.js";
import { ignoreLines, usedAmong } from "./ignores.js";
import { plainReport } from "./json.js";
import { findingSections, markdownDocument } from "./markdown.js";
import { hasChecked, type Report } from "./report.js";
import { findingParagraphs, obstacleLines, severityCounts } from "./terminal.js";

export type FolderReport = Omit<FolderResult, "directory"> & Report & { readonly folder: string };

export interface RepositoryReport {
  readonly folders: readonly FolderReport[];
  /** How many there are, be they checked or not. */
  readonly subjects: number;
  /** The commit that was compared with. */
  readonly base: string | undefined;
  readonly interrupted: boolean;
}

const MOST_ROWS_IN_MARKDOWN = 150;

/** A note holds for almost any module, so among many it is left to JSON, unless it fails the run. */
const shown = (folder: FolderReport): FolderReport =>
  folder.failOn === "note"
    ? folder
    : { ...folder, findings: folder.findings.filter(({ severity }) => severity !== "note") };

const causesIn = (folder: FolderReport) => byCause(shown(folder).findings).map(({ finding }) => finding);

const acceptedIn = ({ accepted, ignores }: FolderReport): number =>
  new Set(accepted.filter(({ severity }) => severity !== "note").map(({ fingerprint }) => fingerprint)).size +
  usedAmong(ignores).length;

function outcomeOf(folder: FolderReport, { folders, base }: RepositoryReport): string {
  const { obstacle, isObstacleOld, change } = folder;
  const others = folders.filter((other) =>
    causesIn(other).some((it) => other !== folder && it.reachedFrom?.includes(folder.folder)),
  );
  const found = [
    ...severityCounts(causesIn(folder)),
    ...(others.length > 0 ? [`see ${listed(others.map((it) => it.folder))}`] : []),
  ];
  const stopped =
    obstacle &&
    `not checked${obstacle.environment ? ` in ${obstacle.environment}` : ""}${isObstacleOld ? ", as before" : ""}`;
  const quiet = folder.unfinished
    ? "out of time"
    : base
      ? "nothing new"
      : hasChecked(folder)
        ? "ok"
        : "nothing was created";
  const accepted = acceptedIn(folder) > 0 && `${acceptedIn(folder)} accepted`;
  const tried = change && (change === "rehearsed" ? "change rehearsed" : "upgrade tried");
  return [...found, stopped ?? (found.length === 0 && quiet), accepted, tried].filter(Boolean).join(", ");
}

function rowsOf(report: RepositoryReport): string[][] {
  return report.folders.map((folder) => {
    const names = (folder.environments ?? []).map(({ name }) => name).filter(Boolean);
    const { created, resources } = folder.coverage;
    const kind = names.length > 0 ? `${folder.kind} (${listed(names)})` : folder.kind;
    return [folder.folder, kind, `${created} of ${resources}`, outcomeOf(folder, report)].map(printable);
  });
}

const HEADINGS = ["Folder", "Kind", "Created", "Result"];

function verdictOf({ folders, subjects, base, interrupted }: RepositoryReport, colors: Colors): string {
  const since = base ? ` since ${base.slice(0, 7)}` : "";
  if (folders.length === 0) {
    return interrupted
      ? "Nothing was checked before the interruption."
      : `${colors.green("✓")} No change${since} affects a module or a stack.`;
  }
  const counts = severityCounts(folders.flatMap(causesIn));
  const stopped = folders.filter(({ obstacle }) => obstacle).length;
  const isClean =
    (base !== undefined || folders.some(hasChecked)) &&
    folders.every(({ obstacle, isObstacleOld, unfinished }) => (!obstacle || isObstacleOld) && !unfinished?.failures);
  const nothing = base ? "Nothing new" : "No bugs found";
  const found = counts.length > 0 ? counts.join(", ") : isClean ? colors.green(`✓ ${nothing}`) : nothing;
  const where = `${folders.length < subjects ? `${folders.length} of ` : ""}${counted(subjects, "folder")}`;
  const runs = folders.reduce((sum, { stats }) => sum + stats.runs, 0);
  const cached = folders.filter((folder) => folder.cached).length;
  const effort = [counted(runs, "run"), ...(cached > 0 ? [`${counted(cached, "folder")} from the cache`] : [])];
  const rest = stopped > 0 ? ` ${counted(stopped, "folder")} could not be checked.` : "";
  return `${found}${since} in ${where} (${effort.join(", ")})${interrupted ? ", before the interruption" : ""}.${rest}`;
}

function noteLines({ folders }: RepositoryReport): string[] {
  const lacking = folders.filter(({ remarks }) => remarks?.some(isAboutMissingModule)).map(({ folder }) => folder);
  const missing = [
    `Note: remote modules are not installed, and so not checked, in ${listed(lacking)}.`,
    HOW_TO_GET_MODULES,
  ];
  const conceding = folders.filter(({ remarks }) => remarks?.some(isAboutConcession)).map(({ folder }) => folder);
  const conceded = `Note: an obstacle was passed over in ${listed(conceding)}. A check of one folder says which.`;
  return [
    ...new Set(folders.flatMap(({ ignores }) => ignoreLines(ignores))),
    ...(conceding.length > 0 ? [conceded] : []),
    ...(lacking.length > 0 ? missing : []),
  ];
}

const troubleIn = ({ obstacle, isObstacleOld }: FolderReport): string[][] =>
  obstacle && !isObstacleOld ? [obstacleLines(obstacle)] : [];

export function repositoryText(report: RepositoryReport, colors: Colors): string {
  const sections = report.folders.flatMap((folder) => {
    const paragraphs = [...findingParagraphs(shown(folder), colors), ...troubleIn(folder)];
    return paragraphs.length > 0 ? [[colors.bold(printable(`── ${folder.folder}`))], ...paragraphs] : [];
  });
  const rows = report.folders.length > 0 ? [HEADINGS, ...rowsOf(report)] : [];
  const widths = HEADINGS.map((_, at) => Math.max(...rows.map((row) => row[at]?.length ?? 0)));
  const table = rows.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join("  ")
      .trimEnd(),
  );
  const all = [...sections, noteLines(report), table, [colors.bold(verdictOf(report, colors))]];
  return `${all.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}

export function repositoryMarkdown(report: RepositoryReport): string {
  const rowOf = (cells: readonly string[]): string => `| ${cells.map((it) => it.replaceAll("|", "\\|")).join(" | ")} |`;
  const rows = rowsOf(report).map(([folder = "", ...rest]) => rowOf([codeSpan(folder), ...rest.map(prose)]));
  const table = [rowOf(HEADINGS), rowOf(HEADINGS.map(() => "---")), ...rows.slice(0, MOST_ROWS_IN_MARKDOWN)].join("\n");
  const title = `${rows.length > MOST_ROWS_IN_MARKDOWN ? "The first " : ""}${counted(Math.min(rows.length, MOST_ROWS_IN_MARKDOWN), "folder")}`;
  // Errors must find room before any warning does.
  const withOnly = (isError: boolean): string[] =>
    report.folders.flatMap((it) =>
      findingSections({ ...it, findings: it.findings.filter(({ severity }) => (severity === "error") === isError) }),
    );
  const stopped = report.folders.flatMap((folder) =>
    troubleIn(folder).map((lines) => `### ${codeSpan(folder.folder)} could not be checked\n\n${codeBlock(lines)}`),
  );
  return markdownDocument(
    [`## ${prose(verdictOf(report, NO_COLORS))}`],
    [...withOnly(true), ...stopped, ...withOnly(false)],
    [...(rows.length > 0 ? [folded(title, table)] : []), ...noteLines(report).map(prose)],
  );
}

export function repositoryJson({ folders, base, interrupted }: RepositoryReport): string {
  const modules = folders.map((report) => {
    const { folder: directory, kind, environments, change, inherited, isObstacleOld, obstacle, cached } = report;
    const own = {
      ...plainReport(report),
      obstacle: obstacle && { ...obstacle, inherited: isObstacleOld || undefined },
    };
    return { directory, kind, environments, ...own, change, inherited, cached };
  });
  return `${JSON.stringify({ modules, base, interrupted: interrupted || undefined })}\n`;
}
