import { bitLength, negated, product, quotient, round, sum } from "./binary-float.js";
import { bigInteger, FULL_PRECISION, MAX_DECIMAL_EXPONENT, Num, rounded } from "./number.js";

// An operation gives nothing where the answer is no number, as in 0 / 0, or is out of range.

const MAX_BINARY_EXPONENT = MAX_DECIMAL_EXPONENT * 4;

const inRange = (result: Num): Num | undefined =>
  Math.abs(result.big?.exponent ?? 0) > MAX_BINARY_EXPONENT ? undefined : result;

const widest = (left: Num, right: Num): number => Math.max(left.precision, right.precision);

/** Zero or infinite: the other operand then matters only by its sign. */
const isExtreme = (number: Num): boolean => number.sign === 0 || !number.isFinite;
const bySign = (number: Num): number => (isExtreme(number) ? number.value : number.sign);
const extreme = (value: number, precision: number): Num | undefined =>
  Number.isNaN(value) ? undefined : new Num(value, precision);

export function negate({ value, precision, big }: Num): Num {
  return new Num(-value, precision, big && negated(big));
}

export function add(left: Num, right: Num): Num | undefined {
  const precision = widest(left, right);
  const quick = left.value + right.value;
  if (!left.big && !right.big && Number.isSafeInteger(quick)) return new Num(quick, precision);
  if (!left.isFinite || !right.isFinite) return extreme(bySign(left) + bySign(right), precision);
  return rounded(sum(left.exact, right.exact), precision);
}

export function subtract(left: Num, right: Num): Num | undefined {
  return add(left, negate(right));
}

/** Unlike the other operations, this widens the precision to hold the product, up to the full one. */
export function multiply(left: Num, right: Num): Num | undefined {
  const precision = widest(left, right);
  const quick = left.value * right.value;
  if (!left.big && !right.big && Number.isSafeInteger(quick)) return new Num(quick, precision);
  if (isExtreme(left) || isExtreme(right)) return extreme(bySign(left) * bySign(right), precision);
  const result = round(product(left.exact, right.exact), FULL_PRECISION);
  return inRange(rounded(result, Math.max(precision, bitLength(result.mantissa))));
}

export function divide(left: Num, right: Num): Num | undefined {
  const precision = widest(left, right);
  if (isExtreme(left) || isExtreme(right)) return extreme(bySign(left) / bySign(right), precision);
  if (!left.big && !right.big && left.value % right.value === 0) return new Num(left.value / right.value, precision);
  return inRange(rounded(quotient(left.exact, right.exact, precision), precision));
}

/** Has the sign and the precision of the dividend, and is the dividend itself when the divisor is zero. */
export function modulo(left: Num, right: Num): Num | undefined {
  if (right.sign === 0 || (left.sign === 0 && right.isFinite && !right.hasMinus)) return left;
  if (!left.isFinite || !right.isFinite) return undefined;
  const { precision } = left;
  if (!left.big && !right.big) return new Num((left.value % right.value) + 0, precision);
  const ratio = divide(left, right);
  if (!ratio) return undefined;
  const whole = round(product(right.exact, bigInteger(ratio.toBigInt(), precision).exact), precision);
  return rounded(sum(left.exact, negated(whole)), precision);
}

/** Negative, zero or positive, by exact value. */
export function compareNumbers(left: Num, right: Num): number {
  if (left.value !== right.value) return left.value < right.value ? -1 : 1;
  if (!left.big && !right.big) return 0;
  if (!left.isFinite || !right.isFinite) return left.isFinite ? -right.sign : left.sign;
  return Math.sign(Number(sum(left.exact, negated(right.exact)).mantissa));
}

/** As `==`: fractions are equal when they print the same, whatever their precisions. */
export function numbersEqual(left: Num, right: Num): boolean {
  if (!left.big || !right.big) return left.big === right.big && left.value === right.value;
  if (left.isInteger || right.isInteger) return compareNumbers(left, right) === 0;
  return left.toString() === right.toString();
}
