import { int } from "../../values/number.js";
import { quote } from "../../values/strings.js";
import { Unknown } from "../../values/value.js";
import { callFailed, invalidArgument } from "../call-error.js";
import { define, type FunctionTable } from "../definition.js";
import { aString } from "../parameters.js";
import {
  formatOffset,
  formatTimestamp,
  type Moment,
  parseDuration,
  parseTimestamp,
  twoDigits,
  wallClock,
} from "./moment.js";

function timestampArgument(text: string, strict: boolean, position?: number): Moment {
  const moment = parseTimestamp(text, strict);
  if (moment) return moment;
  const problem = `${quote(text)} is not an RFC 3339 timestamp, such as "2030-01-02T03:04:05Z"`;
  throw position === undefined ? callFailed(problem) : invalidArgument(position, problem);
}

const MONTHS = "January February March April May June July August September October November December".split(" ");
const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

function dateFields(moment: Moment): ReadonlyMap<string, string | undefined> {
  const clock = wallClock(moment);
  const [year, hour] = [clock.getUTCFullYear(), clock.getUTCHours()];
  const [month, weekday] = [MONTHS[clock.getUTCMonth()], WEEKDAYS[clock.getUTCDay()]];
  const numbers = {
    M: clock.getUTCMonth() + 1,
    D: clock.getUTCDate(),
    h: hour,
    H: hour % 12 || 12,
    m: clock.getUTCMinutes(),
    s: clock.getUTCSeconds(),
  };
  const offset = formatOffset(moment.offsetMinutes);
  const fields = new Map(
    Object.entries({
      YY: twoDigits(year % 100),
      YYYY: String(year).padStart(4, "0"),
      MMM: month?.slice(0, 3),
      MMMM: month,
      EEE: weekday?.slice(0, 3),
      EEEE: weekday,
      AA: hour < 12 ? "AM" : "PM",
      aa: hour < 12 ? "am" : "pm",
      Z: moment.offsetMinutes === 0 ? "Z" : offset,
      ZZZ: moment.offsetMinutes === 0 ? "UTC" : offset.replace(":", ""),
      ZZZZ: offset.replace(":", ""),
      ZZZZZ: offset,
    }),
  );
  for (const [letter, number] of Object.entries(numbers)) {
    fields.set(letter, String(number)).set(letter + letter, twoDigits(number));
  }
  return fields;
}

/** An escaped quote, quoted text or a run of one letter. */
const DATE_TOKEN = /''|'(?:[^']+|'')*'?|([a-zA-Z])\1*/g;

const formatdate = define({
  parameters: [aString("format"), aString("time")],
  returns: "string",
  body([format, text]) {
    const fields = dateFields(timestampArgument(text, true, 1));
    return format.replace(DATE_TOKEN, (token, letter?: string) => {
      if (letter !== undefined) {
        const field = fields.get(token);
        if (field === undefined) throw invalidArgument(0, `${quote(token)} stands for no part of a date`);
        return field;
      }
      if (token.length === 1 || !token.endsWith("'")) throw invalidArgument(0, "a quote is not closed");
      return token === "''" ? "'" : token.slice(1, -1).replaceAll("''", "'");
    });
  },
});

const timeadd = define({
  parameters: [aString("timestamp"), aString("duration")],
  returns: "string",
  nullable: true,
  body([text, durationText]) {
    const moment = timestampArgument(text, true);
    const duration = parseDuration(durationText);
    if (duration === undefined) throw callFailed(`${quote(durationText)} is not a duration, such as "1h30m"`);
    return formatTimestamp({ ...moment, nanoseconds: moment.nanoseconds + duration });
  },
});

const timecmp = define({
  parameters: [aString("timestamp_a"), aString("timestamp_b")],
  returns: "number",
  body([left, right]) {
    const difference = timestampArgument(left, false, 0).nanoseconds - timestampArgument(right, false, 1).nanoseconds;
    return int(Math.sign(Number(difference)));
  },
});

const now = (milliseconds: number): string => `${new Date(milliseconds).toISOString().slice(0, -".000Z".length)}Z`;

export const dateFunctions: FunctionTable = {
  formatdate,
  timeadd,
  timecmp,
  timestamp: define({
    parameters: [],
    returns: "string",
    body: (_, { applying, time }) => (applying && time !== undefined ? now(time) : new Unknown("string")),
  }),
  plantimestamp: define({
    parameters: [],
    returns: "string",
    nullable: true,
    body: (_, { time }) => (time === undefined ? new Unknown("string") : now(time)),
  }),
};
