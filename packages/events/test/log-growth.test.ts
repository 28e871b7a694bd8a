import { ChecksumChain } from "@tfsim/events/log/checksum-chain.js";
import { mustKnow, text } from "@tfsim/events/log/codec.js";
import { logText } from "@tfsim/events/log/encoder.js";
import { logSchema } from "@tfsim/events/log/json-schema.js";
import { parseLog } from "@tfsim/events/log/reader.js";
import { record } from "@tfsim/events/log/record.js";
import { TypeTable } from "@tfsim/events/log/type-table.js";
import { describeEvent } from "@tfsim/events/replay/describe.js";
import { replay } from "@tfsim/events/replay/replay.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, it } from "vitest";
import { eventsOf } from "./given.js";

const OPENING = '{"format":"tfsim-log","version":1,"profile":"terraform","quirks":[],"seed":7';

/** A log of these lines, each given without its number and its sum. */
function logWith(lines, opening = OPENING) {
  const chain = new ChecksumChain();
  const opens = [opening, ...lines.map((line, index) => `{"n":${index + 1},${line}`), `{"end":${lines.length}`];
  return `${opens.map((open) => chain.seal(open)).join("\n")}\n`;
}

function writtenAgain(written) {
  const log = parseLog(written);
  return logText(log.header, eventsOf(log));
}

const STARTED = '"event":{"type":"step-started","action":"apply"}';

describe("a log of a newer release", () => {
  const newer = (list, string) => [
    '"event":{"type":"step-started","action":"apply","resource":"a.b","__proto__":{"deep":[1.5,null,{}]}}',
    `"types":{"${list}":["list","string"]},"event":{"type":"rained","aside":true,"on":[{"$":${list},"is":["roof"]}]}`,
    `"types":{"${string}":"string"},"event":{"type":"output-set","output":{"name":"a","value":"x","sensitive":false,"sources":[{"address":"a.b","why":{"$":${string},"sensitive":true,"is":"hush"}}]}}`,
    '"event":{"type":"step-finished","ok":true}',
  ];
  const written = logWith(newer(0, 1), `${OPENING},"origin":{"by":"hand"}`);

  it("replays, and an aside keeps its place", () => {
    const told = [];
    const { steps, broken } = replay(parseLog(written), { onEvent: ({ event }) => told.push(describeEvent(event)) });
    expect([broken, steps[0].outputs]).toEqual([undefined, { a: "x" }]);
    expect(told[1]).toBe("rained, which only a newer tfsim can explain");
  });

  it("shows no unknown key to the code that reads it", () => {
    expect(eventsOf(parseLog(written))[0]).toStrictEqual({ type: "step-started", action: "apply" });
  });

  it("is written again whole", () => {
    expect(writtenAgain(written)).toBe(written);
  });

  it("keeps the types of unknown values when they get other numbers", () => {
    expect(writtenAgain(logWith(newer(8, 5)))).toBe(logWith(newer(0, 1)));
  });

  it("fits the schema", () => {
    const valid = new Ajv2020().compile(logSchema());
    expect(
      written
        .trimEnd()
        .split("\n")
        .filter((line) => !valid(JSON.parse(line))),
    ).toEqual([]);
  });

  it.each([
    ['the event "flooded"', '"event":{"type":"flooded"}'],
    ['the key "undoes"', '"event":{"type":"step-finished","ok":true,"undoes":1,"mustKnow":["undoes"]}'],
    ['the choice "melt"', '"event":{"type":"operation-started","address":"a.b","operation":"melt"}'],
    ['the key "at"', '"at":5,"event":{"type":"step-finished","ok":true}'],
  ])("is refused at %s, and replays up to it", (what, line) => {
    const log = logWith([STARTED, line]);
    expect(() => replay(parseLog(log))).toThrow(new RegExp(`^log:3: this line holds ${what}.*upgrade tfsim$`));
    expect(replay(parseLog(log), { until: 1 }).events).toBe(1);
  });
});

it("a key that must be known is read only by a reader that knows it", () => {
  const [older, newer] = [record({ name: text }), record({ name: text, undoes: mustKnow(text) })];
  const through = (reader, value) => reader.decode(JSON.parse(newer.encode(value, new TypeTable())), new TypeTable());
  expect(through(newer, { name: "a", undoes: "b" })).toEqual({ name: "a", undoes: "b" });
  expect(through(older, { name: "a" })).toEqual({ name: "a" });
  expect(() => through(older, { name: "a", undoes: "b" })).toThrow('the key "undoes"');
});
