import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { CommandStep } from "@tfsim/sim/engine/step.js";
import type { Inputs } from "../inputs/data.js";
import { applyMove, type Move } from "../lifecycle/move.js";
import { isFullApply, type PlayedStep } from "../lifecycle/played-step.js";
import { Random } from "../random.js";
import { disturbed, drift, trackedObjects } from "./disturbances.js";
import { Player } from "./player.js";
import type { Setup } from "./setup.js";
import { withSchedule } from "./simplify.js";
import type { Trial, Watcher } from "./trial.js";
import { upgradedInputs } from "./upgrades.js";
import type { Corpus } from "./warm-up.js";

export interface RunWatcher extends Watcher {
  /** Called after each step of each lifecycle that is tried, with whether that began from an empty state. */
  onTrial(trial: Trial, fromEmpty: boolean): void;
}

const TRIES_AT_A_CHANGE = 3;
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
    const first = this.#firstApply(before.at(-1)?.inputs);
    if (!first) return this.#trial;
    this.#trial = this.#player.prepare([...before, first]);
    for (const move of before) this.#take(move);
    // An adopted state has been applied already, so any command may come first.
    const adopted = this.setup.adopted && before.length === 0 && this.#random.chance(0.5);
    this.#attempt(adopted ? { ...first, step: this.#command("plan").step } : first);
    if (!this.#trial.last?.move.inputs || this.#trial.last.move.version !== "current") return this.#trial;
    for (let left = this.#random.between(1, MOST_ROUGH_MOVES); left > 0 && this.#trial.canGoOn; left--) {
      this.#roughMove();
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

  /** Nothing if it does not work from an empty state. */
  #applyIfWorks(inputs: Inputs): Move | undefined {
    const apply = applyMove(inputs, this.#schedule);
    const trial = this.#player.fromEmpty(apply);
    this.watcher.onTrial(trial, true);
    return trial.last?.ending === "succeeded" ? apply : undefined;
  }

  #firstApply(upgraded: Inputs | undefined): Move | undefined {
    const random = this.#random;
    const { space } = this.setup.versions.current;
    const { working } = this.corpus;
    let start = (this.setup.adopted ? working[0] : random.pick(working)) ?? {};
    if (upgraded) start = upgradedInputs(this.setup, upgraded, working[0] ?? {}, random);
    const isFixed = (upgraded || this.setup.adopted) && random.chance(0.7);
    const vary = random.weighted<(() => Inputs) | undefined>([
      [5, undefined],
      [3, () => space.changeFew(start, random)],
      [upgraded || this.setup.adopted ? 0 : 2, () => space.changeMany(start, random)],
    ]);
    return (!isFixed && vary && this.#applyIfWorks(vary())) || this.#applyIfWorks(start);
  }

  /**
   * An apply of other inputs: an edit of the present ones, or earlier ones again. What goes wrong with them counts only
   * if they work from an empty state, which is tried only then.
   */
  #change(options: Pick<CommandStep, "refresh" | "target">): Move | undefined {
    const random = this.#random;
    const { space } = this.setup.versions.current;
    const applied = this.#trial.history.flatMap(({ move }) =>
      move.version === "current" && move.inputs ? [move.inputs] : [],
    );
    const { step } = this.#command("apply", options);
    for (let tries = 0; tries < TRIES_AT_A_CHANGE; tries++) {
      const earlier = random.chance(0.15) ? random.pick(applied) : undefined;
      const move: Move = { step, version: "current", inputs: earlier ?? space.changeFew(applied.at(-1) ?? {}, random) };
      const { last, breaches } = this.#trial.after(move);
      // A target leaves out most of what could go wrong.
      if (earlier || (last?.ending === "succeeded" && breaches.length === 0 && !options.target)) return move;
      if (!this.#applyIfWorks(move.inputs ?? {})) continue;
      this.#trial = this.#player.supplied(this.#trial, [move]);
      return move;
    }
    return undefined;
  }

  #roughMove(): void {
    const random = this.#random;
    const address = random.pick(trackedObjects(this.#trial))?.address;
    const blocks = [...this.setup.versions.current.flow.sites.declarations.values()];
    const block = random.pick(blocks.filter(({ resource, site }) => resource.mode === "managed" && !site.caller));
    const target = block?.address ?? (address && withoutKeys(address));
    const choose = random.weighted<() => Move | undefined>([
      [10, () => this.#change({ refresh: this.#refresh(0.1) })],
      [5, () => drift(this.#trial, this.setup.versions.current, random)],
      [this.#isSettled() ? 0 : 4, () => this.#command("apply")],
      [this.#isSettled() ? 1 : 0, () => this.#command("plan")],
      [this.#isSettled() ? 1 : 3, () => this.#command("refresh")],
      [address ? 1 : 0, () => this.#command("apply", { replace: [address as string] })],
      [target ? 0.7 : 0, () => this.#change({ target: [target as string] })],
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
