import { changedNames, sameData } from "../inputs/data.js";
import type { Move } from "../lifecycle/move.js";
import { movesIn } from "../lifecycle/played-step.js";
import type { Counterexample } from "./shrink.js";
import type { Trial } from "./trial.js";

export interface Sighting extends Counterexample {
  readonly run: number;
  /** How many properties its last step breaks. A shrinker cannot invent the inputs that would mend the others. */
  readonly breaches: number;
  /** It is one step with the values of a tfvars file, a test or an example. */
  readonly isWritten?: boolean;
}

const MOST_ROUTES = 3;

/** A shrinker can drop a fault, but cannot turn it into a change of inputs, so it is given the plainest start. */
function roughness({ moves }: Sighting): number {
  const isRough = ({ step }: Move): boolean =>
    step.do === "drift" || [step.faults, step.interruptAfter, step.replace, step.target, step.caller].some(Boolean);
  return moves.length + moves.filter(isRough).length * 2;
}

const inputsSet = ({ moves }: Sighting): number =>
  Object.keys(moves.findLast(({ inputs }) => inputs)?.inputs ?? {}).length;

function plainestFirst(a: Sighting, b: Sighting): number {
  const by = (measure: (of: Sighting) => number): number => measure(a) - measure(b);
  return by(roughness) || by(({ breaches }) => breaches) || by(inputsSet) || by(({ run }) => run);
}

/** The variables that the last change of inputs is about. Written values may fail where invented ones are excused. */
function routeOf({ moves, isWritten }: Sighting): string {
  if (isWritten) return "(written)";
  const [before, after] = moves.flatMap(({ inputs }) => (inputs ? [inputs] : [])).slice(-2);
  return before && after ? changedNames(before, after).sort().join() : "";
}

/**
 * The plainest sighting of each breach by each route, whatever the order that they arrive in. One change of inputs may
 * be excused, and another that fails at the same place be a bug.
 */
export class Sightings {
  readonly #byKey = new Map<string, Map<string, Sighting>>();

  /** How many breaches were seen. */
  get size(): number {
    return this.#byKey.size;
  }

  add(sighting: Sighting): void {
    const routes = this.#byKey.get(sighting.key) ?? new Map<string, Sighting>();
    const route = routeOf(sighting);
    const kept = routes.get(route);
    if (!kept || plainestFirst(sighting, kept) < 0) this.#byKey.set(sighting.key, routes.set(route, sighting));
  }

  /** Those of a trial's last step. */
  addAll({ breaches, history }: Trial, fromEmpty: boolean, run: number): void {
    const only = breaches.length > 0 && history.length === 1 ? history[0] : undefined;
    const isWritten = only?.version.starts.found.some((inputs) => sameData(inputs, only.inputs)) === true;
    for (const { key } of breaches)
      this.add({ key, moves: movesIn(history), fromEmpty, run, breaches: breaches.length, isWritten });
  }

  /** For each breach, the sightings to judge until one is not excused. */
  candidates(): Sighting[][] {
    return [...this.#byKey.values()].map((routes) =>
      [...routes.values()]
        .sort((a, b) => plainestFirst(a, b) || (routeOf(a) < routeOf(b) ? -1 : 1))
        .slice(0, MOST_ROUTES),
    );
  }
}
