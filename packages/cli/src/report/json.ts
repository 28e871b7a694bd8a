import type { Finding } from "@tfsim/check/findings/finding.js";
import type { Report } from "./report.js";

export function plainFinding({
  explanation: _text,
  alsoFingerprints: _others,
  spots: _spots,
  moves: _moves,
  key: _key,
  shownScenario,
  remedy,
  ...finding
}: Finding): object {
  return {
    ...finding,
    ...(shownScenario && { scenario: shownScenario }),
    ...(remedy && { remedy: { description: remedy.description, diff: remedy.diff } }),
  };
}

export function plainReport({
  findings,
  fixed,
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
    fixed: fixed?.map(plainFinding),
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

const inTheClear = ({ shownScenario: _shown, ...finding }: Finding): Finding => finding;

/** Programs run the scenarios of one module's check as they are, so these alone keep their sensitive values. */
export function jsonReport({ findings, fixed, ...report }: Report): string {
  const whole = { ...report, findings: findings.map(inTheClear), fixed: fixed?.map(inTheClear) };
  return `${JSON.stringify(plainReport(whole))}\n`;
}
