import type { Failure } from "@tfsim/sim/engine/outcome.js";
import type { Breach } from "../lifecycle/breach.js";
import { variablesBehind, variablesReaching } from "../lifecycle/evidence.js";
import type { Lifecycle } from "../lifecycle/move.js";
import { movesIn } from "../lifecycle/played-step.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import { type Deadline, hasPassed } from "./deadline.js";
import { workOf } from "./effort.js";
import type { Player } from "./player.js";
import type { Setup } from "./setup.js";
import { keepingOnly, SIMPLIFIERS, withSchedule } from "./simplify.js";
import type { Trial } from "./trial.js";

/** A lifecycle whose last step breaks a property. */
export interface Counterexample {
  /** Of the breach. */
  readonly key: string;
  readonly moves: Lifecycle;
  /** It begins from nothing, though the search was given a state. */
  readonly fromEmpty: boolean;
}

export interface Reproduced {
  readonly trial: Trial;
  readonly breach: Breach;
}

/** A large module gets fewer attempts, so that they come to about so much work. */
const ATTEMPTS = { fewest: 24, most: 400, work: 1800 };

function attemptsFor({ history, setup }: Trial): number {
  const events = history.reduce((sum, { outcome }) => sum + outcome.events.length, 0);
  const work = workOf(setup.versions.current.flow, { steps: history.length, events });
  return Math.max(ATTEMPTS.fewest, Math.min(ATTEMPTS.most, ATTEMPTS.work / work));
}

/** Dropping a step changes what a schedule means, so a race gets a few other schedules to show itself in. */
const OTHER_SCHEDULES = [1, 2, 3];

/** Those behind the failure, and those that decide whether its block, and the module that it is in, has instances. */
function variablesNear(failure: Failure, version: ModuleVersion): string[] {
  const { flow } = version;
  const own = flow.sites.declarationOf(failure.address);
  const counts = own ? [flow.repetition(own.site, own.resource)] : [];
  for (let { caller } = flow.sites.siteOf(failure.address); caller; caller = caller.site.caller) {
    counts.push(flow.repetition(caller.site, caller.call));
  }
  return [...variablesBehind(failure, version), ...variablesReaching(counts, version)];
}

const otherErrors = ({ last }: Trial): number =>
  new Set(last?.outcome.failures.map(({ diagnostic }) => diagnostic.range?.start)).size;

/** The lifecycle as far as its first step with the breach, if it has one. */
export function reproduced(
  player: Player,
  { key, moves, fromEmpty }: Counterexample,
  supplies = true,
): Reproduced | undefined {
  for (const trial of player.play(moves, fromEmpty, supplies)) {
    const breach = trial.breaches.find((other) => other.key === key);
    if (breach) return { trial, breach };
  }
  return undefined;
}

/** The simplest lifecycle found that fails in the same way, with no more errors beside it, and that `mayBe` allows. */
export function shrink(
  setup: Setup,
  player: Player,
  counterexample: Counterexample,
  deadline: Deadline,
  mayBe: (simpler: Reproduced) => boolean = () => true,
): Reproduced {
  const first = reproduced(player, counterexample);
  if (!first) throw new Error(`a lifecycle did not fail again when it was replayed: ${counterexample.key}`);
  const shrunkWith = (supplies: boolean): Reproduced =>
    simplest(setup, first, deadline, (moves) => {
      const simpler = reproduced(player, { ...counterexample, moves }, supplies);
      return simpler && mayBe(simpler) ? simpler : undefined;
    });
  // Finding what each candidate expects outside takes an apply of its own, and most lifecycles expect nothing.
  const { history } = first.trial;
  const quick = movesIn(history).length === history.length && shrunkWith(false);
  return (quick && reproduced(player, { ...counterexample, moves: movesIn(quick.trial.history) })) || shrunkWith(true);
}

function simplest(
  setup: Setup,
  first: Reproduced,
  deadline: Deadline,
  play: (moves: Lifecycle) => Reproduced | undefined,
): Reproduced {
  const tried = new Set([JSON.stringify(movesIn(first.trial.history))]);
  const reproduce = (candidate: Lifecycle): Reproduced | undefined => {
    const text = JSON.stringify(candidate);
    if (tried.has(text)) return undefined;
    tried.add(text);
    return play(candidate);
  };

  let best = first;
  const improve = (candidates: Iterable<Lifecycle>): boolean => {
    for (const candidate of candidates) {
      const isRace = candidate.some(({ step }) => step.do !== "drift" && step.schedule !== 0);
      const variants = [candidate, ...(isRace ? OTHER_SCHEDULES.map((other) => withSchedule(candidate, other)) : [])];
      for (const variant of variants) {
        if (tried.size > attemptsFor(best.trial) || hasPassed(deadline)) return false;
        const result = reproduce(variant);
        if (!result || otherErrors(result.trial) > otherErrors(best.trial)) continue;
        best = result;
        return true;
      }
    }
    return false;
  };
  // Most variables have nothing to do with a failure, and dropping them first makes every later attempt cheap.
  const { failure } = best.breach;
  if (failure)
    improve([keepingOnly(movesIn(best.trial.history), variablesNear(failure, setup.versions.current), setup)]);
  for (let progress = true; progress; ) {
    progress = false;
    for (const simplifier of SIMPLIFIERS) {
      while (improve(simplifier(movesIn(best.trial.history), setup))) progress = true;
    }
  }
  return best;
}
