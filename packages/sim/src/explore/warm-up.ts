import { variablesIn } from "./analysis/trace.js";
import { CoverageWatcher } from "./coverage.js";
import type { Inputs } from "./inputs/data.js";
import { applyMove } from "./move.js";
import { Player } from "./player.js";
import { causeOf } from "./properties/step-succeeds.js";
import { Random } from "./random.js";
import type { Subject, Version } from "./subject.js";
import type { Played } from "./trial.js";

/** What every run starts from. It depends on the subject alone, so each thread and shard has the same. */
export interface Corpus {
  /** Inputs that apply, each reaching something that those before it do not. */
  readonly working: readonly Inputs[];
  /** The same for the version that is upgraded from. */
  readonly old: readonly Inputs[];
  /** Inputs that failed. Run N tries the Nth again, and reports it. */
  readonly suspects: readonly Inputs[];
  /** The causes of failing with the defaults alone, where other inputs work: they only show what callers must pass. */
  readonly needs: readonly string[];
  /** How many far-flung inputs each run tries from an empty state. */
  readonly breadth: number;
}

const MOST_REPAIRS = 24;
const MOST_GROWTH = 240;

/** Steers by coverage: keeps the inputs that reach a new resource or branch, and goes on from those. */
export class WarmUp {
  readonly watcher = new CoverageWatcher();
  /** The first attempt, when none applied. */
  obstacle: Played | undefined;
  readonly #random: Random;
  readonly #working: Inputs[] = [];
  readonly #reached = new Set<string>();
  readonly #suspects = new Map<string, Inputs>();

  constructor(private readonly subject: Subject) {
    this.#random = new Random(subject.seed, "warm-up");
  }

  corpus(): Corpus {
    const { current, old } = this.subject;
    const { space, starts } = current;
    const bare = this.#repaired(current);
    const needs = bare.blamed.map(causeOf);
    for (const inputs of starts.found) this.#consider(inputs);
    const othersWork = this.#working.length > 0;
    const growth = Math.min(MOST_GROWTH, 8 + 3 * space.steering.gates.length);
    for (let tries = 0; tries < growth; tries++) {
      const start = this.#random.pick(this.#working) ?? bare.inputs;
      this.#consider(tries % 2 === 0 ? space.step(start, this.#random) : space.leap(start, this.#random));
    }
    if (this.#working.length === 0) this.obstacle = bare;
    return {
      working: this.#working.length > 0 ? this.#working : [bare.inputs],
      old: old ? this.#oldInputs(old) : [],
      suspects: [...new Set(this.#suspects.values())],
      needs: othersWork ? needs : [],
      breadth: Math.min(4, Math.ceil(space.steering.gates.length / 8)),
    };
  }

  #oldInputs(old: Version): Inputs[] {
    const attempts = [this.#repaired(old), ...old.starts.found.map((inputs) => this.#apply(inputs, true))];
    const working = attempts.filter(({ verdict }) => verdict === "succeeded");
    if (working.length === 0) this.obstacle ??= attempts[0];
    return working.map(({ inputs }) => inputs);
  }

  /** The given inputs, with other values invented for the required ones until the module takes them. */
  #repaired(version: Version): Played {
    const { space, starts, flow } = version;
    const attempt = (inputs: Inputs): Played =>
      version === this.subject.old ? this.#apply(inputs, true) : this.#consider(inputs);
    let played = attempt(starts.bare);
    for (let tries = 0; tries < MOST_REPAIRS && played.verdict !== "succeeded"; tries++) {
      const involved = played.outcome.failures.flatMap(({ address, diagnostic: { range } }) => {
        const traced = range && flow.enclosing(flow.sites.siteOf(address), range).at(-1);
        return [address?.replace(/^var\./, ""), ...variablesIn(traced?.trace.origins ?? [])];
      });
      const names = starts.invented.filter((name) => involved.includes(name));
      if (names.length === 0) break;
      const reinvent = (inputs: Inputs, name: string): Inputs =>
        space.reinvent(inputs, name, this.#random, tries % 4 === 3);
      played = attempt(names.reduce(reinvent, played.inputs));
    }
    return played;
  }

  #apply(inputs: Inputs, old: boolean, watcher?: CoverageWatcher): Played {
    return new Player(this.subject, watcher).probe(applyMove(inputs, 0, old)).last as Played;
  }

  #consider(inputs: Inputs): Played {
    const watcher = new CoverageWatcher();
    const played = this.#apply(inputs, false, watcher);
    this.watcher.add(watcher);
    for (const cause of played.blamed.map(causeOf)) if (!this.#suspects.has(cause)) this.#suspects.set(cause, inputs);
    const isNew = this.#working.length === 0 || [...watcher.goals].some((goal) => !this.#reached.has(goal));
    if (played.verdict === "succeeded" && isNew) {
      this.#working.push(inputs);
      for (const goal of watcher.goals) this.#reached.add(goal);
    }
    return played;
  }
}
