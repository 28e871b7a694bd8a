// Reading a module symbolically can take time that is exponential in its size. Past these limits a value is taken to be
// anything at all, which loses proofs and never gives a wrong one.

const MOST_DEPTH = 350;

let depth = 0;
let left = Number.POSITIVE_INFINITY;

/** Counts steps and not time, so that every machine stops at the same point. */
export function withBudget<T>(steps: number, work: () => T): T {
  left = steps;
  try {
    return work();
  } finally {
    [depth, left] = [0, Number.POSITIVE_INFINITY];
  }
}

export function ifAffordable<T>(exactly: () => T, roughly: () => T): T {
  if (depth >= MOST_DEPTH || left-- <= 0) return roughly();
  depth++;
  const result = exactly();
  depth--;
  return result;
}
