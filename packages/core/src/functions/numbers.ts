import { add, compareNumbers, negate } from "../values/arithmetic.js";
import { list } from "../values/build.js";
import { describeType, isWhollyKnown, typeOf } from "../values/inspect.js";
import { bigInteger, float, int, MAX_DECIMAL_EXPONENT, Num } from "../values/number.js";
import { quote } from "../values/strings.js";
import { listType } from "../values/type.js";
import { Sequence, Unknown, type Value } from "../values/value.js";
import { callFailed, invalidArgument } from "./call-error.js";
import { convertArgument } from "./collections/shapes.js";
import { define, type FunctionDefinition, type FunctionTable } from "./definition.js";
import { aNumber, aValue, INNER_MARKS, wholeNumber } from "./parameters.js";

const onNumber = (transform: (number: Num) => Num): FunctionDefinition =>
  define({ parameters: [aNumber("num")], returns: "number", body: ([number]) => transform(number) });

/** `direction` is 1 to round up and -1 to round down. */
const rounding = (direction: number): FunctionDefinition =>
  onNumber((number) => {
    if (!number.isFinite || (number.isInteger && number.sign !== 0)) return number;
    return bigInteger(number.toBigInt() + BigInt(number.sign === direction ? direction : 0), number.precision);
  });

/** `direction` is 1 for the greatest and -1 for the least. */
const extreme = (direction: number): FunctionDefinition =>
  define({
    parameters: [],
    rest: aNumber("numbers"),
    returns: "number",
    body(numbers) {
      if (numbers.length === 0) throw callFailed("at least one number is required");
      return numbers.reduce((best, number) => (compareNumbers(number, best) * direction > 0 ? number : best));
    },
  });

const onDoubles = (second: string, compute: (left: number, right: number) => number): FunctionDefinition =>
  define({
    parameters: [aNumber("num"), aNumber(second)],
    returns: "number",
    body(numbers) {
      if (numbers.some((number) => number.isFinite && !Number.isFinite(number.value))) {
        throw callFailed("a number is too large for 64-bit floating point");
      }
      const result = compute(numbers[0].value, numbers[1].value);
      if (Number.isNaN(result)) throw callFailed("the result is not a real number");
      return float(result);
    },
  });

/** Splits a positive double into a fraction in [0.5, 1) and a power of two. */
function normalized(value: number): [fraction: number, exponent: number] {
  let exponent = Math.floor(Math.log2(value)) + 1;
  let fraction = scaled(value, -exponent);
  if (fraction < 0.5) [fraction, exponent] = [fraction * 2, exponent - 1];
  return [fraction, exponent];
}

/** In two steps, since the power of two alone may be out of range. */
const scaled = (value: number, exponent: number): number =>
  value * 2 ** Math.trunc(exponent / 2) * 2 ** (exponent - Math.trunc(exponent / 2));

/** Go raises by repeated squaring, which rounds otherwise than `**` does: 10 to the 23rd differs in its last digit. */
function power(base: number, exponent: number): number {
  if (base === 1 || (base === -1 && !Number.isFinite(exponent))) return 1;
  const plain = base ** exponent;
  if (plain === 0 || !Number.isFinite(plain) || !Number.isFinite(base) || base === 0) return plain;
  if (Math.abs(exponent) === 0.5) return exponent > 0 ? Math.sqrt(base) : 1 / Math.sqrt(base);
  let whole = Math.trunc(Math.abs(exponent));
  let part = Math.abs(exponent) - whole;
  if (part > 0.5) [whole, part] = [whole + 1, part - 1];
  let result = part === 0 ? 1 : Math.exp(part * Math.log(base));
  let twos = 0;
  for (let [square, squareTwos] = normalized(Math.abs(base)); whole > 0; whole = Math.floor(whole / 2)) {
    if (whole % 2 === 1) [result, twos] = [result * square, twos + squareTwos];
    [square, squareTwos] = [square * square, squareTwos * 2];
    if (square < 0.5) [square, squareTwos] = [square * 2, squareTwos - 1];
  }
  return Math.sign(plain) * (exponent < 0 ? scaled(1 / result, -twos) : scaled(result, twos));
}

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** By halves, which keeps a long number from taking quadratic time. */
function fromDigits(digits: readonly number[], base: bigint): bigint {
  if (digits.length === 1) return BigInt(digits[0] ?? 0);
  const low = digits.length >> 1;
  return fromDigits(digits.slice(0, -low), base) * base ** BigInt(low) + fromDigits(digits.slice(-low), base);
}

function requireString(text: Value): void {
  if (typeOf(text) !== "string") throw invalidArgument(0, `a string is required, not ${describeType(typeOf(text))}`);
}

const parseint = define({
  parameters: [aValue("number"), aNumber("base")],
  returns([text]) {
    requireString(text);
    return "number";
  },
  body([given, givenBase]) {
    requireString(given);
    const text = String(given);
    const base = wholeNumber(givenBase, "base", 1);
    if (base < 2 || base > DIGITS.length) throw invalidArgument(1, `the base must be from 2 to ${DIGITS.length}`);
    if (text.length > MAX_DECIMAL_EXPONENT) throw invalidArgument(0, `it has over ${MAX_DECIMAL_EXPONENT} digits`);
    const unsigned = text.replace(/^[+-]/, "");
    const digits = Array.from(base > 36 ? unsigned : unsigned.toLowerCase(), (digit) => DIGITS.indexOf(digit));
    if (digits.length === 0 || digits.some((digit) => digit < 0 || digit >= base)) {
      throw invalidArgument(0, `${quote(text)} is not a whole number in base ${base}`);
    }
    return bigInteger(fromDigits(digits, BigInt(base)) * (text.startsWith("-") ? -1n : 1n));
  },
});

function plus(left: Num, right: Num): Num {
  const total = add(left, right);
  if (!total) throw callFailed("opposite infinities have no sum");
  return total;
}

const sum = define({
  parameters: [aValue("list")],
  returns: "number",
  body([sequence]) {
    if (!(sequence instanceof Sequence) || sequence.items.length === 0) {
      throw invalidArgument(0, "a list, set or tuple with at least one number is required");
    }
    if (!isWhollyKnown(sequence)) return new Unknown("number");
    const numbers = sequence.items.map((item) => convertArgument(item, "number", 0));
    if (!numbers.every((number) => number instanceof Num)) throw invalidArgument(0, "an element is null");
    return numbers.reduce(plus);
  },
});

/** Terraform's own limit. */
const MAX_RANGE_LENGTH = 1024;

const range = define({
  parameters: [],
  rest: aNumber("params"),
  returns: listType("number"),
  body(numbers) {
    const [start, end, givenStep] = numbers.length === 1 ? [new Num(0, 53), ...numbers] : numbers;
    if (!start || !end || numbers.length > 3) throw callFailed("it takes one, two or three numbers");
    const step = givenStep ?? int(compareNumbers(end, start) < 0 ? -1 : 1);
    const direction = step.sign < 0 ? -1 : 1;
    if (compareNumbers(end, start) * direction < 0) throw invalidArgument(1, "the step leads away from the end");
    const items: Num[] = [];
    for (let next = start; compareNumbers(end, next) * direction > 0; next = plus(next, step)) {
      if (items.push(next) > MAX_RANGE_LENGTH) throw callFailed(`a range may have at most ${MAX_RANGE_LENGTH} numbers`);
    }
    return list(items, "number");
  },
});

export const numberFunctions: FunctionTable = {
  abs: define({
    parameters: [aNumber("num", INNER_MARKS)],
    returns: "number",
    body: ([number]) => (number.hasMinus ? negate(number) : number),
  }),
  ceil: rounding(1),
  floor: rounding(-1),
  log: onDoubles("base", (number, base) => Math.log(number) / Math.log(base)),
  max: extreme(1),
  min: extreme(-1),
  parseint,
  pow: onDoubles("power", power),
  range,
  signum: onNumber((number) => int(Math.sign(wholeNumber(number, "number")) || 0)),
  sum,
};
