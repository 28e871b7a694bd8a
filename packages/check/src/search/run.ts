import { withoutKeys } from "@tfsim/core/flow/site.js";
import { type Inputs, without } from "../inputs/data.js";
import { applyMove, type Move } from "../lifecycle/move.js";
import { Player } from "../lifecycle/player.js";
import type { Subject } from "../lifecycle/subject.js";
import type { Trial, Watcher } from "../lifecycle/trial.js";
import { isFullApply } from "../properties/property.js";
import { Random } from "../random.js";
import { disturbed, drift, trackedObjects } from "./disturbances.js";
import type { Corpus } from "./warm-up.js";

export interface RunWatcher extends Watcher {
  /** Called after each step of each lifecycle that is tried, with whether that began from an empty state. */
  onTrial(trial: Trial, fromEmpty: boolean): void;
}

const LATER_INPUTS = 3;
const MOST_ROUGH_MOVES = 4;

/**
 * One lifecycle: a rough phase of changes, faults and drift, then a calm one that must converge and destroy.
 * It depends on nothing but the subject, the corpus and its number.
 */
export class Run {
  readonly #random: Random;
  readonly #player: Player;
  readonly #schedule: number;
  readonly #faultRate: number;
  #trial: Trial;

  constructor(
    private readonly subject: Subject,
    private readonly corpus: Corpus,
    private readonly number: number,
    private readonly watcher: RunWatcher,
  ) {
    this.#random = new Random(subject.seed, "run", number);
    this.#player = new Player(subject, watcher);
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
    const adopted = this.subject.adopted && before.length === 0 && this.#random.chance(0.5);
    this.#attempt(adopted ? { ...first, step: this.#command("plan").step } : first);
    if (!this.#trial.last?.move.inputs || this.#trial.last.move.old) return this.#trial;
    for (let left = this.#random.between(1, MOST_ROUGH_MOVES); left > 0 && this.#trial.canGoOn; left--) {
      this.#roughMove(later.length > 0 && this.#random.chance(0.8) ? later : applies);
    }
    if (this.#random.chance(0.75)) {
      if (!this.#isSettled()) this.#take(this.#command("apply"));
      if (this.#isSettled()) this.#take(this.#command("plan"));
    }
    this.#take(this.#command("destroy", { refresh: this.#refresh(0.15) }));
    return this.#trial;
  }

  #beforeUpgrade(): Move[] {
    const { old } = this.subject;
    const start = this.#random.pick(this.corpus.old);
    if (!old || !start) return [];
    const moved = applyMove(
      this.#random.chance(0.5) ? old.space.step(start, this.#random) : start,
      this.#schedule,
      true,
    );
    return [this.#player.probe(moved).last?.outcome.ok ? moved : applyMove(start, this.#schedule, true)];
  }

  /** The applies that this run may make. Each is tried from an empty state, and kept if it works there. */
  #applies(upgraded: Inputs | undefined): Move[] {
    const random = this.#random;
    const { space } = this.subject.current;
    const { working, suspects, breadth } = this.corpus;
    const kept: Move[] = [];
    const offer = (inputs: Inputs): boolean => {
      const apply = applyMove(inputs, this.#schedule);
      const trial = this.#player.probe(apply);
      this.watcher.onTrial(trial, true);
      return trial.last?.verdict === "succeeded" && kept.push(apply) > 0;
    };
    const suspect = suspects[this.number];
    if (suspect) offer(suspect);
    const anyStart = (): Inputs => random.pick(working) ?? {};
    for (let left = breadth; left > 0; left--) offer(space.leap(anyStart(), random));
    const reached = kept.splice(0).at(-1)?.inputs;

    let start = (random.chance(0.3) && reached) || anyStart();
    if (this.subject.adopted) start = working[0] ?? start;
    if (upgraded) start = space.complete({ ...without(working[0] ?? {}, this.#sharedNames()), ...upgraded }, random);
    const isFixed = (upgraded || this.subject.adopted) && random.chance(0.7);
    if (isFixed || random.chance(0.5) || !offer(space.step(start, random))) offer(start);
    for (let left = random.between(1, LATER_INPUTS); left > 0; left--) {
      offer(space.step(kept.at(-1)?.inputs ?? start, random));
    }
    return kept;
  }

  #sharedNames(): string[] {
    const { old, current } = this.subject;
    return [...(old?.space.variables.keys() ?? [])].filter((name) => current.space.variables.has(name));
  }

  #roughMove(applies: Move[]): void {
    const random = this.#random;
    const address = random.pick(trackedObjects(this.#trial))?.address;
    const blocks = [...this.subject.current.flow.sites.declarations.values()];
    const block = random.pick(blocks.filter(({ resource, site }) => resource.mode === "managed" && !site.caller));
    const target = block?.address ?? (address && withoutKeys(address));
    const change = (options: Partial<Move["step"]>): Move => {
      // Each set of inputs is one edit from the one before, so they are mostly taken in order.
      const next = (applies.length > 1 ? applies.shift() : applies[0]) as Move;
      return { ...next, step: this.#command("apply", options).step };
    };
    const choose = random.weighted<() => Move | undefined>([
      [10, () => change({ refresh: this.#refresh(0.1) })],
      [5, () => drift(this.#trial, this.subject.current, random)],
      [this.#isSettled() ? 0 : 4, () => this.#command("apply")],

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
    const wanted = isChange && calm.last?.verdict === "succeeded" && this.#random.chance(this.#faultRate);
    const rough = wanted && calm.last && disturbed(calm.last, this.#random);
    if (rough) this.watcher.onTrial(calm, false);
    const before = this.#trial;
    this.#take(rough || move);
    if (this.#trial !== before && this.#trial.canGoOn) this.#glance(Boolean(rough) || move.step.do === "drift");
  }

  /** Tries, on the side, the commands most likely to show damage that the next move would mend or hide. */
  #glance(isDamaged: boolean): void {
    const chances = isDamaged ? { destroy: 0.7, refresh: 0.2, plan: 0 } : { destroy: 0, refresh: 0, plan: 0.3 };
    for (const action of ["destroy", "refresh", "plan"] as const) {
      if ((action === "plan" && !this.#isSettled()) || !this.#random.chance(chances[action])) continue;
      this.watcher.onTrial(this.#trial.after(this.#command(action)), false);
    }
  }

  /** A move that the module declines is left out, as its caller would undo it. */
  #take(move: Move): void {
    if (!this.#trial.canGoOn) return;
    const next = this.#trial.after(move);
    this.watcher.onTrial(next, false);
    if (next.last?.verdict !== "declined") this.#trial = next;
  }

  #command(action: "apply" | "plan" | "refresh" | "destroy", options: Partial<Move["step"]> = {}): Move {
    return { step: { ...options, do: action, schedule: this.#schedule } };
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
