import type { Move } from "./move.js";
import { applyMove } from "./move.js";
import { type Probe, probe, supply } from "./outside.js";
import type { Subject } from "./subject.js";
import { Trial, type Watcher } from "./trial.js";

/** Plays lifecycles of one subject, sharing the steps that they have in common. */
export class Player {
  readonly #empty: Trial;
  readonly #start: Trial;
  readonly #outside = new Map<string, Probe["outside"]>();

  constructor(subject: Subject, watcher?: Watcher) {
    this.#empty = Trial.start(subject, watcher, []);
    this.#start = subject.adopted ? Trial.start(subject, watcher) : this.#empty;
  }

  /** The apply, tried from an empty state. */
  probe(apply: Move): Trial {
    const { outside, trial } = probe(this.#empty, apply);
    this.#outside.set(keyOf(apply), outside);
    return trial;
  }

  /** The world in which these moves begin: it holds what any of their inputs expects to find. */
  prepare(moves: readonly Move[], fromEmpty = false): Trial {
    return moves.reduce(
      (trial, move) => {
        if (!move.inputs) return trial;
        const schedule = (move.step.do !== "drift" && move.step.schedule) || 0;
        if (!this.#outside.has(keyOf(move))) this.probe(applyMove(move.inputs, schedule, move.old));
        return supply(trial, this.#outside.get(keyOf(move)) ?? [], move.old);
      },
      fromEmpty ? this.#empty : this.#start,
    );
  }

  /** The trial after each move, until one cannot go on. */
  *play(moves: readonly Move[], fromEmpty = false): Generator<Trial> {
    let trial = this.prepare(moves, fromEmpty);
    for (const move of moves) {
      if (!trial.canGoOn) return;
      trial = trial.after(move);
      yield trial;
    }
  }
}

const keyOf = ({ inputs, old }: Move): string => JSON.stringify([old ?? false, inputs]);
