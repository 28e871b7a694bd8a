import type { Finding } from "@tfsim/check/findings/finding.js";
import type { Report } from "./report.js";

export function plainFinding({
  explanation: _text,
  alsoFingerprints: _others,
  spots: _spots,
  moves: _moves,
  shownScenario,
  ...finding
}: Finding): object {
  return shownScenario ? { ...finding, scenario: shownScenario } : finding;
}

export function plainReport({
  findings,
  accepted,
  stats,
  coverage,
  obstacle,
  remarks,
  ignores,
  unfinished,
  interrupted,
}: Report): object {
  const known = accepted.length > 0 ? accepted.map(({ fingerprint }) => fingerprint) : undefined;
  return {
    findings: findings.map(plainFinding),
    stats,
    coverage,
    accepted: known,
    obstacle,
    remarks,
    ignores,
    unfinished,
    interrupted,
  };
}

export const jsonReport = (report: Report): string => `${JSON.stringify(plainReport(report))}\n`;
