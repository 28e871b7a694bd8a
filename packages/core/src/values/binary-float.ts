/** Exactly `mantissa × 2^exponent`. */
export interface BinaryFloat {
  readonly mantissa: bigint;
  readonly exponent: number;
}

export const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);

export function bitLength(value: bigint): number {
  if (value === 0n) return 0;
  const hex = magnitude(value).toString(16);
  return hex.length * 4 + 28 - Math.clz32(Number.parseInt(hex.charAt(0), 16));
}

/** The nearest number of `precision` bits, ties to even, with an odd mantissa unless it is zero. */
export function round({ mantissa, exponent }: BinaryFloat, precision: number): BinaryFloat {
  if (mantissa === 0n) return { mantissa, exponent: 0 };
  let kept = magnitude(mantissa);
  const excess = Math.max(0, bitLength(kept) - precision);
  if (excess > 0) {
    const dropped = BigInt.asUintN(excess, kept);
    const half = 1n << BigInt(excess - 1);
    kept >>= BigInt(excess);
    if (dropped > half || (dropped === half && (kept & 1n) === 1n)) kept += 1n;
  }
  const zeros = bitLength(kept & -kept) - 1;
  kept >>= BigInt(zeros);
  return { mantissa: mantissa < 0n ? -kept : kept, exponent: exponent + excess + zeros };
}

export const negated = ({ mantissa, exponent }: BinaryFloat): BinaryFloat => ({ mantissa: -mantissa, exponent });

export function sum(left: BinaryFloat, right: BinaryFloat): BinaryFloat {
  const exponent = Math.min(left.exponent, right.exponent);
  const aligned = (float: BinaryFloat): bigint => float.mantissa << BigInt(float.exponent - exponent);
  return { mantissa: aligned(left) + aligned(right), exponent };
}

export function product(left: BinaryFloat, right: BinaryFloat): BinaryFloat {
  return { mantissa: left.mantissa * right.mantissa, exponent: left.exponent + right.exponent };
}

/** Has enough bits to round correctly to `precision`: the last one says whether anything was left over. */
export function quotient(left: BinaryFloat, right: BinaryFloat, precision: number): BinaryFloat {
  const shift = Math.max(0, precision + 2 + bitLength(right.mantissa) - bitLength(left.mantissa));
  const dividend = magnitude(left.mantissa) << BigInt(shift);
  const divisor = magnitude(right.mantissa);
  const bits = ((dividend / divisor) << 1n) | (dividend % divisor === 0n ? 0n : 1n);
  const negative = left.mantissa < 0n !== right.mantissa < 0n;
  return { mantissa: negative ? -bits : bits, exponent: left.exponent - right.exponent - shift - 1 };
}

/** Rounds towards zero. */
export function truncated({ mantissa, exponent }: BinaryFloat): bigint {
  return exponent >= 0 ? mantissa << BigInt(exponent) : mantissa / (1n << BigInt(-exponent));
}

export function nearestDouble(float: BinaryFloat): number {
  const { mantissa, exponent } = round(float, 53);
  // In two halves, since 2^exponent alone may be out of range when the product is not.
  const half = Math.trunc(exponent / 2);
  return Number(mantissa) * 2 ** half * 2 ** (exponent - half);
}

export function fromDouble(finite: number): BinaryFloat {
  let scaled = finite;
  let exponent = 0;
  for (; !Number.isInteger(scaled); exponent -= 32) scaled *= 2 ** 32;
  return { mantissa: BigInt(scaled), exponent };
}
