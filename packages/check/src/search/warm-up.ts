import { aimAt } from "../aim/aim.js";
import { concessionsIn } from "../inputs/circumstances.js";
import { type Inputs, sameData } from "../inputs/data.js";
import { applyMove } from "../lifecycle/move.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import { Random } from "../random.js";
import { Aiming } from "./aiming.js";
import { conceding } from "./concede.js";
import { CoverageWatcher, type Proofs } from "./coverage.js";
import { type Deadline, hasPassed, inTime, OutOfTime, stopIfPassed } from "./deadline.js";
import { type Base, baseOf, deepen } from "./deepen.js";
import { workOf } from "./effort.js";
import { refusedInputsOf } from "./obstacle.js";
import { Player } from "./player.js";
import { repaired } from "./repair.js";
import type { Setup } from "./setup.js";
import { Sightings } from "./sightings.js";
import { Upgrades } from "./upgrades.js";

/** What every run starts from. It depends on the setup alone, so each thread and shard has the same. */
export interface Corpus {
  /** Inputs that apply, each reaching something that those before it do not. */
  readonly working: readonly Inputs[];
  /** The same for the version that is upgraded from. */
  readonly previous: readonly Inputs[];
}

const MOST_GROWTH = 80;
/** Only a very large configuration comes to this. */
const MOST_WORK = 10_000;
const MOST_REPAIRS = { bare: 24, found: 4 };

/** Steers by coverage: keeps the inputs that reach a new resource or branch, and goes on from those. */
export class WarmUp {
  readonly watcher = new CoverageWatcher();
  readonly sightings = new Sightings();
  /** The time ran out before it had tried all that it would. */
  isCutShort = false;
  /** The first attempt, when none applied or the user's own inputs are declined. */
  obstacle: PlayedStep | undefined;
  proofs: Proofs = { references: 0, proved: 0, unreached: new Map() };
  readonly #random: Random;
  readonly #working: Inputs[] = [];
  readonly #bases: Base[] = [];
  readonly #reached = new Set<string>();

  constructor(
    private readonly setup: Setup,
    private readonly deadline: Deadline = Number.POSITIVE_INFINITY,
  ) {
    this.#random = new Random(setup.seed, "warm-up");
  }

  corpus(): Corpus {
    const { current, previous } = this.setup.versions;
    const [bare] = this.#starts(current, (inputs) => this.#consider(inputs));
    const explores = !this.setup.keepsToWritten || this.#working.length === 0;
    if (explores && !inTime(() => this.#explore(bare.inputs))) this.isCutShort ||= hasPassed(this.deadline);
    if (this.#working.length === 0 || refusedInputsOf(bare).length > 0) this.obstacle = bare;
    const working = this.#working.length > 0 ? this.#working : [bare.inputs];
    return { working, previous: previous ? this.#previousInputs(previous, working) : [] };
  }

  #explore(bare: Inputs): true {
    const { current } = this.setup.versions;
    const { space } = current;
    const attempt = (inputs: Inputs): PlayedStep => {
      stopIfPassed(this.deadline);
      if (workOf(current.flow, this.watcher) > MOST_WORK) throw new OutOfTime();
      return this.#consider(inputs);
    };
    stopIfPassed(this.deadline);
    const aiming = new Aiming(
      aimAt(current),
      {
        starts: () => (this.#working.length > 0 ? this.#working : [bare]),
        hasReached: (goal) => this.watcher.goals.has(goal),
        attempt,
      },
      new Random(this.setup.seed, "aim"),
    );
    this.proofs = aiming.proofs;
    aiming.atPlaces();
    aiming.atFailures();
    const growth = Math.min(MOST_GROWTH, 2 * space.variables.size, 8 + space.steering.gates.length);
    for (let tries = 0; tries < growth; tries++) {
      const start = this.#random.pick(this.#working) ?? bare;
      const known = this.sightings.size;
      const played = attempt(
        tries % 2 === 0 ? space.changeFew(start, this.#random) : space.changeMany(start, this.#random),
      );
      // What lies behind a failure that is met for the first time is reached only if other values get past it.
      if (this.sightings.size > known) repaired(attempt, played, this.#random, MOST_REPAIRS.found);
    }
    deepen(current, [...this.#bases], attempt, this.#random);
    return true;
  }

  #previousInputs(previous: ModuleVersion, working: readonly Inputs[]): Inputs[] {
    const upgrades = new Upgrades(this.setup, previous, working, this.sightings);
    const [bare] = this.#starts(previous, (inputs) => upgrades.attempt(inputs));
    if (upgrades.starts.length === 0) this.obstacle = bare;
    // A real state was made with one set of inputs.
    if (!this.setup.adopted) this.isCutShort ||= !inTime(() => upgrades.reachAll(this.deadline));
    return upgrades.starts;
  }

  /** Nothing is passed over while any of the starts applies without that. */
  #starts(version: ModuleVersion, attempt: (inputs: Inputs) => PlayedStep): [PlayedStep, ...PlayedStep[]] {
    const plain = this.#startsWith(version, attempt);
    if (plain.some(({ ending }) => ending === "succeeded")) return plain;
    return this.#startsWith(version, conceding(attempt));
  }

  /** Tries the bare inputs, then those that were found. Invented values that had to be replaced stay replaced. */
  #startsWith(version: ModuleVersion, attempt: (inputs: Inputs) => PlayedStep): [PlayedStep, ...PlayedStep[]] {
    const { bare, found, invented } = version.starts;
    const first = repaired(attempt, attempt(bare), this.#random, MOST_REPAIRS.bare);
    const others = found.flatMap((inputs) => {
      this.isCutShort ||= hasPassed(this.deadline);
      if (this.isCutShort) return [];
      const stale = invented.filter((name) => sameData(inputs[name], bare[name]));
      const start = {
        ...inputs,
        ...concessionsIn(first.inputs),
        ...Object.fromEntries(stale.map((name) => [name, first.inputs[name] ?? null])),
      };
      return repaired(attempt, attempt(start), this.#random, MOST_REPAIRS.found);
    });
    return [first, ...others];
  }

  #consider(inputs: Inputs): PlayedStep {
    const watcher = new CoverageWatcher();
    const trial = new Player(this.setup, watcher).fromEmpty(applyMove(inputs, 0));
    const played = trial.last as PlayedStep;
    this.watcher.add(watcher);
    this.sightings.addAll(trial, true, -1);
    const isNew = this.#working.length === 0 || [...watcher.goals].some((goal) => !this.#reached.has(goal));
    if (played.ending === "succeeded" && isNew) {
      this.#working.push(inputs);
      this.#bases.push(baseOf(played));
      for (const goal of watcher.goals) this.#reached.add(goal);
    }
    return played;
  }
}
