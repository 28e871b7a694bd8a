import { settle } from "../accept/settle.js";
import { explain } from "../findings/explain.js";
import type { Finding } from "../findings/finding.js";
import { mergeFindings } from "../findings/merge.js";
import type { Evidence } from "../lifecycle/evidence.js";
import type { Draft } from "./draft.js";

/** Whether the module's owners have chosen to live with a breach, so that no edit may be made for its sake. */
export type IsAccepted = (evidence: Evidence, draft: Draft) => boolean;

/**
 * A breach is judged as a finding of its own, since it may show only once another is mended. `findings` are those of
 * the check, of which one that is not wanted speaks for all its lines.
 */
export function acceptance(findings: readonly Finding[], isWanted: (finding: Finding) => boolean): IsAccepted {
  const unwanted = new Set(findings.flatMap((it) => (isWanted(it) ? [] : [it.fingerprint, ...it.alsoFingerprints])));
  return ({ breach, history }, { setup: { seed, properties, versions } }) => {
    const witness = { history, breaches: [breach], blame: { assumes: [] }, isFirstPlan: false };
    const alone = mergeFindings([explain(breach, witness, { seed, state: undefined, properties, foundIn: [] })]);
    const left = settle(alone, versions.current.configuration, [], properties).findings;
    return !left.some((it) => isWanted(it) && !unwanted.has(it.fingerprint));
  };
}
