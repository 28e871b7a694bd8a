import type { Breach } from "../lifecycle/breach.js";
import { isSupply, type Lifecycle, type Move } from "../lifecycle/move.js";
import { Player } from "./player.js";
import type { Setup } from "./setup.js";
import { SIMPLIFIERS, withSchedule } from "./simplify.js";
import type { Trial } from "./trial.js";

/** A lifecycle whose last step breaks a property. */
export interface Counterexample {
  /** Of the breach. */
  readonly key: string;
  readonly moves: Lifecycle;
  /** It begins from nothing, though the search was given a state. */
  readonly fromEmpty: boolean;
}

export interface Shrunk {
  readonly trial: Trial;
  readonly breach: Breach;
}

const MOST_ATTEMPTS = 400;

/** Dropping a step changes what a schedule means, so a race gets a few other schedules to show itself in. */
const OTHER_SCHEDULES = [1, 2, 3];

/** The moves that a trial was given: all but those that supply the outside world. */
export function movesOf({ history }: Trial): Move[] {
  return history.map(({ move }) => move).filter((move) => !isSupply(move));
}

const otherErrors = ({ last }: Trial): number =>
  new Set(last?.outcome.failures.map(({ diagnostic }) => diagnostic.range?.start)).size;

/** The simplest lifecycle found that fails in the same way, and with no more errors beside it. */
export function shrink(setup: Setup, { key, moves, fromEmpty }: Counterexample): Shrunk {
  const player = new Player(setup);
  const tried = new Set<string>();
  const reproduce = (candidate: Lifecycle): Shrunk | undefined => {
    const text = JSON.stringify(candidate);
    if (tried.has(text)) return undefined;
    tried.add(text);
    for (const trial of player.play(candidate, fromEmpty)) {
      const breach = trial.breaches.find((other) => other.key === key);
      if (breach) return { trial, breach };
    }
    return undefined;
  };

  const first = reproduce(moves);
  if (!first) throw new Error(`a lifecycle did not fail again when it was replayed: ${key}`);
  let best = first;
  const improve = (candidates: Iterable<Lifecycle>): boolean => {
    for (const candidate of candidates) {
      const isRace = candidate.some(({ step }) => step.do !== "drift" && step.schedule !== 0);
      const variants = [candidate, ...(isRace ? OTHER_SCHEDULES.map((other) => withSchedule(candidate, other)) : [])];
      for (const variant of variants) {
        if (tried.size > MOST_ATTEMPTS) return false;
        const result = reproduce(variant);
        if (!result || otherErrors(result.trial) > otherErrors(best.trial)) continue;
        best = result;
        return true;
      }
    }
    return false;
  };
  for (let progress = true; progress; ) {
    progress = false;
    for (const simplifier of SIMPLIFIERS) {
      while (improve(simplifier(movesOf(best.trial), setup))) progress = true;
    }
  }
  return best;
}
