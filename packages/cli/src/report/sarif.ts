import { relative, resolve, sep } from "node:path";
import type { Finding } from "@tfsim/check/findings/finding.js";
import type { Location } from "@tfsim/check/findings/location.js";
import { printable } from "@tfsim/core/printable.js";
import { remarkLines } from "../text/remarks.js";
import { byCause, type LeadingFinding } from "./causes.js";
import { recoveryLines } from "./finding-text.js";
import type { FindingsReport } from "./report.js";
import { obstacleLines } from "./terminal.js";

/** Even in SARIF's plain text, brackets make a link and braces a placeholder. */
const plain = (text: string): string =>
  printable(text)
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&");

function messageOf({ summary, detail, assumes, recovery, explanation: { steps, causes, advice } }: Finding): string {
  return [
    [`${summary}.`, detail].join(" ").trim(),
    ...steps.map(({ action, notes }, index) => `${index + 1}. ${action} ${notes.join("; ")}`.trim()),
    ...causes,
    ...assumes.map((assumption) => `Assumes ${assumption}.`),
    ...recoveryLines(recovery),
    ...(advice ? [advice] : []),
  ]
    .map(plain)
    .join("\n");
}

/** SARIF 2.1.0. Paths are relative to the working directory, which in CI is the repository. */
export function sarifReport({ directory, findings, accepted, obstacle, remarks, properties }: FindingsReport): string {
  const location = ({ file, line }: Location): object => {
    const uri = relative(".", resolve(directory, file)).split(sep).map(encodeURIComponent).join("/");
    return { physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } };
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
  const result = ({ finding, variations }: LeadingFinding): object => ({
    ruleId: finding.property,
    level: finding.severity,
    message: { text: messageOf(finding) },
    // Code scanning drops a result that has no location.
    locations: [location({ file: finding.file ?? "main.tf", line: finding.line ?? 1 })],
    ...(finding.also.length + variations.length > 0 && { relatedLocations: related({ finding, variations }) }),
    partialFingerprints: { "tfsim/v1": finding.fingerprint },
  });
  const rules = properties.map(({ name: id, promise: text }) => ({ id, shortDescription: { text } }));
  const notice = (level: string, lines: string[]): object => ({
    level,
    message: { text: lines.map(plain).join("\n") },
  });
  const notices = [
    ...(obstacle ? [notice("error", obstacleLines(obstacle))] : []),
    ...(remarks ? [notice("warning", remarkLines(remarks))] : []),
  ];
  const notifications = notices.length > 0 ? notices : undefined;
  const run = {
    tool: { driver: { name: "tfsim", rules } },
    invocations: [{ executionSuccessful: !obstacle, toolExecutionNotifications: notifications }],
    results: [
      ...byCause(findings).map(result),
      ...byCause(accepted).map((cause) => ({ ...result(cause), suppressions: [{ kind: "external" }] })),
    ],
  };
  const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}
