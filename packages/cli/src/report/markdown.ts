import { NO_COLORS } from "../text/colors.js";
import { codeBlock, folded, prose } from "../text/markdown.js";
import { remarkLines } from "../text/remarks.js";
import { counted } from "../text/wording.js";
import { byCause } from "./causes.js";
import { coverageLines } from "./coverage.js";
import { causeLines, placeOf, STYLES } from "./finding-text.js";
import { ignoreLines } from "./ignores.js";
import { fixedLead, remedyMarkdown } from "./remedy-text.js";
import type { FindingsReport, Report } from "./report.js";
import { obstacleLines, unfinishedLine, verdict } from "./terminal.js";

/** GitHub refuses a comment of more than 65,536 characters. */
const MOST_CHARACTERS = 60_000;

/** A section for each error and warning, in the order of the report. */
export function findingSections(report: FindingsReport): string[] {
  return byCause(report.findings).flatMap((cause) => {
    const { finding } = cause;
    if (finding.severity === "note") return [];
    const [symbol] = STYLES[finding.severity];
    const about = [`${finding.severity} of ${finding.property}`, placeOf(finding)].filter(Boolean).join(" at ");
    const { remedy, ...bare } = finding;
    const shown = remedy ? { ...bare, explanation: { ...bare.explanation, advice: undefined } } : bare;
    const account = causeLines({ ...cause, finding: shown }, report.commandFor(finding), NO_COLORS).slice(2);
    return `### ${symbol} ${prose(finding.summary)}\n\n${prose(about.replace(/^./, (first) => first.toUpperCase()))}\n\n${codeBlock(account.map((line) => line.slice(2)))}${remedy ? `\n\n${remedyMarkdown(remedy)}` : ""}`;
  });
}

/** The sections that fit into a comment beside those before and after them. */
export function markdownDocument(
  before: readonly string[],
  sections: readonly string[],
  after: readonly string[],
): string {
  let room = MOST_CHARACTERS - [...before, ...after].join("\n\n").length;
  const end = sections.findIndex(({ length }) => {
    room -= length + 2;
    return room < 0;
  });
  const rest = `There is no room here for ${counted(sections.length - end, "more finding")}. The other reports have all.`;
  return `${[...before, ...(end < 0 ? sections : [...sections.slice(0, end), rest]), ...after].join("\n\n")}\n`;
}

export function markdownReport(report: Report): string {
  const notes = report.findings.flatMap((finding) =>
    finding.severity === "note" ? `- ${prose(`${placeOf(finding)} ${finding.summary}.`.trim())}` : [],
  );
  return markdownDocument(
    [
      `## ${prose(verdict(report, NO_COLORS))}`,
      ...(report.obstacle ? [codeBlock(obstacleLines(report.obstacle))] : []),
      ...(report.unfinished ? [prose(unfinishedLine(report.unfinished))] : []),
    ],
    [
      ...findingSections(report),
      ...(report.fixed ?? []).flatMap((it) => (it.remedy ? remedyMarkdown(it.remedy, fixedLead(it)) : [])),
    ],
    [
      ...(notes.length > 0 ? [folded(counted(notes.length, "note"), notes.join("\n"))] : []),
      ...[...ignoreLines(report.ignores), ...remarkLines(report.remarks), ...coverageLines(report.coverage)].map(prose),
    ],
  );
}
