export interface Moment {
  /** Since 1970. */
  readonly nanoseconds: bigint;
  /** East of UTC, as it was written. */
  readonly offsetMinutes: number;
}

const MILLISECOND = 1_000_000n;
const SECOND = 1000n * MILLISECOND;
const MINUTE = 60n * SECOND;

/** From the groups of a pattern: year, month, day, hour, minute, second, fraction, and the offset's three parts. */
export function momentFrom(match: RegExpExecArray | null): Moment | undefined {
  if (!match) return undefined;
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] = match
    .slice(1, 7)
    .map((part) => Number(part ?? 0));
  const [fraction = "", sign = "+", offsetHours = 0, offsetMinutes = 0] = match.slice(7);
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  if (date.getUTCMonth() !== month - 1 || hour > 23 || minute > 59 || second > 59) return undefined;
  if (Number(offsetHours) > 24 || Number(offsetMinutes) > 60) return undefined;
  const offset = (Number(offsetHours) * 60 + Number(offsetMinutes)) * (sign === "-" ? -1 : 1);
  const milliseconds = date.setUTCHours(hour, minute - offset, second);
  return {
    nanoseconds: BigInt(milliseconds) * MILLISECOND + BigInt(fraction.slice(0, 9).padEnd(9, "0")),
    offsetMinutes: offset,
  };
}

const STRICT = /^(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)(?:\.(\d+))?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))$/;
const LENIENT = /^(\d{4})-(\d\d)-(\d\d)T(\d\d?):(\d\d):(\d\d)(?:[.,](\d+))?(?:Z|([+-])(\d\d):(\d\d))$/;

/** RFC 3339. Unless strict, an hour may have one digit, a fraction may follow a comma, and an offset may be 24:60. */
export const parseTimestamp = (text: string, strict: boolean): Moment | undefined =>
  momentFrom((strict ? STRICT : LENIENT).exec(text));

/** A date whose UTC fields are what a clock shows at the moment's offset. */
export function wallClock({ nanoseconds, offsetMinutes }: Moment): Date {
  const local = nanoseconds + BigInt(offsetMinutes) * MINUTE;
  return new Date(Number(local / MILLISECOND) - (local % MILLISECOND < 0n ? 1 : 0));
}

export const twoDigits = (number: number): string => String(number).padStart(2, "0");

export function formatOffset(minutes: number): string {
  return `${minutes < 0 ? "-" : "+"}${twoDigits(Math.floor(Math.abs(minutes) / 60))}:${twoDigits(Math.abs(minutes) % 60)}`;
}

/** RFC 3339, to the second. */
export function formatTimestamp(moment: Moment): string {
  const clock = wallClock(moment).toISOString().slice(0, -".000Z".length);
  const zone = moment.offsetMinutes === 0 ? "Z" : formatOffset(moment.offsetMinutes);
  // JavaScript gives a sign and six digits to a year that does not fit in four.
  return clock.replace(/^(?:\+|(-))0*(?=\d{4})/, "$1") + zone;
}

const UNITS = new Map([
  ["ns", 1n],
  ["us", 1000n],
  ["\u00b5s", 1000n],
  ["\u03bcs", 1000n],
  ["ms", MILLISECOND],
  ["s", SECOND],
  ["m", MINUTE],
  ["h", 60n * MINUTE],
]);

/** Nanoseconds, from text such as `-1h30.5m`. They must fit in 64 bits. */
export function parseDuration(text: string): bigint | undefined {
  const terms = text.replace(/^[+-]/, "");
  if (terms === "0") return 0n;
  let total = 0n;
  let read = 0;
  for (const [term, whole = "", fraction = "", unitName = ""] of terms.matchAll(
    /(?=\.?\d)0*(\d{0,19})(?:\.(\d*))?([^\d.]+)/gy,
  )) {
    const unit = UNITS.get(unitName);
    if (!unit) return undefined;
    const places = fraction.slice(0, 18);
    total += (BigInt(whole + places) * unit) / 10n ** BigInt(places.length);
    read += term.length;
  }
  if (text.startsWith("-")) total = -total;
  return read > 0 && read === terms.length && BigInt.asIntN(64, total) === total ? total : undefined;
}
