import type { Finding, Obstacle } from "@tfsim/check/findings/finding.js";
import { printable } from "@tfsim/core/printable.js";
import { shortened } from "@tfsim/core/values/strings.js";
import type { Colors } from "../text/colors.js";
import { remarkLines } from "../text/remarks.js";
import { counted } from "../text/wording.js";
import { findingLines, placeOf } from "./finding-text.js";
import type { Report } from "./report.js";

const MOST_LISTED = 6;

function listed(items: readonly string[]): string {
  const rest = items.length - MOST_LISTED;
  return printable(items.slice(0, MOST_LISTED).join(", ")) + (rest > 0 ? ` and ${rest} more` : "");
}

export function obstacleLines(obstacle: Obstacle): string[] {
  const { summary, detail, supply } = obstacle;
  const what = supply.length > 0 ? `a value for ${supply.join(", ")}` : "inputs that work";
  return [
    "The module could not be applied even once, so its lifecycle was not checked.",
    [placeOf(obstacle), summary, detail].filter(Boolean).join(": "),
    `Supply ${what} with --var, --var-file or "variables" in tfsim.json.`,
  ].map(printable);
}

function coverageLines({ coverage }: Report): string[] {
  const { resources, created, replaced, destroyed, branches, branchesTaken, neverCreated, neverTaken } = coverage;
  const missed = neverTaken.map((branch) => `${placeOf(branch)} never ${branch.when}`);
  return [
    `Of ${counted(resources, "resource")}: ${created} created, ${replaced} replaced, ${destroyed} destroyed.` +
      (branches > 0 ? ` Branches taken: ${branchesTaken} of ${branches}.` : ""),
    ...(neverCreated.length > 0 ? [`Never created: ${listed(neverCreated)}.`] : []),
    ...(missed.length > 0 ? [`Conditions: ${listed([...new Set(missed)])}.`] : []),
  ];
}

/** Those that are shown in full. A variation is one of them when the baseline has accepted its original. */
function leadingIn({ findings }: Report): Finding[] {
  const names = new Set(findings.map(({ name }) => name));
  return findings.filter(({ like }) => like === undefined || !names.has(like));
}

function verdict(report: Report, colors: Colors): string {
  const { accepted, stats, interrupted, obstacle } = report;
  const findings = leadingIn(report);
  const counts = (["error", "warning", "note"] as const).flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    return length > 0 ? counted(length, severity) : [];
  });
  const isClean = findings.every(({ severity }) => severity === "note");
  const found = isClean && !obstacle ? [colors.green("✓ No bugs found"), ...counts] : counts;
  const known = accepted.length > 0 ? [`${accepted.length} accepted by the baseline`] : [];
  const effort = `${counted(stats.runs, "run")} (${counted(stats.steps, "step")}, ${counted(stats.events, "event")})`;
  return `${[...found, ...known].join(", ") || "Nothing found"} in ${effort}${interrupted ? ", before the interruption" : ""}.`;
}

function variationLine(finding: Finding): string {
  const notes = finding.explanation.steps.flatMap((step) => step.notes);
  const text = notes.join(", ");
  return printable(`    ${placeOf(finding)}  ${shortened(text, 99)}`);
}

/** A note holds for almost any module, so it gets one line. So does a variation of a finding that is shown in full. */
function section(finding: Finding, report: Report, colors: Colors): string[] {
  if (finding.severity === "note") {
    return [colors.dim(printable(`· ${finding.property}  ${placeOf(finding)}  ${finding.summary}.`))];
  }
  const variations = report.findings.filter(({ like }) => like === finding.name).map(variationLine);
  const more = variations.length > 0 ? ["", "  Likewise:", ...variations] : [];
  return [...findingLines(finding, report.commandFor(finding), colors), ...more];
}

export function terminalReport(report: Report, colors: Colors): string {
  const sections = leadingIn(report).map((finding) => section(finding, report, colors));
  if (report.remarks) sections.push(remarkLines(report.remarks));
  if (report.obstacle) sections.push(obstacleLines(report.obstacle));
  sections.push([colors.bold(verdict(report, colors)), ...coverageLines(report)]);
  return `${sections.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
