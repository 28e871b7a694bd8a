import type { Host } from "@tfsim/core/eval/scope.js";
import type { Event } from "@tfsim/events/events.js";
import type { World } from "@tfsim/events/world.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import type { Focus } from "@tfsim/sim/engine/focus.js";
import { isCallersOwn } from "../blame/callers-own.js";
import { endingOf, type Foreign, foreignAfter } from "../blame/ending.js";
import { isLostByHand } from "../blame/lost-by-hand.js";
import { isPassedThrough } from "../blame/passed-through.js";
import { isSafeguard } from "../blame/safeguards.js";
import { isWrittenRefusal } from "../blame/written-refusals.js";
import { sameData } from "../inputs/data.js";
import type { Breach } from "../lifecycle/breach.js";
import type { Move } from "../lifecycle/move.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import { varsOf } from "../lifecycle/version.js";
import { breachesOf } from "../properties/property.js";
import { groundworkFor } from "./groundwork.js";
import { type Setup, versionOf } from "./setup.js";

/** Told of all that trials simulate. */
export interface Watcher {
  readonly onBranch?: Host["onBranch"];
  onStep(played: PlayedStep): void;
}

/** Enough for a shrinker to come back to a prefix, and few enough to keep large worlds from piling up. */
const REMEMBERED_CONTINUATIONS = 4;

/** Of targeted applies before one move. */
const MOST_STAGES = 4;

/** A lifecycle as far as it has been played. It never changes, so any number of others can go on from it. */
export class Trial {
  readonly #continuations = new Map<string, Trial>();

  private constructor(
    readonly setup: Setup,
    private readonly simulation: Engine,
    private readonly watcher: Watcher | undefined,
    readonly history: readonly PlayedStep[],
    /** Those of the last step. */
    readonly breaches: readonly Breach[],
    private readonly foreign: Foreign,
  ) {}

  static start(setup: Setup, watcher?: Watcher, adopted = setup.adopted): Trial {
    const simulation = new Engine({ seed: setup.seed, onBranch: watcher?.onBranch, isSearching: true });
    if (adopted?.length) simulation.adopt(adopted);
    return new Trial(setup, simulation, watcher, [], [], new Map());
  }

  get world(): World {
    return this.simulation.world;
  }

  get last(): PlayedStep | undefined {
    return this.history.at(-1);
  }

  get canGoOn(): boolean {
    const ending = this.last?.ending ?? "succeeded";
    return ending === "succeeded" || ending === "disturbed";
  }

  after(move: Move): Trial {
    const key = JSON.stringify(move);
    const next = this.#continuations.get(key) ?? this.#playOnGroundwork(move, MOST_STAGES);
    this.#continuations.delete(key);
    this.#continuations.set(key, next);
    const [oldest] = this.#continuations.keys();
    if (this.#continuations.size > REMEMBERED_CONTINUATIONS) this.#continuations.delete(oldest as string);
    return next;
  }

  /** Goes on in a part of the world, with only some instances in view. */
  narrowed(world: World, focus: Focus): Trial {
    return new Trial(this.setup, this.simulation.fork({ world, focus }), this.watcher, this.history, [], this.foreign);
  }

  /** After a command that only edits the state, such as `state rm`. It is no step of the history. */
  edited(events: readonly Event[]): Trial {
    const simulation = this.simulation.fork();
    simulation.adopt(events);
    return new Trial(this.setup, simulation, this.watcher, this.history, [], this.foreign);
  }

  #playOnGroundwork(move: Move, stages: number): Trial {
    const trial = this.#play(move);
    const groundwork = stages > 0 ? groundworkFor(trial.last as PlayedStep) : undefined;
    if (!groundwork || sameData(groundwork.step, move.step)) return trial;
    const laid = this.#playOnGroundwork(groundwork, stages - 1);
    return laid.canGoOn ? laid.#playOnGroundwork(move, stages - 1) : laid;
  }

  #play(move: Move): Trial {
    const { setup } = this;
    const version = versionOf(move, setup);
    const inputs = move.inputs ?? this.last?.inputs ?? {};
    const simulation = this.simulation.fork();
    const outcome = simulation.step(version.configurationFor(inputs), { ...move.step, vars: varsOf(version, inputs) });
    const foreign = foreignAfter(this.foreign, outcome);
    // Whatever else fails on inputs that the module turns away, the caller has been told.
    const isTurnedAway = outcome.failures.some((failure) => isWrittenRefusal(failure, version));
    const blamed = outcome.failures.filter(
      (failure) =>
        !isTurnedAway &&
        !isPassedThrough(failure, version, inputs) &&
        !isSafeguard(failure, version, outcome) &&
        !isLostByHand(failure, this.history) &&
        !isCallersOwn(failure, move),
    );
    const ending = endingOf(move, outcome, blamed, foreign);
    const played = { move, version, inputs, outcome, ending, blamed: ending === "failed" ? blamed : [] };
    this.watcher?.onStep(played);
    const history = [...this.history, played];
    const breaches = breachesOf(setup.properties, history);
    return new Trial(setup, simulation, this.watcher, history, breaches, foreign);
  }
}
