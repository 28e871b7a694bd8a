import { type Colors, NO_COLORS } from "../../text/colors.js";
import { codeBlock, folded, prose } from "../../text/markdown.js";
import { byCause } from "../causes.js";
import { causeLines } from "../finding-text.js";
import { ignoreLines } from "../ignores.js";
import { plainFinding } from "../json.js";
import { findingSections, markdownDocument } from "../markdown.js";
import {
  closingLines,
  gravestOf,
  leftoverLines,
  movedLines,
  noteLines,
  planLines,
  type RehearsalReport,
  verdictOf,
} from "./account.js";

const VERDICT_COLORS = { error: "red", warning: "yellow", note: "green" } as const;

export function rehearsalText(report: RehearsalReport, colors: Colors = NO_COLORS): string {
  const risks = report.findings.filter(({ severity }) => severity !== "note");
  const sections = [
    [colors.bold(colors[VERDICT_COLORS[gravestOf(report)]](verdictOf(report)))],
    leftoverLines(report),
    ...byCause(risks).map((cause) => causeLines(cause, report.commandFor(cause.finding), colors)),
    planLines(report),
    movedLines(report),
    noteLines(report).map((line) => colors.dim(line)),
    ignoreLines(report.ignores),
    closingLines(report),
  ];
  return `${sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}

/** A heading line, and the rows under it as they are. */
function listing([heading, ...rows]: readonly string[]): string[] {
  if (heading === undefined) return [];
  return [prose(heading), ...(rows.length > 0 ? [codeBlock(rows.map((row) => row.slice(2)))] : [])];
}

export function rehearsalMarkdown(report: RehearsalReport): string {
  const notes = noteLines(report);
  return markdownDocument(
    [`## ${prose(verdictOf(report))}`, ...listing(leftoverLines(report))],
    findingSections(report),
    [
      "### What was rehearsed",
      ...listing(planLines(report)),
      ...listing(movedLines(report)),
      [...ignoreLines(report.ignores), ...closingLines(report)].map((line) => `- ${prose(line)}`).join("\n"),
      ...(notes.length > 0 ? [folded("Notes", codeBlock(notes))] : []),
    ],
  );
}

export function rehearsalJson(report: RehearsalReport): string {
  const { applies, changes, replacements, moved, crashPoints, rollback, leftovers, assumes, remarks } = report;
  const findings = report.findings.map(plainFinding);
  const accepted = report.accepted.length > 0 ? report.accepted.map(({ fingerprint }) => fingerprint) : undefined;
  const rest = { moved, crashPoints, rollback, leftovers, assumes, accepted, remarks, ignores: report.ignores };
  return `${JSON.stringify({ applies, changes, replacements, findings, ...rest })}\n`;
}
