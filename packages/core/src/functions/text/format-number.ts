import {
  type Decimal,
  exactDecimal,
  positional,
  roundDecimal,
  scientific,
  shortestDecimal,
} from "../../values/decimal.js";
import type { Num } from "../../values/number.js";

/** One `%…` of a format string. */
export interface Verb {
  readonly written: string;
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  /** Counts from 1. */
  readonly argument: number;
  readonly letter: string;
}

function signOf(negative: boolean, flags: string): string {
  if (negative) return "-";
  return flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
}

function padded(lead: string, digits: string, { flags, width }: Verb, withZeros: boolean): string {
  if (withZeros) return lead + digits.padStart(width - lead.length, "0");
  return flags.includes("-") ? (lead + digits).padEnd(width) : (lead + digits).padStart(width);
}

export const INTEGER_BASES: ReadonlyMap<string, { readonly radix: number; readonly prefix: string }> = new Map([
  ["b", { radix: 2, prefix: "0b" }],
  ["o", { radix: 8, prefix: "0" }],
  ["d", { radix: 10, prefix: "" }],
  ["x", { radix: 16, prefix: "0x" }],
  ["X", { radix: 16, prefix: "0X" }],
]);

export function formatInteger(number: Num, verb: Verb): string {
  const { flags, precision, letter } = verb;
  if (precision === 0 && number.sign === 0) return "";
  const { radix, prefix = "" } = INTEGER_BASES.get(letter) ?? {};
  const digits = (number.big ? number.toBigInt() : number.value).toString(radix).replace("-", "");
  const lead = signOf(number.sign < 0, flags) + (flags.includes("#") ? prefix : "");
  const withZeros = flags.includes("0") && !flags.includes("-") && precision === undefined;
  return padded(lead, (letter === "X" ? digits.toUpperCase() : digits).padStart(precision ?? 0, "0"), verb, withZeros);
}

function withPlaces(text: string, places: number): string {
  const [whole, fraction = ""] = text.split(".");
  return places === 0 ? text : `${whole}.${fraction.padEnd(places, "0")}`;
}

/** `%g`: with an exponent only when the number is very small, or has more whole digits than were asked for. */
function general(decimal: Decimal, digits: number): string {
  return decimal.digits !== "" && (decimal.point < -3 || decimal.point > digits)
    ? scientific(decimal)
    : positional(decimal);
}

function magnitudeText(number: Num, letter: string, precision: number | undefined): string {
  const exact = exactDecimal(number.exact);
  const places = precision ?? 6;
  if (letter === "f") return withPlaces(positional(roundDecimal(exact, exact.point + places)), places);
  if (letter === "e")
    return scientific(roundDecimal(exact, places + 1)).replace(/^[^e]+/, (lead) => withPlaces(lead, places));
  if (precision !== undefined) return general(roundDecimal(exact, precision || 1), precision || 1);
  return general(number.big ? shortestDecimal(number.big, number.precision) : exact, places);
}

export function formatFloat(number: Num, verb: Verb): string {
  const { flags, precision, letter } = verb;
  if (!number.isFinite) return padded(signOf(number.hasMinus, flags.includes(" ") ? " " : "+"), "Inf", verb, false);
  const text = magnitudeText(number, letter.toLowerCase(), precision);
  return padded(
    signOf(number.hasMinus, flags),
    letter === "E" || letter === "G" ? text.toUpperCase() : text,
    verb,
    flags.includes("0"),
  );
}

/** As `%v` gives a number. */
export function shortestText(number: Num): string {
  if (!number.isFinite) return number.toString();
  return signOf(number.hasMinus, "") + magnitudeText(number, "g", undefined);
}
