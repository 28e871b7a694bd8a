import type { Finding } from "@tfsim/check/findings/finding.js";
import { readJson } from "@tfsim/core/files/json.js";

const BASELINE_VERSION = 1;

/** The fingerprints that a baseline file accepts. */
export function readBaseline(path: string): Set<string> {
  const document = readJson(path);
  const { version, accepted } = (document.data ?? {}) as { version?: unknown; accepted?: unknown };
  if (!Array.isArray(accepted)) throw document.errorAt([], "this is not a baseline; write one with --update-baseline");
  if (version !== BASELINE_VERSION) {
    throw document.errorAt(["version"], `this tfsim reads baselines of version ${BASELINE_VERSION} only`);
  }
  return new Set(
    accepted.map((entry: { fingerprint?: unknown } | null, index) => {
      if (typeof entry?.fingerprint === "string") return entry.fingerprint;
      throw document.errorAt(["accepted", index], "this entry has no fingerprint");
    }),
  );
}

export const isBaselineText = (text: string): boolean => /"accepted"\s*:\s*\[/.test(text);

/** Only the fingerprint is read back. The rest is for reviewers, and has no line numbers, so that it seldom changes. */
export function baselineText(findings: readonly Finding[]): string {
  const accepted = findings
    .map(({ fingerprint, property, file, summary }) => ({ fingerprint, property, file, summary }))
    .sort((a, b) => (a.fingerprint < b.fingerprint ? -1 : 1));
  return `${JSON.stringify({ version: BASELINE_VERSION, accepted }, null, 2)}\n`;
}
