import { aimAt } from "../aim/aim.js";
import { type Inputs, sameData } from "../inputs/data.js";
import { keyOfFailure } from "../lifecycle/breach.js";
import { applyMove } from "../lifecycle/move.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { ModuleVersion, VersionName } from "../lifecycle/version.js";
import { Random } from "../random.js";
import { Aiming } from "./aiming.js";
import { CoverageWatcher, type Proofs } from "./coverage.js";
import { type Base, baseOf, deepen } from "./deepen.js";
import { refusedInputsOf } from "./obstacle.js";
import { Player } from "./player.js";
import { repaired } from "./repair.js";
import type { Setup } from "./setup.js";

/** What every run starts from. It depends on the setup alone, so each thread and shard has the same. */
export interface Corpus {
  /** Inputs that apply, each reaching something that those before it do not. */
  readonly working: readonly Inputs[];
  /** The same for the version that is upgraded from. */
  readonly previous: readonly Inputs[];
  /** Inputs that failed. The first runs share them out, try them again, and report them. */
  readonly suspects: readonly Inputs[];
  /** How many far-flung inputs each run tries from an empty state. */
  readonly breadth: number;
}

const MOST_GROWTH = 80;
const MOST_REPAIRS = { bare: 24, found: 4 };

/** Steers by coverage: keeps the inputs that reach a new resource or branch, and goes on from those. */
export class WarmUp {
  readonly watcher = new CoverageWatcher();
  /** The first attempt, when none applied or the user's own inputs are declined. */
  obstacle: PlayedStep | undefined;
  proofs: Proofs = { references: 0, proved: 0, unreached: new Map() };
  readonly #random: Random;
  readonly #working: Inputs[] = [];
  readonly #bases: Base[] = [];
  readonly #reached = new Set<string>();
  readonly #suspects = new Map<string, Inputs>();

  constructor(private readonly setup: Setup) {
    this.#random = new Random(setup.seed, "warm-up");
  }

  corpus(): Corpus {
    const { current, previous } = this.setup.versions;
    const { space } = current;
    const [bare] = this.#starts(current, (inputs) => this.#consider(inputs));
    const aiming = new Aiming(
      aimAt(current),
      {
        starts: () => (this.#working.length > 0 ? this.#working : [bare.inputs]),
        hasReached: (goal) => this.watcher.goals.has(goal),
        attempt: (inputs) => this.#consider(inputs),
      },
      new Random(this.setup.seed, "aim"),
    );
    aiming.atPlaces();
    aiming.atFailures();
    this.proofs = aiming.proofs;
    const growth = Math.min(MOST_GROWTH, 8 + space.steering.gates.length);
    for (let tries = 0; tries < growth; tries++) {
      const start = this.#random.pick(this.#working) ?? bare.inputs;
      const known = this.#suspects.size;
      const played = this.#consider(
        tries % 2 === 0 ? space.changeFew(start, this.#random) : space.changeMany(start, this.#random),
      );
      // What lies behind a failure that is met for the first time is reached only if other values get past it.
      if (this.#suspects.size > known)
        repaired((inputs) => this.#consider(inputs), played, this.#random, MOST_REPAIRS.found);
    }
    deepen(current, [...this.#bases], (inputs) => this.#consider(inputs), this.#random);
    if (this.#working.length === 0 || refusedInputsOf(bare).length > 0) this.obstacle = bare;
    return {
      working: this.#working.length > 0 ? this.#working : [bare.inputs],
      previous: previous ? this.#previousInputs(previous) : [],
      suspects: [...new Set(this.#suspects.values())],
      breadth: Math.min(4, Math.ceil(space.steering.gates.length / 8)),
    };
  }

  #previousInputs(previous: ModuleVersion): Inputs[] {
    const attempts = this.#starts(previous, (inputs) => this.#apply(inputs, previous.name));
    const working = attempts.filter(({ ending }) => ending === "succeeded");
    if (working.length === 0) this.obstacle = attempts[0];
    return working.map(({ inputs }) => inputs);
  }

  /** Tries the bare inputs, then those that were found. Invented values that had to be replaced stay replaced. */
  #starts(version: ModuleVersion, attempt: (inputs: Inputs) => PlayedStep): [PlayedStep, ...PlayedStep[]] {
    const { bare, found, invented } = version.starts;
    const first = repaired(attempt, attempt(bare), this.#random, MOST_REPAIRS.bare);
    const others = found.map((inputs) => {
      const stale = invented.filter((name) => sameData(inputs[name], bare[name]));
      const start = { ...inputs, ...Object.fromEntries(stale.map((name) => [name, first.inputs[name] ?? null])) };
      return repaired(attempt, attempt(start), this.#random, MOST_REPAIRS.found);
    });
    return [first, ...others];
  }

  #apply(inputs: Inputs, version: VersionName, watcher?: CoverageWatcher): PlayedStep {
    return new Player(this.setup, watcher).fromEmpty(applyMove(inputs, 0, version)).last as PlayedStep;
  }

  #consider(inputs: Inputs): PlayedStep {
    const watcher = new CoverageWatcher();
    const played = this.#apply(inputs, "current", watcher);
    this.watcher.add(watcher);
    for (const key of played.blamed.map(keyOfFailure)) if (!this.#suspects.has(key)) this.#suspects.set(key, inputs);
    const isNew = this.#working.length === 0 || [...watcher.goals].some((goal) => !this.#reached.has(goal));
    if (played.ending === "succeeded" && isNew) {
      this.#working.push(inputs);
      this.#bases.push(baseOf(played));
      for (const goal of watcher.goals) this.#reached.add(goal);
    }
    return played;
  }
}
