import { cached } from "@tfsim/core/cached.js";
import type { Place } from "./logic/place.js";
import type { Solution } from "./logic/solve.js";

/** What a solution asks of one part of the inputs. */
export interface Demand {
  readonly place: Place;
  isNull?: boolean;
  is?: string | true;
  readonly isNot: (string | true)[];
  readonly has: Map<string, boolean>;
  size?: number;
  number?: number;
  readonly parts: Demand[];
}

/** One for each root variable that the solution speaks of. */
export function demandsOf({ atoms, quantities }: Solution): Demand[] {
  const roots: Demand[] = [];
  const demandAt: (place: Place) => Demand = cached((place) => {
    const demand: Demand = { place, isNot: [], has: new Map(), parts: [] };
    (typeof place.parent === "string" ? roots : demandAt(place.parent).parts).push(demand);
    return demand;
  });
  for (const [atom, holds] of atoms) {
    if (atom.kind === "null") demandAt(atom.place).isNull = holds;
    else if (atom.kind === "has") demandAt(atom.place).has.set(atom.key, holds);
    else if (atom.kind === "is" && holds) demandAt(atom.place).is = atom.value;
    else if (atom.kind === "is") demandAt(atom.place).isNot.push(atom.value);
  }
  for (const [{ place, isSize }, value] of quantities) if (place) demandAt(place)[isSize ? "size" : "number"] = value;
  return roots;
}
