import type { Report } from "./report.js";

export function jsonReport({ findings, accepted, stats, coverage, obstacle, remarks, interrupted }: Report): string {
  const plain = findings.map(({ explanation: _explanation, alsoFingerprints: _others, ...finding }) => finding);
  const known = accepted.length > 0 ? accepted.map(({ fingerprint }) => fingerprint) : undefined;
  return `${JSON.stringify({ findings: plain, stats, coverage, accepted: known, obstacle, remarks, interrupted })}\n`;
}
