import {
  type BinaryFloat,
  bitLength,
  fromDouble,
  nearestDouble,
  product,
  quotient,
  round,
  truncated,
} from "./binary-float.js";
import { positional, shortestDecimal } from "./decimal.js";

/** Bits in a number that was written out, in a configuration or in a string. */
export const FULL_PRECISION = 512;

/** Bits in a number that was counted, such as a length or an index. */
const INTEGER_PRECISION = 64;

/** The largest power of ten, up or down, that a number may be written with. */
export const MAX_DECIMAL_EXPONENT = 100_000;

/** A binary float that carries its precision, which decides how it prints and how sums with it round. */
export class Num {
  readonly kind = "number";
  #text: string | undefined;

  /** @internal Use `int`, `float`, `bigInteger`, `rounded` or `parseNumber`. */
  constructor(
    /** The nearest JavaScript number: exact for a safe integer, a signed zero or an infinity. */
    readonly value: number,
    /** @internal */ readonly precision: number,
    /** @internal Present for every other number. */
    readonly big?: BinaryFloat,
  ) {}

  /** @internal */
  get isFinite(): boolean {
    return this.big !== undefined || Number.isFinite(this.value);
  }

  /** @internal */
  get isInteger(): boolean {
    return this.big ? this.big.exponent >= 0 : Number.isFinite(this.value);
  }

  /** @internal True for negative zero too. */
  get hasMinus(): boolean {
    return this.value < 0 || Object.is(this.value, -0);
  }

  /** @internal */
  get sign(): number {
    if (this.value === 0 && !this.big) return 0;
    return this.hasMinus ? -1 : 1;
  }

  /** @internal The exact value of a finite number. */
  get exact(): BinaryFloat {
    return this.big ?? { mantissa: BigInt(this.value), exponent: 0 };
  }

  /** @internal The whole part of a finite number. */
  toBigInt(): bigint {
    return truncated(this.exact);
  }

  /** As `tostring` gives it: the shortest decimal that reads back the same, never with an exponent. */
  toString(): string {
    if (this.big) {
      this.#text ??= `${this.hasMinus ? "-" : ""}${positional(shortestDecimal(this.big, this.precision))}`;
      return this.#text;
    }
    if (!this.isFinite) return this.hasMinus ? "-Inf" : "+Inf";
    return Object.is(this.value, -0) ? "-0" : String(this.value);
  }
}

const SMALL_INTEGERS = Array.from({ length: 256 }, (_, value) => new Num(value, INTEGER_PRECISION));

/** A counted number, from a safe integer. */
export function int(value: number): Num {
  return SMALL_INTEGERS[value] ?? new Num(value, INTEGER_PRECISION);
}

/** The result of arithmetic on doubles, as in `pow` and `log`. Not for NaN. */
export function float(value: number): Num {
  return Number.isSafeInteger(value) || !Number.isFinite(value) ? new Num(value, 53) : rounded(fromDouble(value), 53);
}

/** Exact, unless a precision is given. */
export function bigInteger(value: bigint, precision = Math.max(bitLength(value), INTEGER_PRECISION)): Num {
  return rounded({ mantissa: value, exponent: 0 }, precision);
}

export function rounded(exact: BinaryFloat, precision: number): Num {
  const big = round(exact, precision);
  const value = nearestDouble(big);
  return big.exponent >= 0 && Number.isSafeInteger(value) ? new Num(value, precision) : new Num(value, precision, big);
}

const SHORT_INTEGER = /^-?\d{1,15}$/;
const INFINITY = /^[+-]?[Ii]nf$/;
const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:([eEpP])([+-]?\d+))?$/;

/** Reads what `tonumber` reads. Nothing if the text is no number, or is past `MAX_DECIMAL_EXPONENT`. */
export function parseNumber(text: string): Num | undefined {
  if (SHORT_INTEGER.test(text)) return new Num(Number(text), FULL_PRECISION);
  if (INFINITY.test(text)) return new Num(text.startsWith("-") ? -Infinity : Infinity, FULL_PRECISION);
  const match = DECIMAL.exec(text);
  if (!match) return undefined;
  const [, sign, whole = "", fraction = "", letter = "e", power = "0"] = match;
  if (Math.max(Math.abs(Number(power)), whole.length, fraction.length) > MAX_DECIMAL_EXPONENT) return undefined;
  const mantissa = BigInt(`${sign}${whole}${fraction}`);
  if (mantissa === 0n) return new Num(sign === "-" ? -0 : 0, FULL_PRECISION);
  const twos = Number(power) - fraction.length;
  const fives = letter.toLowerCase() === "e" ? twos : -fraction.length;
  const digits = { mantissa, exponent: twos };
  const scale = { mantissa: 5n ** BigInt(Math.abs(fives)), exponent: 0 };
  return rounded(fives >= 0 ? product(digits, scale) : quotient(digits, scale, FULL_PRECISION), FULL_PRECISION);
}
