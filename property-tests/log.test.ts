import { InputError } from "@tfsim/core/diagnostics.js";
import { list, map, object, set, tuple } from "@tfsim/core/values/build.js";
import { identical } from "@tfsim/core/values/equality.js";
import { mark } from "@tfsim/core/values/marks.js";
import { bigInteger, float, int, parseNumber } from "@tfsim/core/values/number.js";
import { listType } from "@tfsim/core/values/type.js";
import { NULL, Null, Unknown } from "@tfsim/core/values/value.js";
import { logText } from "@tfsim/events/log/encoder.js";
import { parseLog } from "@tfsim/events/log/reader.js";
import fc from "fast-check";
import { expect, it } from "vitest";
import { eventsOf, everyEvent, HEADER, output } from "../packages/events/test/given.js";

const events = everyEvent();
const text = logText(HEADER, events);
const lines = text.trimEnd().split("\n");

/** All that can be read of a log, and how the reading ended. */
function attempt(text) {
  const read = [];
  try {
    const log = parseLog(text);
    for (let event = log.next(); event; event = log.next()) read.push(event);
    return { read, cutShort: log.cutShort };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { read, errorLine: error.line };
  }
}

it("a log cut at any byte gives its whole events, and says that it is cut short", () => {
  const bytes = Buffer.from(text);
  const ends = lines.map((_, index) => Buffer.byteLength(lines.slice(0, index + 1).join("\n")));
  for (let size = 0; size <= bytes.length; size++) {
    const whole = ends.filter((end) => end <= size).length;
    const { read, ...ending } = attempt(bytes.toString("utf8", 0, size));
    const expected = whole === 0 ? { errorLine: 1 } : { cutShort: whole < lines.length };
    expect([size, read.length, ending]).toEqual([size, Math.min(Math.max(whole - 1, 0), events.length), expected]);
  }
});

it("a log with any line changed, dropped, repeated or moved gives the events before it, then that line's number", () => {
  const index = fc.nat(lines.length - 1);
  const edited = fc
    .tuple(index, fc.nat(), fc.nat(12), fc.string({ unit: "grapheme", maxLength: 3 }))
    .map(([line, offset, removed, added]) => {
      const start = offset % lines[line].length;
      return lines.with(line, (lines[line].slice(0, start) + added + lines[line].slice(start + removed)).trim() || "x");
    });
  const dropped = index.map((line) => lines.toSpliced(line, 1));
  const repeated = fc.tuple(index, index).map(([from, to]) => lines.toSpliced(to, 0, lines[from]));
  const swapped = fc.tuple(index, index).map(([a, b]) => lines.with(a, lines[b]).with(b, lines[a]));
  fc.assert(
    fc.property(fc.oneof({ arbitrary: edited, weight: 5 }, dropped, repeated, swapped), (changed) => {
      const first = changed.concat("").findIndex((line, at) => line !== (lines[at] ?? ""));
      fc.pre(first >= 0);
      const { read, cutShort, errorLine } = attempt(changed.join("\n"));
      expect(logText(HEADER, read)).toBe(logText(HEADER, events.slice(0, Math.max(first - 1, 0))));
      // An end line that is gone or broken is what a killed run leaves too.
      if (!(cutShort && first === lines.length - 1)) expect(errorLine).toBe(first + 1);
    }),
    { seed: 1, numRuns: 1500 },
  );
});

const key = fc.oneof(
  fc.constantFrom("$", "is", "__proto__", "constructor", "10", "9"),
  fc.string({ unit: "grapheme" }).map((name) => name.normalize()),
);
const number = fc.oneof(
  fc.integer().map(int),
  fc.double({ noNaN: true }).map(float),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => parseNumber(String(value))),
  fc.bigInt({ min: -(2n ** 600n), max: 2n ** 600n }).map((value) => bigInteger(value)),
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(
      key,
      fc.boolean(),
      number,
      fc.constantFrom(NULL, new Null("string"), new Null(listType("bool")), new Unknown("number")),
    ),
    fc.tuple(tie("value"), fc.integer({ min: 1, max: 3 })).map(([inner, marks]) => mark(inner, marks)),
    fc.array(tie("value"), { maxLength: 3 }).map(tuple),
    fc.array(fc.tuple(key, tie("value")), { maxLength: 3 }).map(object),
    tie("value").map((inner) => list([inner, NULL])),
    fc.tuple(key, key, tie("value")).map(([a, b, inner]) =>
      map([
        [a, inner],
        [b, inner],
      ]),
    ),
    fc.array(key).map((items) => set(items, "string")),
  ),
}));

it("any value comes back from a log with its types, marks and every bit of its numbers", () => {
  fc.assert(
    fc.property(value, (given) => {
      const written = logText(HEADER, [output("a", given, [])]);
      const read = eventsOf(parseLog(written));
      expect(identical(read[0].output.value, given)).toBe(true);
      expect(logText(HEADER, read)).toBe(written);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
