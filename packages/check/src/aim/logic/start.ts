import type { Json } from "@tfsim/core/values/json.js";
import { isRecord } from "../../inputs/data.js";
import type { Atom, Quantity } from "./formula.js";

const COSTS = { kept: 0, unseen: 0.4, changed: 1, emptied: 1.5, hoped: 6, odd: 7 };

/** The inputs that a solution should stay close to. */
export class Start {
  readonly #truths = new Map<Atom, boolean | undefined>();

  constructor(readonly variableValue: (variable: string) => Json | undefined) {}

  /** How much it takes to make an atom go this way. */
  costOf(atom: Atom, holds: boolean): number {
    if (atom.kind === "open") return COSTS.hoped;
    if (atom.kind === "choice") return COSTS.kept;
    if (!this.#truths.has(atom)) this.#truths.set(atom, this.#truthOf(atom));
    const truth = this.#truths.get(atom);
    if (holds && truth !== true && this.#isOdd(atom)) return COSTS.odd;
    if (holds && truth === false && atom.kind === "bound" && !atom.right && atom.most === 0) return COSTS.emptied;
    return truth === undefined ? COSTS.unseen : truth === holds ? COSTS.kept : COSTS.changed;
  }

  amountOf({ place, isSize }: Quantity): number | undefined {
    const value = place?.valueIn(this.variableValue) ?? undefined;
    if (!isSize) return typeof value === "number" ? value : undefined;
    return typeof value === "string" || typeof value === "object" ? Object.keys(value).length : undefined;
  }

  /** Few callers empty a string, or pass a negative number. */
  #isOdd(atom: Atom): boolean {
    if (atom.kind !== "bound" || !atom.left?.place || atom.right) return false;
    return atom.most < 0 || (atom.most === 0 && typeof atom.left.place.valueIn(this.variableValue) === "string");
  }

  #truthOf(atom: Exclude<Atom, { kind: "open" | "choice" }>): boolean | undefined {
    if (atom.kind === "bound") {
      const [left, right] = [atom.left, atom.right].map((side) => (side ? this.amountOf(side) : 0));
      return left === undefined || right === undefined ? undefined : left - right <= atom.most;
    }
    const value = atom.place.valueIn(this.variableValue);
    if (atom.kind === "null") return value === null;
    if (atom.kind === "has") return isRecord(value) && Object.hasOwn(value, atom.key);
    return value === undefined ? undefined : value === atom.value;
  }
}
