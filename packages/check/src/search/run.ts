import { withoutKeys } from "@tfsim/core/flow/site.js";
import { type Inputs, without } from "../inputs/data.js";
import { applyMove, type Move } from "../lifecycle/move.js";
import { isFullApply, type PlayedStep } from "../lifecycle/played-step.js";
import { Random } from "../random.js";
import { disturbed, drift, trackedObjects } from "./disturbances.js";
import { Player } from "./player.js";
import type { Setup } from "./setup.js";
import { withSchedule } from "./simplify.js";
import type { Trial, Watcher } from "./trial.js";
import type { Corpus } from "./warm-up.js";

export interface RunWatcher extends Watcher {
  /** Called after each step of each lifecycle that is tried, with whether that began from an empty state. */
  onTrial(trial: Trial, fromEmpty: boolean): void;
}

const RUNS_FOR_SUSPECTS = 20;
const LATER_INPUTS = 3;
const MOST_ROUGH_MOVES = 4;

/**
 * One lifecycle: a rough phase of changes, faults and drift, then a calm one that applies and destroys.
 * After each step it plays, on the side, the probes that the properties ask for.
 * It depends on nothing but the setup, the corpus and its number.
 */
export class Run {
  readonly #random: Random;
  readonly #player: Player;
  readonly #schedule: number;
  readonly #faultRate: number;
  #trial: Trial;

  constructor(
    private readonly setup: Setup,
    private readonly corpus: Corpus,
    private readonly number: number,
    private readonly watcher: RunWatcher,
  ) {
    this.#random = new Random(setup.seed, "run", number);
    this.#player = new Player(setup, watcher);
    this.#schedule = this.#random.between(1, 9999);
    this.#faultRate = this.#random.pick([0, 0.3, 0.6]) as number;
    this.#trial = this.#player.prepare([]);
  }

  /** Gives the lifecycle as far as it went. */
  play(): Trial {
    const before = this.#beforeUpgrade();
    const applies = this.#applies(before.at(-1)?.inputs);
    const [first, ...later] = applies;
    if (!first) return this.#trial;
    this.#trial = this.#player.prepare([...before, ...applies]);
    for (const move of before) this.#take(move);
    // An adopted state has been applied already, so any command may come first.
    const adopted = this.setup.adopted && before.length === 0 && this.#random.chance(0.5);
    this.#attempt(adopted ? { ...first, step: this.#command("plan").step } : first);
    if (!this.#trial.last?.move.inputs || this.#trial.last.move.version !== "current") return this.#trial;
    for (let left = this.#random.between(1, MOST_ROUGH_MOVES); left > 0 && this.#trial.canGoOn; left--) {
      this.#roughMove(later.length > 0 && this.#random.chance(0.8) ? later : applies);
    }
    if (this.#random.chance(0.75) && !this.#isSettled()) this.#take(this.#command("apply"));
    this.#take(this.#command("destroy", { refresh: this.#refresh(0.15) }));
    return this.#trial;
  }

  #beforeUpgrade(): Move[] {
    const { previous } = this.setup.versions;
    const start = this.#random.pick(this.corpus.previous);
    if (!previous || !start) return [];
    const moved = applyMove(
      this.#random.chance(0.5) ? previous.space.changeFew(start, this.#random) : start,
      this.#schedule,
      previous.name,
    );
    return [this.#player.fromEmpty(moved).last?.outcome.ok ? moved : applyMove(start, this.#schedule, previous.name)];
  }

  /** The applies that this run may make. Each is tried from an empty state, and kept if it works there. */
  #applies(upgraded: Inputs | undefined): Move[] {
    const random = this.#random;
    const { space } = this.setup.versions.current;
    const { working, suspects, breadth } = this.corpus;
    const kept: Move[] = [];
    const keepIfApplies = (inputs: Inputs): boolean => {
      const apply = applyMove(inputs, this.#schedule);
      const trial = this.#player.fromEmpty(apply);
      this.watcher.onTrial(trial, true);
      return trial.last?.ending === "succeeded" && kept.push(apply) > 0;
    };
    const share = Math.ceil(suspects.length / RUNS_FOR_SUSPECTS);
    for (const suspect of suspects.slice(this.number * share, (this.number + 1) * share)) keepIfApplies(suspect);
    const anyStart = (): Inputs => random.pick(working) ?? {};
    for (let left = breadth; left > 0; left--) keepIfApplies(space.changeMany(anyStart(), random));
    const reached = kept.splice(0).at(-1)?.inputs;

    let start = (random.chance(0.3) && reached) || anyStart();
    if (this.setup.adopted) start = working[0] ?? start;
    if (upgraded) start = space.complete({ ...without(working[0] ?? {}, this.#sharedNames()), ...upgraded }, random);
    const isFixed = (upgraded || this.setup.adopted) && random.chance(0.7);
    if (isFixed || random.chance(0.5) || !keepIfApplies(space.changeFew(start, random))) keepIfApplies(start);
    for (let left = random.between(1, LATER_INPUTS); left > 0; left--) {
      keepIfApplies(space.changeFew(kept.at(-1)?.inputs ?? start, random));
    }
    return kept;
  }

  #sharedNames(): string[] {
    const { previous, current } = this.setup.versions;
    return [...(previous?.space.variables.keys() ?? [])].filter((name) => current.space.variables.has(name));
  }

  #roughMove(applies: Move[]): void {
    const random = this.#random;
    const address = random.pick(trackedObjects(this.#trial))?.address;
    const blocks = [...this.setup.versions.current.flow.sites.declarations.values()];
    const block = random.pick(blocks.filter(({ resource, site }) => resource.mode === "managed" && !site.caller));
    const target = block?.address ?? (address && withoutKeys(address));
    const change = (options: Partial<Move["step"]>): Move => {
      // Each set of inputs is one edit from the one before, so they are mostly taken in order.
      const next = (applies.length > 1 ? applies.shift() : applies[0]) as Move;
      return { ...next, step: this.#command("apply", options).step };
    };
    const choose = random.weighted<() => Move | undefined>([
      [10, () => change({ refresh: this.#refresh(0.1) })],
      [5, () => drift(this.#trial, this.setup.versions.current, random)],
      [this.#isSettled() ? 0 : 4, () => this.#command("apply")],
      [this.#isSettled() ? 1 : 0, () => this.#command("plan")],
      [this.#isSettled() ? 1 : 3, () => this.#command("refresh")],
      [address ? 1 : 0, () => this.#command("apply", { replace: [address as string] })],
      [target ? 0.7 : 0, () => change({ target: [target as string] })],
      [1, () => this.#command("destroy")],
    ]);
    const move = choose?.();
    if (move) this.#attempt(move);
  }

  /** Takes a move, or the same with a fault. */
  #attempt(move: Move): void {
    if (!this.#trial.canGoOn) return;
    const calm = this.#trial.after(move);
    const isChange = move.step.do === "apply" || move.step.do === "destroy";
    const wanted = isChange && calm.last?.ending === "succeeded" && this.#random.chance(this.#faultRate);
    const rough = wanted && calm.last && disturbed(calm.last, this.#random);
    if (rough) this.watcher.onTrial(calm, false);
    this.#take(rough || move);
  }

  /** A move that the module declines is left out, as its caller would undo it. */
  #take(move: Move): void {
    if (!this.#trial.canGoOn) return;
    const next = this.#trial.after(move);
    this.watcher.onTrial(next, false);
    if (next.last?.ending === "declined") return;
    this.#trial = next;
    if (move.version === "current") this.#probe(next);
  }

  /** The first run plays every probe, so that even the shortest search has tried each. */
  #probe(start: Trial): void {
    for (const property of start.canGoOn ? this.setup.properties : []) {
      for (const { chance, moves } of property.probes?.(start.last as PlayedStep, this.#random, start.history) ?? []) {
        if (this.number > 0 && !this.#random.chance(chance)) continue;
        const probe = withSchedule(
          moves.map((it) => ({ version: "current", ...it })),
          this.#schedule,
        );
        let trial = this.#player.supplied(start, probe);
        for (const move of probe) {
          trial = trial.after(move);
          this.watcher.onTrial(trial, false);
          if (!trial.canGoOn) break;
        }
      }
    }
  }

  #command(action: "apply" | "plan" | "refresh" | "destroy", options: Partial<Move["step"]> = {}): Move {
    return { step: { ...options, do: action, schedule: this.#schedule }, version: "current" };
  }

  /** Nobody can expect a command to work without a refresh once the cloud has drifted. */
  #refresh(chanceOfNone: number): false | undefined {
    const drifted = this.#trial.history.some(({ move: { step } }) => step.do === "drift" && step.address);
    return !drifted && this.#random.chance(chanceOfNone) ? false : undefined;
  }

  #isSettled(): boolean {
    const { last } = this.#trial;
    return last !== undefined && isFullApply(last);
  }
}
