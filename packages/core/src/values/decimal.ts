import { type BinaryFloat, bitLength, magnitude } from "./binary-float.js";

/** The magnitude `0.digits × 10^point`. The digits have no zero at either end, so zero has none. */
export interface Decimal {
  readonly digits: string;
  readonly point: number;
}

function trimmed(digits: string, point: number): Decimal {
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return { digits: digits.slice(0, end), point: end === 0 ? 0 : point };
}

export function exactDecimal({ mantissa, exponent }: BinaryFloat): Decimal {
  const scale = exponent >= 0 ? 1n << BigInt(exponent) : 5n ** BigInt(-exponent);
  const digits = (magnitude(mantissa) * scale).toString();
  return trimmed(digits, digits.length + Math.min(exponent, 0));
}

function cut({ digits, point }: Decimal, count: number, up: boolean): Decimal {
  if (!up) return trimmed(digits.slice(0, count), point);
  const raised = (BigInt(digits.slice(0, count)) + 1n).toString();
  return trimmed(raised, point + raised.length - count);
}

/** Keeps `count` significant digits, ties to even. */
export function roundDecimal(decimal: Decimal, count: number): Decimal {
  const { digits } = decimal;
  if (count >= digits.length) return decimal;
  if (count < 0) return trimmed("", 0);
  const tie = digits.slice(count) === "5";
  return cut(decimal, count, tie ? Number(digits.charAt(count - 1)) % 2 === 1 : digits.charAt(count) >= "5");
}

/** The fewest digits that stay within half a unit in the last place of a float of this precision. */
export function shortestDecimal(float: BinaryFloat, precision: number): Decimal {
  const exact = exactDecimal(float);
  const shift = precision + 1 - bitLength(float.mantissa);
  const halfUnits = magnitude(float.mantissa) << BigInt(shift);
  const bound = (step: bigint): string =>
    exactDecimal({ mantissa: halfUnits + step, exponent: float.exponent - shift }).digits;
  const [below, above] = [bound(-1n), bound(1n)];
  const boundsRoundHere = (halfUnits & 2n) === 0n;
  for (let count = 1; count <= exact.digits.length; count++) {
    const digitOf = (digits: string): number => Number(digits.charAt(count - 1));
    const [low, digit, high] = [digitOf(below), digitOf(exact.digits), digitOf(above)];
    const mayDrop = low !== digit || (boundsRoundHere && count === below.length);
    const mayRaise = high !== digit && (boundsRoundHere || digit + 1 < high || count < above.length);
    if (mayDrop && mayRaise) return roundDecimal(exact, count);
    if (mayDrop || mayRaise) return cut(exact, count, mayRaise && count < exact.digits.length);
  }
  return exact;
}

/** `1200`, `1.2` or `0.012`. */
export function positional({ digits, point }: Decimal): string {
  if (point >= digits.length) return digits.padEnd(Math.max(point, 1), "0");
  return point > 0 ? `${digits.slice(0, point)}.${digits.slice(point)}` : `0.${"0".repeat(-point)}${digits}`;
}

/** `1.2e+03`. */
export function scientific({ digits, point }: Decimal): string {
  const power = digits === "" ? 0 : point - 1;
  return `${positional({ digits, point: 1 })}e${power < 0 ? "-" : "+"}${String(Math.abs(power)).padStart(2, "0")}`;
}
