import type { Atom, Bound, Quantity } from "./formula.js";

type Side = Quantity | undefined;

interface Edge extends Omit<Bound, "kind"> {
  readonly atom?: Atom;
}

const edgeOf = (atom: Bound, holds: boolean): Edge =>
  holds
    ? { left: atom.left, right: atom.right, most: atom.most, atom }
    : { left: atom.right, right: atom.left, most: -atom.most - 1, atom };

/** The most that each quantity can exceed `origin` by. Nothing if the edges contradict each other. */
function distancesFrom(origin: Side, edges: readonly Edge[], everywhere = false): Map<Side, number> | undefined {
  const distances = new Map<Side, number>([[origin, 0]]);
  const unreached = everywhere ? 0 : Number.POSITIVE_INFINITY;
  for (let round = 0; round <= edges.length; round++) {
    let isSettled = true;
    for (const { left, right, most } of edges) {
      const distance = (distances.get(right) ?? unreached) + most;
      if (distance >= (distances.get(left) ?? unreached)) continue;
      distances.set(left, distance);
      isSettled = false;
    }
    if (isSettled) return distances;
  }
  return undefined;
}

/** The bounds on whole numbers that a search has taken, as a stack. */
export class Bounds {
  readonly #edges: Edge[] = [];

  /** Gives the atoms that contradict each other, if some now do. Either way `pop` takes the bound back. */
  push(atom: Bound, holds: boolean): Atom[] | undefined {
    this.#edges.push(edgeOf(atom, holds));
    const related = this.#around(atom.left ?? atom.right);
    return distancesFrom(undefined, related, true) ? undefined : related.flatMap((edge) => edge.atom ?? []);
  }

  pop(): void {
    this.#edges.pop();
  }

  /** A value for each quantity of an input, as near as may be to the one that is `wanted`. */
  solution(wanted: (quantity: Quantity) => number): Map<Quantity, number> {
    const values = new Map<Quantity, number>();
    const fixed: Edge[] = [];
    for (const quantity of new Set(this.#edges.flatMap(({ left, right }) => [left, right]))) {
      if (!quantity?.place) continue;
      const edges = [...this.#around(quantity), ...fixed];
      const high = distancesFrom(undefined, edges)?.get(quantity) ?? Number.POSITIVE_INFINITY;
      const low = 0 - (distancesFrom(quantity, edges)?.get(undefined) ?? Number.POSITIVE_INFINITY);
      const value = Math.min(high, Math.max(low, Math.round(wanted(quantity))));
      values.set(quantity, value);
      fixed.push({ left: quantity, right: undefined, most: value }, { left: undefined, right: quantity, most: -value });
    }
    return values;
  }

  /** The edges that link a quantity to others, and those others to zero. */
  #around(start: Side): Edge[] {
    const quantities = new Set([start]);
    const edges = new Set<Edge>();
    for (const quantity of quantities) {
      if (!quantity) continue;
      if (quantity.isSize) edges.add({ left: undefined, right: quantity, most: 0 });
      for (const edge of this.#edges) {
        if (edge.left !== quantity && edge.right !== quantity) continue;
        edges.add(edge);
        quantities.add(edge.left).add(edge.right);
      }
    }
    return [...edges];
  }
}
