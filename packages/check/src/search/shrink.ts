import type { Move } from "../lifecycle/move.js";
import { Player } from "../lifecycle/player.js";
import type { Subject } from "../lifecycle/subject.js";
import type { Trial } from "../lifecycle/trial.js";
import type { Violation } from "../properties/property.js";
import { type Lifecycle, SIMPLIFIERS, withSchedule } from "./simplify.js";

/** A lifecycle whose last step breaks a property. */
export interface Counterexample {
  readonly cause: string;
  readonly moves: Lifecycle;
  /** It begins from nothing, though the search was given a state. */
  readonly fromEmpty: boolean;
}

export interface Shrunk {
  readonly trial: Trial;
  readonly violation: Violation;
}

const MOST_ATTEMPTS = 400;

/** Dropping a step changes what a schedule means, so a race gets a few other schedules to show itself in. */
const OTHER_SCHEDULES = [1, 2, 3];

/** The moves that a trial was given: all but those that supply the outside world. */
export function movesOf({ history }: Trial): Move[] {
  return history.map(({ move }) => move).filter(({ step }) => step.do !== "drift" || step.create === undefined);
}

const otherErrors = ({ last }: Trial): number =>
  new Set(last?.outcome.failures.map(({ diagnostic }) => diagnostic.range?.start)).size;

/** The simplest lifecycle found that fails for the same cause, and with no more errors beside it. */
export function shrink(subject: Subject, { cause, moves, fromEmpty }: Counterexample): Shrunk {
  const player = new Player(subject);
  const tried = new Set<string>();
  const reproduce = (candidate: Lifecycle): Shrunk | undefined => {
    const key = JSON.stringify(candidate);
    if (tried.has(key)) return undefined;
    tried.add(key);
    for (const trial of player.play(candidate, fromEmpty)) {
      const violation = trial.violations.find((other) => other.cause === cause);
      if (violation) return { trial, violation };
    }
    return undefined;
  };

  const first = reproduce(moves);
  if (!first) throw new Error(`a lifecycle did not fail again when it was replayed: ${cause}`);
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
      while (improve(simplifier(movesOf(best.trial), subject))) progress = true;
    }
  }
  return best;
}
