// Reading a module symbolically can take time that is exponential in its size. Past these limits a value is taken to be
// anything at all, which loses proofs and never gives a wrong one.

const MOST_DEPTH = 350;
/** For one outermost question, so that a nest of loops leaves steps for the rest of the module. */
const MOST_AT_ONCE = 1500;

let depth = 0;
let left = Number.POSITIVE_INFINITY;
let leftOfQuestion = MOST_AT_ONCE;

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
  if (depth === 0) leftOfQuestion = MOST_AT_ONCE;
  if (depth >= MOST_DEPTH || leftOfQuestion-- <= 0 || left-- <= 0) return roughly();
  depth++;
  const result = exactly();
  depth--;
  return result;
}
