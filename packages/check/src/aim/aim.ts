import { cached } from "@tfsim/core/cached.js";
import { validatingHost } from "@tfsim/core/eval/scope.js";
import type { Inputs } from "../inputs/data.js";
import type { InputSpace } from "../inputs/space.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import type { Random } from "../random.js";
import { demandsOf } from "./demands.js";
import { fitted } from "./fit.js";
import { type Goal, goalsOf } from "./goals.js";
import { and, type Formula, placesIn } from "./logic/formula.js";
import { type Answer, distanceTo, type Solution, solve } from "./logic/solve.js";
import { Start } from "./logic/start.js";

const COST_OF_A_VARIABLE = 0.15;

export const variablesIn = (formula: Formula): Set<string> =>
  new Set([...placesIn(formula)].map(({ variable }) => variable));

/** Finds inputs under which an apply of one version comes to a goal, or shows that there are none. */
export class Aim {
  readonly goals: readonly Goal[];
  readonly #validity: ReadonlyMap<string, Formula>;
  readonly #space: InputSpace;
  readonly #startAt = cached((inputs: Inputs) => new Start((name) => this.#space.valueOf(inputs, name)));

  constructor({ configuration: { rules, files, functions }, flow, space }: ModuleVersion) {
    const { all, validity } = goalsOf(flow.sites.root, space, validatingHost(rules, files, functions));
    this.goals = all;
    this.#validity = new Map([...validity].filter(([, formula]) => formula !== true));
    this.#space = space;
  }

  /** Among the inputs that pass the module's validations. */
  solve(condition: Formula, start: Inputs): Answer {
    if (this.#validity.size === 0) return solve(condition, this.#startAt(start));
    const variables = variablesIn(condition);
    // A validation may speak of other variables, and theirs of more.
    for (const name of variables)
      for (const other of variablesIn(this.#validity.get(name) ?? true)) variables.add(other);
    const valid = [...variables].map((name) => this.#validity.get(name) ?? true);
    return solve(and(condition, ...valid), this.#startAt(start));
  }

  /** The start from which the fewest changes seem to be needed. Inputs that set less are quicker to run and to shrink. */
  nearest(condition: Formula, starts: readonly Inputs[]): Inputs | undefined {
    const distances = starts.map(
      (inputs) => distanceTo(condition, this.#startAt(inputs)) + COST_OF_A_VARIABLE * Object.keys(inputs).length,
    );
    return starts[distances.indexOf(Math.min(...distances))];
  }

  /** They may miss the goal, since not all of a module is followed. Only a run can tell. */
  inputsFor(solution: Solution, start: Inputs, random: Random): Inputs | undefined {
    return fitted(start, demandsOf(solution), this.#space, random);
  }
}

export const aimAt: (version: ModuleVersion) => Aim = cached((version) => new Aim(version));
