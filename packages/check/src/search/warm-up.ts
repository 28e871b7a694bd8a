import { type Inputs, sameData } from "../inputs/data.js";
import { applyMove } from "../lifecycle/move.js";
import { Player } from "../lifecycle/player.js";
import type { Subject, Version } from "../lifecycle/subject.js";
import type { Played } from "../lifecycle/trial.js";
import { causeOf } from "../properties/step-succeeds.js";
import { Random } from "../random.js";
import { CoverageWatcher } from "./coverage.js";
import { repaired } from "./repair.js";

/** What every run starts from. It depends on the subject alone, so each thread and shard has the same. */
export interface Corpus {
  /** Inputs that apply, each reaching something that those before it do not. */
  readonly working: readonly Inputs[];
  /** The same for the version that is upgraded from. */
  readonly old: readonly Inputs[];
  /** Inputs that failed. Run N tries the Nth again, and reports it. */
  readonly suspects: readonly Inputs[];
  /** How many far-flung inputs each run tries from an empty state. */
  readonly breadth: number;
}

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
    const { space } = current;
    const [bare] = this.#starts(current, (inputs) => this.#consider(inputs));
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
      breadth: Math.min(4, Math.ceil(space.steering.gates.length / 8)),
    };
  }

  #oldInputs(old: Version): Inputs[] {
    const attempts = this.#starts(old, (inputs) => this.#apply(inputs, true));
    const working = attempts.filter(({ verdict }) => verdict === "succeeded");
    if (working.length === 0) this.obstacle = attempts[0];
    return working.map(({ inputs }) => inputs);
  }

  /** Tries the bare inputs, then those that were found. Invented values that had to be replaced stay replaced. */
  #starts(version: Version, attempt: (inputs: Inputs) => Played): [Played, ...Played[]] {
    const { bare, found, invented } = version.starts;
    const first = repaired(attempt, bare, this.#random);
    const others = found.map((inputs) => {
      const stale = invented.filter((name) => sameData(inputs[name], bare[name]));
      return attempt({ ...inputs, ...Object.fromEntries(stale.map((name) => [name, first.inputs[name] ?? null])) });
    });
    return [first, ...others];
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
