import type { Remedy } from "@tfsim/check/findings/finding.js";
import type { Location } from "@tfsim/check/findings/location.js";
import { printable } from "@tfsim/core/printable.js";
import { remarkLines } from "../text/remarks.js";
import { byCause, type LeadingFinding } from "./causes.js";
import { messageLines } from "./finding-text.js";
import { type FindingsReport, repositoryPaths } from "./report.js";
import { artifactChangesOf } from "./sarif-fixes.js";
import { obstacleLines } from "./terminal.js";

/** Even in SARIF's plain text, brackets make a link and braces a placeholder. */
const plain = (text: string): string =>
  printable(text)
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&");

function resultsOf(report: FindingsReport): object[] {
  const pathOf = repositoryPaths(report);
  const uriOf = (file: string): string => pathOf(file).split("/").map(encodeURIComponent).join("/");
  const location = ({ file, line }: Location): object => ({
    physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: { startLine: line } },
  });
  const fixes = (remedy: Remedy): object[] | undefined => {
    const artifactChanges = artifactChangesOf(remedy, uriOf);
    return artifactChanges && [{ description: { text: plain(remedy.description) }, artifactChanges }];
  };
  const related = ({ finding, variations }: LeadingFinding): object[] =>
    [
      ...finding.also,
      ...variations.flatMap(({ file, line, also, summary }) =>
        file === null || line === null ? also : [{ file, line, text: summary }, ...also],
      ),
    ].map((other: Location & { text?: string }, id) => ({
      id,
      ...location(other),
      ...(other.text && { message: { text: plain(other.text) } }),
    }));
  // Code scanning takes no notice of `suppressions`, so what is accepted is left out.
  return byCause(report.findings).map(({ finding, variations }) => ({
    ruleId: finding.property,
    level: finding.severity,
    message: { text: messageLines(finding).map(plain).join("\n") },
    // It drops a result that has no location.
    locations: [location({ file: finding.file ?? `${report.folder ?? "."}/main.tf`, line: finding.line ?? 1 })],
    ...(finding.also.length + variations.length > 0 && { relatedLocations: related({ finding, variations }) }),
    fixes: finding.remedy && fixes(finding.remedy),
    // It follows an alert by the first key alone.
    partialFingerprints: {
      primaryLocationLineHash: `${finding.spots[0]?.fingerprint}:1`,
      "tfsim/v1": finding.fingerprint,
    },
  }));
}

function noticesOf({ folder, obstacle, remarks }: FindingsReport): object[] {
  const notice = (level: string, lines: string[]): object => ({
    level,
    message: { text: [...(folder ? [`${folder}:`] : []), ...lines].map(plain).join("\n") },
  });
  return [
    ...(obstacle ? [notice("error", obstacleLines(obstacle))] : []),
    ...(remarks ? [notice("warning", remarkLines(remarks))] : []),
  ];
}

/** SARIF 2.1.0, with one run for all the reports. */
export function sarifReport(reports: readonly FindingsReport[]): string {
  const rules = (reports[0]?.properties ?? []).map(({ name: id, promise: text }) => ({
    id,
    shortDescription: { text },
  }));
  const notices = reports.flatMap(noticesOf);
  const executionSuccessful = reports.length === 0 || reports.some(({ obstacle }) => !obstacle);
  const run = {
    tool: { driver: { name: "tfsim", rules } },
    invocations: [{ executionSuccessful, toolExecutionNotifications: notices.length > 0 ? notices : undefined }],
    results: reports.flatMap(resultsOf),
  };
  const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  // A fix holds lines of the module as they are. Spelled out, their odd characters mean the same in JSON.
  return `${JSON.stringify(log, null, 2).split("\n").map(printable).join("\n")}\n`;
}
