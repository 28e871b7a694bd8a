import type { Finding } from "@tfsim/check/findings/finding.js";

/** A finding that is shown in full, with the others of its cause. */
export interface LeadingFinding {
  readonly finding: Finding;
  readonly variations: readonly Finding[];
}

/** One for each cause. Where a baseline has accepted the first of a cause, the next takes its place. */
export function byCause(findings: readonly Finding[]): LeadingFinding[] {
  const causes = new Map<string, Finding[]>();
  for (const finding of findings) {
    const cause = finding.like ?? finding.name;
    causes.set(cause, [...(causes.get(cause) ?? []), finding]);
  }
  return [...causes.values()].map(([finding, ...variations]) => ({ finding: finding as Finding, variations }));
}
