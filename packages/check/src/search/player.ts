import type { Replayer } from "../blame/experiment.js";
import { applyMove, type Move } from "../lifecycle/move.js";
import { applyFromEmpty, type OutsideObject, supply } from "./outside.js";
import type { Setup } from "./setup.js";
import { Trial, type Watcher } from "./trial.js";

/** Plays lifecycles of one setup, sharing the steps that they have in common. */
export class Player {
  readonly #empty: Trial;
  readonly #start: Trial;
  readonly #outside = new Map<string, readonly OutsideObject[]>();

  constructor(setup: Setup, watcher?: Watcher) {
    this.#empty = Trial.start(setup, watcher, []);
    this.#start = setup.adopted ? Trial.start(setup, watcher) : this.#empty;
  }

  /** The apply, tried from an empty state. */
  fromEmpty(apply: Move): Trial {
    const { outside, trial } = applyFromEmpty(this.#empty, apply);
    this.#outside.set(keyOf(apply), outside);
    return trial;
  }

  /** The world in which these moves begin: it holds what any of their inputs expects to find. */
  prepare(moves: readonly Move[], fromEmpty = false): Trial {
    return this.supplied(fromEmpty ? this.#empty : this.#start, moves);
  }

  supplied(start: Trial, moves: readonly Move[]): Trial {
    return moves.reduce((trial, move) => {
      if (!move.inputs) return trial;
      const schedule = (move.step.do !== "drift" && move.step.schedule) || 0;
      if (!this.#outside.has(keyOf(move))) this.fromEmpty(applyMove(move.inputs, schedule, move.version));
      return supply(trial, this.#outside.get(keyOf(move)) ?? [], move.version);
    }, start);
  }

  replayer(fromEmpty: boolean): Replayer {
    return (moves) => {
      const trials = [...this.play(moves, fromEmpty)];
      return trials.length === moves.length ? trials.at(-1) : undefined;
    };
  }

  /** The trial after each move, until one cannot go on. Without `supplies`, nothing outside the module exists. */
  *play(moves: readonly Move[], fromEmpty = false, supplies = true): Generator<Trial> {
    let trial = this.prepare(supplies ? moves : [], fromEmpty);
    for (const move of moves) {
      if (!trial.canGoOn) return;
      trial = trial.after(move);
      yield trial;
    }
  }
}

const keyOf = ({ inputs, version }: Move): string => JSON.stringify([version, inputs]);
