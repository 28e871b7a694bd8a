import type { Finding } from "@tfsim/check/findings/finding.js";
import type { Report } from "./report.js";

export function plainFinding({
  explanation: _text,
  alsoFingerprints: _others,
  shownScenario,
  ...finding
}: Finding): object {
  return shownScenario ? { ...finding, scenario: shownScenario } : finding;
}

export function jsonReport({
  findings,
  accepted,
  stats,
  coverage,
  obstacle,
  remarks,
  unfinished,
  interrupted,
}: Report): string {
  const plain = findings.map(plainFinding);
  const known = accepted.length > 0 ? accepted.map(({ fingerprint }) => fingerprint) : undefined;
  return `${JSON.stringify({ findings: plain, stats, coverage, accepted: known, obstacle, remarks, unfinished, interrupted })}\n`;
}
