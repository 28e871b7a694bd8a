import type { Finding } from "@tfsim/check/findings/finding.js";
import type { MetObstacle } from "@tfsim/check/search/obstacle.js";
import { printable } from "@tfsim/core/printable.js";
import { shortened } from "@tfsim/core/values/strings.js";
import type { Colors } from "../text/colors.js";
import { remarkLines } from "../text/remarks.js";
import { counted } from "../text/wording.js";
import { byCause, type LeadingFinding } from "./causes.js";
import { coverageLines } from "./coverage.js";
import { causeLines, placeOf } from "./finding-text.js";
import { ignoreLines, usedAmong } from "./ignores.js";
import { fixedLead, remedyLines } from "./remedy-text.js";
import { type FindingsReport, hasChecked, type Report } from "./report.js";

function wayPast({ supply, assumes }: MetObstacle): string {
  if (assumes) return `This rests on ${assumes.join(", and on ")}. Pass --download, or run terraform init.`;
  return supply.length > 0
    ? `Supply a value for ${supply.join(", ")} with --var, --var-file or "variables" in tfsim.json.`
    : "No input reaches this error. Mend it, or if it is about what a provider or a lookup gives, correct that in tfsim.json.";
}

export function obstacleLines(obstacle: MetObstacle): string[] {
  const { summary, detail, refused } = obstacle;
  const error = [placeOf(obstacle), summary, detail].filter(Boolean).join(": ");
  const module = obstacle.environment ? `In ${obstacle.environment}, the module` : "The module";
  if (obstacle.loads === false)
    return [`${module} was not checked, since this stands in the way:`, error].map(printable);
  return [
    refused
      ? `${module} does not apply with what you passed for ${refused.join(", ")}.`
      : `${module} could not be applied even once, so its lifecycle was not checked.`,
    error,
    wayPast(obstacle),
  ].map(printable);
}

export function severityCounts(findings: readonly Finding[]): string[] {
  return (["error", "warning", "note"] as const).flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    return length > 0 ? counted(length, severity) : [];
  });
}

export function acceptedCounts({ accepted, ignores }: FindingsReport): string[] {
  return Object.entries({ "the baseline": accepted, "a comment": usedAmong(ignores) }).flatMap(([what, { length }]) =>
    length > 0 ? `${length} accepted by ${what}` : [],
  );
}

export function unfinishedLine({ warmUp, failures }: NonNullable<Report["unfinished"]>): string {
  const left = [
    ...(warmUp ? ["try all the inputs that the examples and the solver give"] : []),
    ...(failures > 0
      ? [`decide whether ${counted(failures, "more failure")} ${failures === 1 ? "is a bug" : "are bugs"}`]
      : []),
  ];
  return `There was no time to ${left.join(", or to ")}. Give it more with --time.`;
}

export function verdict(report: Report, colors: Colors): string {
  const { stats, interrupted } = report;
  const findings = byCause(report.findings).map(({ finding }) => finding);
  const counts = severityCounts(findings);
  const isClean = findings.every(({ severity }) => severity === "note");
  const found = isClean && hasChecked(report) ? [colors.green("✓ No bugs found"), ...counts] : counts;
  const effort = `${counted(stats.runs, "run")} (${counted(stats.steps, "step")}, ${counted(stats.events, "event")})`;
  return `${[...found, ...acceptedCounts(report)].join(", ") || (stats.runs === 0 ? "Nothing was checked" : report.coverage.created === 0 ? "Nothing was created" : "Nothing found")} in ${effort}${interrupted ? ", before the interruption" : ""}.`;
}

/** Few would act on a note, so it gets one line. */
function section(leading: LeadingFinding, report: Report, colors: Colors): string[] {
  const { finding } = leading;
  if (finding.severity !== "note") return causeLines(leading, report.commandFor(finding), colors);
  const premise = finding.unguarded
    ? ` Callers must ${finding.unguarded}.`
    : finding.assumes.length > 0
      ? ` It assumes ${finding.assumes.at(-1)}.`
      : "";
  return [colors.dim(printable(`· ${finding.property}  ${placeOf(finding)}  ${finding.summary}.${premise}`))];
}

/** These fail in a first plan, where the caller sees them, so each gets few lines. */
function unguardedLines(causes: readonly LeadingFinding[], colors: Colors): string[] {
  const lines = causes.map(({ finding, variations }) => {
    const inputs = shortened(finding.explanation.steps.at(-1)?.notes.join(", ") || "the defaults", 99);
    const others = finding.also.length + variations.length;
    const more = others > 0 ? ` (and ${counted(others, "other line")})` : "";
    return [
      `  ${placeOf(finding)}${more}  ${finding.summary}, with ${inputs}`,
      `    Callers must ${finding.unguarded}.`,
    ]
      .map(printable)
      .concat(finding.remedy ? remedyLines(finding.remedy, colors).map((line) => line && `    ${line}`) : []);
  });
  return [colors.bold(colors.yellow("! Inputs that cannot work, and that no validation refuses")), "", ...lines.flat()];
}

export function findingParagraphs(report: Report, colors: Colors): string[][] {
  const causes = byCause(report.findings);
  const unguarded = causes.filter(({ finding }) => finding.unguarded && finding.severity !== "note");
  const sectionsOf = (isNote: boolean): string[][] =>
    causes
      .filter((it) => !unguarded.includes(it) && (it.finding.severity === "note") === isNote)
      .map((it) => section(it, report, colors));
  return [
    ...sectionsOf(false),
    ...(unguarded.length > 0 ? [unguardedLines(unguarded, colors)] : []),
    ...sectionsOf(true),
  ];
}

export function terminalReport(report: Report, colors: Colors): string {
  const fixed = (report.fixed ?? []).flatMap((it) =>
    it.remedy ? [remedyLines(it.remedy, colors, fixedLead(it))] : [],
  );
  const sections = [...fixed, ...findingParagraphs(report, colors)];
  if (report.findings.some(({ remedy }) => remedy))
    sections.push(["--fix writes the verified remedies, and tries harder to find more."]);
  const stale = ignoreLines(report.ignores);
  if (stale.length > 0) sections.push(stale);
  if (report.remarks) sections.push(remarkLines(report.remarks));
  if (report.obstacle) sections.push(obstacleLines(report.obstacle));
  if (report.unfinished) sections.push([unfinishedLine(report.unfinished)]);
  sections.push([colors.bold(verdict(report, colors)), ...coverageLines(report.coverage)]);
  return `${sections.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
