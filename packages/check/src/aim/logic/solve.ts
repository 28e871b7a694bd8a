import { Bounds } from "./bounds.js";
import type { Atom, Clause, Formula, Quantity } from "./formula.js";
import type { Start } from "./start.js";

export interface Solution {
  readonly atoms: ReadonlyMap<Atom, boolean>;
  readonly quantities: ReadonlyMap<Quantity, number>;
  /** It counts on something that no input is known to decide. */
  readonly hopes: boolean;
}

/** `undecided` when the search ran out of steps. */
export type Answer = Solution | "impossible" | "undecided";

const MOST_VISITS = 60_000;
const TRUE = -1;
const FALSE = Number.POSITIVE_INFINITY;

/** Takes the cheapest way through a formula, one atom at a time, and jumps back over those that had no part in a dead end. */
class Search {
  readonly #atoms = new Map<Atom, boolean>();
  readonly #bounds = new Bounds();
  /** What is left to pay for each clause, under the atoms taken so far. */
  readonly #costs = new Map<Clause, number>();
  #visits = 0;

  constructor(
    private readonly goal: Clause,
    private readonly start: Start,
  ) {}

  /** A set of atoms is a dead end: it cannot be as it has been taken. */
  search(): Solution | Set<Atom> | "undecided" {
    this.#costs.clear();
    const cost = this.cost(this.goal);
    if (cost === TRUE) return this.#solution();
    if (cost === FALSE) return this.#whyFalse();
    if (this.#visits > MOST_VISITS) return "undecided";
    const { atom, kind } = this.#nextIn(this.goal) as Clause & { atom: Atom };
    const first = this.#searchWith(atom, kind === "holds");
    if (!(first instanceof Set) || !first.delete(atom)) return first;
    const second = this.#searchWith(atom, kind !== "holds");
    return second instanceof Set && second.delete(atom) ? new Set([...first, ...second]) : second;
  }

  cost(clause: Clause): number {
    const { atom, kind, parts } = clause;
    this.#visits++;
    if (atom) {
      const truth = atom.kind === "null" && !atom.place.expectsNull ? false : this.#atoms.get(atom);
      if (truth === undefined) return this.start.costOf(atom, kind === "holds");
      return truth === (kind === "holds") ? TRUE : FALSE;
    }
    let cost = this.#costs.get(clause);
    if (cost !== undefined) return cost;
    cost = kind === "all" ? TRUE : FALSE;
    for (const part of parts) {
      const next = this.cost(part);
      if (kind === "any") cost = Math.min(cost, next);
      else if (next !== TRUE) cost = Math.max(cost, 0) + next;
      if (cost === (kind === "all" ? FALSE : TRUE)) break;
    }
    this.#costs.set(clause, cost);
    return cost;
  }

  #searchWith(atom: Atom, holds: boolean): ReturnType<Search["search"]> {
    const clash = atom.kind === "bound" ? this.#bounds.push(atom, holds) : this.#otherValueOf(atom, holds);
    this.#atoms.set(atom, holds);
    const result = clash ? new Set(clash) : this.search();
    this.#atoms.delete(atom);
    if (atom.kind === "bound") this.#bounds.pop();
    return result;
  }

  #otherValueOf(atom: Atom, holds: boolean): Atom[] | undefined {
    if (atom.kind !== "is" || !holds) return undefined;
    for (const [other, isTaken] of this.#atoms) {
      if (isTaken && other.kind === "is" && other.place === atom.place) return [atom, other];
    }
    return undefined;
  }

  /** An atom that must hold comes before any that leaves a choice. */
  #nextIn(clause: Clause): Clause {
    const required = new Set([clause]);
    let hardest: Clause | undefined;
    for (const next of required) {
      if (next.atom) return next;
      const undecided = next.parts.filter((part) => this.cost(part) !== TRUE && this.cost(part) !== FALSE);
      if (next.kind === "all" || undecided.length === 1) for (const part of undecided) required.add(part);
      else if (!hardest || this.cost(next) > this.cost(hardest)) hardest = next;
    }
    const { parts } = hardest as Clause;
    return this.#nextIn(parts.reduce((best, part) => (this.cost(part) < this.cost(best) ? part : best)));
  }

  #whyFalse(): Set<Atom> {
    const atoms = new Set<Atom>();
    const clauses = new Set([this.goal]);
    for (const { atom, kind, parts } of clauses) {
      if (atom) atoms.add(atom);
      else if (kind === "any") for (const part of parts) clauses.add(part);
      else clauses.add(parts.find((part) => this.cost(part) === FALSE) as Clause);
    }
    return atoms;
  }

  #solution(): Solution {
    return {
      atoms: new Map(this.#atoms),
      quantities: this.#bounds.solution((quantity) => this.start.amountOf(quantity) ?? 1),
      hopes: [...this.#atoms.keys()].some(({ kind }) => kind === "open"),
    };
  }
}

const NO_CHANGE: Solution = { atoms: new Map(), quantities: new Map(), hopes: false };

/** Finds what inputs must be for a formula to hold, with few changes from the start. */
export function solve(goal: Formula, start: Start): Answer {
  if (typeof goal === "boolean") return goal ? NO_CHANGE : "impossible";
  const result = new Search(goal, start).search();
  return result instanceof Set ? "impossible" : result;
}

/** Roughly how far from the start a solution lies. */
export const distanceTo = (goal: Formula, start: Start): number =>
  typeof goal === "boolean" ? 0 : new Search(goal, start).cost(goal);
