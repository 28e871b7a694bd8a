import type { Place } from "./place.js";

/** A whole number that the solver chooses. */
export interface Quantity {
  readonly id: number;
  /** It is never negative. */
  readonly isSize: boolean;
  /** The input that it is the size or the value of. */
  readonly place: Place | undefined;
}

/** `left - right <= most`, where a side that is missing is zero. */
export interface Bound {
  readonly kind: "bound";
  readonly left: Quantity | undefined;
  readonly right: Quantity | undefined;
  readonly most: number;
}

export type InputFact = { readonly place: Place } & (
  | { readonly kind: "null" }
  | { readonly kind: "is"; readonly value: string | true }
  | { readonly kind: "has"; readonly key: string }
);

export type Atom =
  | Bound
  | InputFact
  /** What the analysis cannot see into. It may be either way, and no choice of inputs is known to decide it. */
  | { readonly kind: "open" }
  /** Which of several elements or types is meant. Either way is as good. */
  | { readonly kind: "choice" };

/** Negation is only ever on an atom. */
export class Clause {
  #opposite: Clause | undefined;
  readonly height: number;

  constructor(
    readonly kind: "all" | "any" | "holds" | "fails",
    readonly parts: readonly Clause[],
    readonly atom?: Atom,
  ) {
    this.height = parts.reduce((most, part) => Math.max(most, part.height + 1), 0);
  }

  get opposite(): Clause {
    if (!this.#opposite) {
      const parts = this.parts.map((part) => part.opposite);
      this.#opposite = new Clause(OPPOSITES[this.kind], parts, this.atom);
      this.#opposite.#opposite = this;
    }
    return this.#opposite;
  }

  isOppositeOf(other: Clause): boolean {
    return this.#opposite === other;
  }
}

const OPPOSITES = { all: "any", any: "all", holds: "fails", fails: "holds" } as const;

/** Deeper formulas would overflow the stack of what walks them. */
const MOST_HEIGHT = 400;

export type Formula = boolean | Clause;

export const holds = (atom: Atom): Clause => new Clause("holds", [], atom);
export const open = (): Clause => holds({ kind: "open" });
export const choice = (): Clause => holds({ kind: "choice" });

export const not = (formula: Formula): Formula => (typeof formula === "boolean" ? !formula : formula.opposite);

function joined(kind: "all" | "any", formulas: readonly Formula[]): Formula {
  const deciding = kind === "any";
  const parts: Clause[] = [];
  for (const formula of formulas) {
    if (formula === deciding) return deciding;
    if (typeof formula === "boolean" || parts.includes(formula)) continue;
    if (parts.some((part) => part.isOppositeOf(formula))) return deciding;
    parts.push(formula);
  }
  if (parts.length <= 1) return parts[0] ?? !deciding;
  const clause = new Clause(kind, parts);
  return clause.height > MOST_HEIGHT ? open() : clause;
}

export const and = (...formulas: readonly Formula[]): Formula => joined("all", formulas);
export const or = (...formulas: readonly Formula[]): Formula => joined("any", formulas);

export function ifElse(condition: Formula, whenTrue: Formula, whenFalse: Formula): Formula {
  if (whenTrue === whenFalse) return whenTrue;
  if (whenTrue === true || whenFalse === false) return or(and(condition, whenTrue), whenTrue === true && whenFalse);
  if (whenFalse === true || whenTrue === false) return ifElse(not(condition), whenFalse, whenTrue);
  return or(and(condition, whenTrue), and(not(condition), whenFalse));
}

export function clausesIn(formula: Formula): Set<Clause> {
  const clauses = new Set(typeof formula === "boolean" ? [] : [formula]);
  for (const { parts } of clauses) for (const part of parts) clauses.add(part);
  return clauses;
}

/** The parts of the inputs that a formula speaks of. */
export function placesIn(formula: Formula): Set<Place> {
  const places = new Set<Place>();
  for (const { atom } of clausesIn(formula)) {
    const subjects = atom?.kind === "bound" ? [atom.left, atom.right] : atom && "place" in atom ? [atom] : [];
    for (const subject of subjects) if (subject?.place) places.add(subject.place);
  }
  return places;
}
