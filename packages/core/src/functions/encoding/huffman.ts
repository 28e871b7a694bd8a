/** The length of each symbol's code, in the best code with none longer than `longest`. Ties fall as they do in Go. */
export function codeLengths(counts: readonly number[], longest: number): number[] {
  const leaves = counts.flatMap((weight, symbol) => (weight > 0 ? [{ weight, symbols: [symbol] }] : []));
  if (leaves.length <= 2) return counts.map(Math.sign);
  leaves.sort((left, right) => left.weight - right.weight);
  // Package-merge: a symbol's length is how often it appears among the lightest packages.
  let row = leaves;
  for (let level = 1; level < Math.min(longest, leaves.length - 1); level++) {
    const packages = row.flatMap((second, at) => {
      const first = at % 2 === 1 ? row[at - 1] : undefined;
      return first ? [{ weight: first.weight + second.weight, symbols: [...first.symbols, ...second.symbols] }] : [];
    });
    row = [...packages, ...leaves].sort((left, right) => left.weight - right.weight);
  }
  return tally(
    row.slice(0, 2 * leaves.length - 2).flatMap(({ symbols }) => symbols),
    counts.length,
  );
}

/** How often each of the first `size` symbols appears. */
export function tally(symbols: readonly number[], size: number): number[] {
  const counts = new Array<number>(size).fill(0);
  for (const symbol of symbols) counts[symbol] = (counts[symbol] ?? 0) + 1;
  return counts;
}

/** Some bits, written lowest first. */
export type Bits = readonly [value: number, count: number];

/** The canonical code with these lengths. */
export function encoderOf(lengths: readonly number[]): (symbol: number) => Bits {
  const codes = new Map<number, Bits>();
  let code = 0;
  for (let length = 1; length <= Math.max(...lengths); length++, code *= 2) {
    for (const [symbol, own] of lengths.entries()) {
      if (own !== length) continue;
      const highestLast = [...(code++).toString(2).padStart(length, "0")].reverse().join("");
      codes.set(symbol, [Number.parseInt(highestLast, 2), length]);
    }
  }
  return (symbol) => codes.get(symbol) ?? [0, 0];
}
