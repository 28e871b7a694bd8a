import { invalidArgument } from "@tfsim/core/functions/call-error.js";
import { define, type FunctionTable } from "@tfsim/core/functions/definition.js";
import { cleanPath } from "@tfsim/core/functions/files/paths.js";
import { aNumber, aString, wholeNumber } from "@tfsim/core/functions/parameters.js";
import { formatTimestamp, parseDuration, parseTimestamp, wallClock } from "@tfsim/core/functions/time/moment.js";
import { typeOf } from "@tfsim/core/values/inspect.js";
import { fromPlain } from "@tfsim/core/values/json.js";
import type { Value } from "@tfsim/core/values/value.js";

const DAY = 24 * 60 * 60 * 1000;

const dayOfYear = (date: Date): number => {
  const start = new Date(date);
  start.setUTCMonth(0, 1);
  return (date.getTime() - start.getTime()) / DAY + 1;
};

function calendarOf(clock: Date): Record<string, number | string> {
  const named = (options: Intl.DateTimeFormatOptions) => clock.toLocaleString("en", { ...options, timeZone: "UTC" });
  // A week belongs to the year of its Thursday.
  const thursday = new Date(clock.getTime() + (3 - ((clock.getUTCDay() + 6) % 7)) * DAY);
  return {
    year: clock.getUTCFullYear(),
    year_day: dayOfYear(clock),
    month: clock.getUTCMonth() + 1,
    month_name: named({ month: "long" }),
    day: clock.getUTCDate(),
    weekday: clock.getUTCDay(),
    weekday_name: named({ weekday: "long" }),
    hour: clock.getUTCHours(),
    minute: clock.getUTCMinutes(),
    second: clock.getUTCSeconds(),
    iso_year: thursday.getUTCFullYear(),
    iso_week: Math.ceil(dayOfYear(thursday) / 7),
  };
}

function fromTimestamp(text: string): Value {
  const moment = parseTimestamp(text, false);
  if (!moment) throw invalidArgument(0, "it is not a timestamp in RFC 3339 format");
  const unix = Math.floor(wallClock({ ...moment, offsetMinutes: 0 }).getTime() / 1000);
  return fromPlain({ ...calendarOf(wallClock(moment)), unix });
}

function fromSeconds(seconds: number): Value {
  const moment = { nanoseconds: BigInt(seconds) * 1_000_000_000n, offsetMinutes: 0 };
  return fromPlain({ ...calendarOf(wallClock(moment)), rfc3339: formatTimestamp(moment) });
}

function fromDuration(text: string): Value {
  const nanoseconds = parseDuration(text);
  if (nanoseconds === undefined) throw invalidArgument(0, 'it is not a duration such as "1h30m"');
  return fromPlain({
    hours: Number(nanoseconds) / 3600e9,
    minutes: Number(nanoseconds) / 60e9,
    seconds: Number(nanoseconds) / 1e9,
    milliseconds: Number(nanoseconds / 1_000_000n),
    microseconds: Number(nanoseconds / 1000n),
    nanoseconds: Number(nanoseconds),
  });
}

export const timeFunctions = (): FunctionTable => ({
  duration_parse: define({
    parameters: [aString("duration")],
    returns: () => typeOf(fromDuration("0")),
    body: ([text]) => fromDuration(text),
  }),
  rfc3339_parse: define({
    parameters: [aString("timestamp")],
    returns: () => typeOf(fromTimestamp("1970-01-01T00:00:00Z")),
    body: ([text]) => fromTimestamp(text),
  }),
  unix_timestamp_parse: define({
    parameters: [aNumber("unix_timestamp")],
    returns: () => typeOf(fromSeconds(0)),
    body: ([seconds]) => fromSeconds(wholeNumber(seconds, "timestamp", 0)),
  }),
});

export const localFunctions = (): FunctionTable => ({
  direxists: define({
    parameters: [aString("path")],
    returns: "bool",
    body([path], { files }) {
      const kind = files.kindOf(cleanPath(path));
      if (kind === "file") throw invalidArgument(0, "it is a file, and no folder");
      return kind === "directory";
    },
  }),
});
