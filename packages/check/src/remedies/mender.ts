import { cached } from "@tfsim/core/cached.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { inspected } from "../findings/inspected.js";
import { changedNames, type Inputs } from "../inputs/data.js";
import type { Evidence } from "../lifecycle/evidence.js";
import type { Lifecycle } from "../lifecycle/move.js";
import { movesIn } from "../lifecycle/played-step.js";
import { Player } from "../search/player.js";
import type { Counterexample } from "../search/shrink.js";
import { withSchedule } from "../search/simplify.js";
import type { Corpus } from "../search/warm-up.js";
import type { IsAccepted } from "./accepted.js";
import type { Candidate } from "./candidates/candidate.js";
import { candidatesFor } from "./candidates/candidates.js";
import { type Draft, type Texts, textsAfter } from "./draft.js";
import type { Allowance } from "./verify/allowance.js";
import { type Replay, replayed, signatureOf } from "./verify/replay.js";
import { ShortSearch } from "./verify/short-search.js";
import { EditComparison } from "./verify/upgrade.js";

/** Edits that have passed every test. */
export interface Mended {
  readonly draft: Draft;
  readonly steps: readonly Candidate[];
  /** The blocks whose objects an upgrade replaces. */
  readonly replaced: readonly string[];
}

export interface Workshop {
  readonly corpus: Corpus;
  readonly allowance: Allowance;
  readonly isAccepted: IsAccepted;
  load(texts: Texts): Draft | undefined;
}

const OTHER_SCHEDULES = [1, 2, 3, 4, 5, 6];
const STEPS_OF_A_COMPARISON = 3;
const FEWEST_COMPARISONS = 4;

const distinct = (all: readonly Inputs[]): Inputs[] => [...new Map(all.map((it) => [JSON.stringify(it), it])).values()];

const flawsOf = cached(({ setup }: Draft): string[] => inspected(setup).map(({ fingerprint }) => fingerprint));

/** Searches for the remedy of one finding. What an edit leaves broken, or breaks, gets edits of its own. */
export class Mender {
  readonly #player: Player;
  readonly #signature: string;
  /** What the finding's lifecycle breaks besides. */
  readonly #others: ReadonlySet<string>;
  readonly #tried = new Set<string>();

  constructor(
    private readonly start: Draft,
    private readonly witness: Counterexample,
    private readonly evidence: Evidence,
    private readonly workshop: Workshop,
  ) {
    this.#player = new Player(start.setup, workshop.allowance);
    this.#signature = signatureOf(evidence.breach);
    this.#others = new Set(this.#oldSignaturesIn(witness));
  }

  mend(draft = this.start, evidence = this.evidence, earlier: readonly Candidate[] = []): Mended | undefined {
    for (const candidate of candidatesFor(evidence)) {
      // Callers are never turned away because of an edit.
      if (candidate.declinedBy && earlier.length > 0) continue;
      const next = this.#draftWith(candidate, draft);
      const steps = [...earlier, candidate];
      const verdict = next && this.#judge(next, steps);
      if (!verdict) continue;
      if ("draft" in verdict) return verdict;
      const isProgress = signatureOf(verdict.breach) !== signatureOf(evidence.breach) || !evidence.breach.failure;
      const goesOn = isProgress && !candidate.declinedBy && steps.length < this.workshop.allowance.diligence.edits;
      const mended = goesOn && !this.workshop.isAccepted(verdict, next) && this.mend(next, verdict, steps);
      if (mended) return mended;
    }
    return undefined;
  }

  #draftWith({ edits }: Candidate, draft: Draft): Draft | undefined {
    const texts = textsAfter(draft, edits);
    const key = JSON.stringify(texts);
    if (!texts || this.#tried.has(key)) return undefined;
    this.#tried.add(key);
    return this.workshop.load(texts);
  }

  #oldSignaturesIn(lifecycle: Omit<Counterexample, "key">): string[] {
    const { evidence } = replayed(this.#player, lifecycle);
    return evidence.map(({ breach }) => signatureOf(breach)).filter((signature) => signature !== this.#signature);
  }

  /** A remedy, or what is still wrong, or nothing if no further edit could make it one. The cheapest test is first. */
  #judge(draft: Draft, steps: readonly Candidate[]): Mended | Evidence | undefined {
    const { allowance, corpus } = this.workshop;
    const { witness } = this;
    const player = new Player(draft.setup, allowance);
    for (const moves of this.#variants()) {
      const replay = replayed(player, { ...witness, moves });
      const left = this.#leftIn(replay, steps);
      if (left) return left;
      if (moves === witness.moves && !this.#hasEndedWell(replay, steps)) return undefined;
    }
    const working = this.#inputsToCompare();
    const replaced = this.#replacedIn(draft, steps, working);
    if (!replaced || flawsOf(draft).some((flaw) => !flawsOf(this.start).includes(flaw))) return undefined;
    const search = new ShortSearch(draft.setup, { ...corpus, working }, allowance);
    if (!this.#replacedIn(draft, steps, distinct(search.failing))) return undefined;
    const found = search.newFinding((signature, sighting) => this.#oldSignaturesIn(sighting).includes(signature));
    return found ?? { draft, steps, replaced };
  }

  /** The lifecycle, and the same in other orders of operations if it may be a race. */
  #variants(): Lifecycle[] {
    const { moves } = this.witness;
    const isScheduled = moves.some(({ step }) => step.do !== "drift" && step.schedule !== 0);
    const schedules = isScheduled || this.evidence.breach.failure?.refusal ? OTHER_SCHEDULES : [];
    return [moves, ...schedules.map((schedule) => withSchedule(moves, schedule))];
  }

  /** Another finding may stay, unless it fails the lifecycle. */
  #leftIn({ evidence }: Replay, [first]: readonly Candidate[]): Evidence | undefined {
    return evidence.find(
      ({ breach }) => (breach.failure && !first?.declinedBy) || !this.#others.has(signatureOf(breach)),
    );
  }

  #hasEndedWell({ last }: Replay, steps: readonly Candidate[]): boolean {
    if (!last) return false;
    const { failures, world } = last.outcome;
    const declinedBy = steps[0]?.declinedBy;
    if (declinedBy)
      return last.ending === "declined" && failures.some(({ address = "" }) => withoutKeys(address) === declinedBy);
    if (steps.some(({ onlyIfIdle }) => onlyIfIdle) && world.state.resources.size > 0) return false;
    return last.ending === "succeeded" || (last.ending === "disturbed" && this.evidence.last.ending === "disturbed");
  }

  /** The lifecycle's own, then those that worked, beginning with the ones that set most of the same variables. */
  #inputsToCompare(): Inputs[] {
    const { allowance, corpus } = this.workshop;
    const { bare, found } = this.start.setup.versions.current.starts;
    const own = movesIn(this.evidence.history).flatMap(({ inputs, version }) =>
      inputs && version === "current" ? [inputs] : [],
    );
    const telling = own.flatMap((inputs) => changedNames(bare, inputs));
    const shared = (inputs: Inputs): number => telling.filter((name) => Object.hasOwn(inputs, name)).length;
    const nearest = distinct([...own, ...[...found, ...corpus.working].sort((a, b) => shared(b) - shared(a))]);
    const affordable = nearest.slice(0, allowance.affordable(STEPS_OF_A_COMPARISON, FEWEST_COMPARISONS));
    return allowance.diligence.comparesAllWritten ? distinct([...affordable, bare, ...found]) : affordable;
  }

  #replacedIn(draft: Draft, steps: readonly Candidate[], working: readonly Inputs[]): string[] | undefined {
    const comparison = new EditComparison(this.start.setup, draft.setup, this.workshop.allowance);
    const declared = {
      alters: steps.flatMap((it) => it.alters ?? []),
      replaces: steps.flatMap((it) => it.replaces ?? []),
    };
    const all = new Set<string>();
    for (const inputs of working) {
      const replaced = comparison.replacedWith(inputs, declared);
      if (!replaced) return undefined;
      for (const block of replaced) all.add(block);
    }
    return [...all].sort();
  }
}
