import { setImmediate } from "node:timers/promises";
import type { Finding, Remedy } from "../findings/finding.js";
import { locationOf } from "../findings/location.js";
import { secretsIn, writtenSecrets } from "../findings/secrets.js";
import { isAt } from "../findings/spots.js";
import type { Evidence } from "../lifecycle/evidence.js";
import type { CheckOptions } from "../options.js";
import { type Deadline, inTime } from "../search/deadline.js";
import { Player } from "../search/player.js";
import type { Setup } from "../search/setup.js";
import type { Corpus } from "../search/warm-up.js";
import { acceptance, type IsAccepted } from "./accepted.js";
import { diffBetween } from "./diffs.js";
import { type Draft, draftOf, type Texts, textsBefore } from "./draft.js";
import { type Mended, Mender } from "./mender.js";
import { Allowance, IN_PASSING, TO_FIX } from "./verify/allowance.js";
import { replayed, signatureOf } from "./verify/replay.js";

/** Remedies that were verified one on top of the other. */
export interface Fixes {
  /** Each finding's diff is against the text that those before it leave. */
  readonly findings: readonly Finding[];
  /** Of the files that change, before and after. */
  readonly before: Texts;
  readonly after: Texts;
}

/** Finds and verifies the remedies of one check. */
class Remedies {
  readonly #original: Draft;

  constructor(
    private readonly setup: Setup,
    private readonly corpus: Corpus,
    private readonly isAccepted: IsAccepted,
  ) {
    this.#original = { setup, texts: {} };
  }

  /** Gives findings a remedy each, against the module as it is, while the work allowed lasts. Variations come last. */
  offered(findings: readonly Finding[], deadline: Deadline): Finding[] {
    const allowance = new Allowance(IN_PASSING, this.setup.versions.current, deadline);
    const remedies = new Map<Finding, Remedy | undefined>();
    inTime(() => {
      for (const finding of findings.toSorted((a, b) => Number(Boolean(a.like)) - Number(Boolean(b.like))))
        remedies.set(finding, this.#remedyOf(finding, this.#original, allowance)?.remedy);
    });
    return findings.map((finding) => {
      const remedy = remedies.get(finding);
      return remedy ? { ...finding, remedy } : finding;
    });
  }

  /** Mends as many as it can in one text. A finding that an earlier remedy has mended needs none of its own. */
  async together(findings: readonly Finding[], signal: AbortSignal | undefined): Promise<Fixes> {
    let draft = this.#original;
    const fixed: Finding[] = [];
    for (const finding of findings) {
      // A signal is only heard in a pause.
      await setImmediate();
      if (signal?.aborted) break;
      const allowance = new Allowance(TO_FIX, this.setup.versions.current, Number.POSITIVE_INFINITY);
      const found = inTime(() => this.#remedyOf(finding, draft, allowance));
      if (found) fixed.push({ ...finding, remedy: found.remedy });
      draft = found?.draft ?? draft;
    }
    return { findings: fixed, before: textsBefore(this.#original, draft), after: draft.texts };
  }

  #remedyOf(finding: Finding, start: Draft, allowance: Allowance): { remedy: Remedy; draft: Draft } | undefined {
    const { key, moves, scenario, severity } = finding;
    if (key === undefined || !moves || severity === "note") return undefined;
    const witness = { key, moves, fromEmpty: scenario.state === undefined };
    const evidenceOn = ({ setup }: Draft): readonly Evidence[] =>
      replayed(new Player(setup, allowance), witness).evidence;
    const { corpus, isAccepted } = this;
    // Where a comment accepts the finding's first line, another of its lines is what is left to mend.
    const isOwn = ({ breach: { key, property, range } }: Evidence): boolean =>
      key === witness.key || (property === finding.property && range !== undefined && isAt(locationOf(range), finding));
    const found = evidenceOn(this.#original)
      .filter(isOwn)
      .sort((a, b) => Number(b.breach.key === key) - Number(a.breach.key === key))
      .find((it) => !isAccepted(it, this.#original));
    const evidence =
      start === this.#original
        ? found
        : found && evidenceOn(start).findLast(({ breach }) => signatureOf(breach) === signatureOf(found.breach));
    const load = (texts: Texts): Draft | undefined => {
      allowance.onLoad();
      return draftOf(this.setup, texts);
    };
    const mended = evidence && new Mender(start, witness, evidence, { corpus, allowance, isAccepted, load }).mend();
    return mended && { draft: mended.draft, remedy: told(mended, start, evidence) };
  }
}

function told({ draft, steps, replaced }: Mended, start: Draft, { history, last: { version } }: Evidence): Remedy {
  const sentences = [
    ...new Set(steps.map(({ description }) => description)),
    ...(replaced.length > 0 ? [`On a running stack, the next apply replaces ${replaced.join(", ")}.`] : []),
  ];
  const secrets = [secretsIn(history), writtenSecrets(version, version.starts.given)];
  const hidden = (text: string): string => secrets.reduce((result, it) => it.conceal(result, true), text);
  return {
    description: hidden(sentences.join(" ")),
    diff: diffBetween(textsBefore(start, draft), draft.texts, hidden),
    tried: { texts: draft.texts, declinedBy: steps[0]?.declinedBy },
  };
}

/** The findings as a check gives them, and the fixes if it asks for any. The time limit is not one of fixes. */
export async function withRemedies(
  findings: readonly Finding[],
  { setup, corpus, deadline }: { readonly setup: Setup; readonly corpus: Corpus; readonly deadline: Deadline },
  { remedies: isWanted = true, shouldFix, signal }: CheckOptions,
): Promise<{ readonly findings: readonly Finding[]; readonly fixes?: Fixes }> {
  if (!isWanted || signal?.aborted) return { findings };
  const remedies = new Remedies(setup, corpus, acceptance(findings, shouldFix ?? (() => true)));
  return shouldFix
    ? { findings, fixes: await remedies.together(findings.filter(shouldFix), signal) }
    : { findings: remedies.offered(findings, deadline) };
}
