import { readFileSync } from "node:fs";
import { object } from "@tfsim/core/values/build.js";
import { ChecksumChain } from "@tfsim/events/log/checksum-chain.js";
import { logText } from "@tfsim/events/log/encoder.js";
import { logSchema } from "@tfsim/events/log/json-schema.js";
import { parseLog } from "@tfsim/events/log/reader.js";
import { replay } from "@tfsim/events/replay/replay.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, it } from "vitest";
import { eventsOf, everyEvent, HEADER, laterEvents, output } from "./given.js";

const golden = readFileSync(new URL("fixtures/version-1.jsonl", import.meta.url), "utf8");
const lines = golden.trimEnd().split("\n");
const read = (text) => eventsOf(parseLog(text, "run.jsonl"));

describe("the golden log of version 1", () => {
  it("reads as the events that it was written from", () => {
    expect(parseLog(golden).header).toEqual(HEADER);
    expect(read(golden)).toEqual(everyEvent());
  });

  it("is what is written today, byte for byte", () => {
    expect(logText(HEADER, everyEvent())).toBe(golden);
  });

  it("replays to its steps", () => {
    const { steps, broken, cutShort } = replay(parseLog(golden));
    expect([broken, cutShort]).toEqual([undefined, false]);
    expect(steps.map(({ ok, resources }) => [ok, resources.length])).toEqual([
      [true, 3],
      [true, 3],
      [false, 3],
      [true, 3],
      [true, 0],
    ]);
    expect(steps[0].commands).toEqual(["register obj-3"]);
    expect(steps[2].resources[0]).toEqual({ address: "lab_object.bucket", id: "obj-4", status: "tainted" });
  });

  it.each([
    ["CRLF", golden.replaceAll("\n", "\r\n")],
    ["a byte-order mark", `\ufeff${golden}`],
    ["no final newline", golden.trimEnd()],
    ["blank lines", golden.replaceAll("\n", "\n\n")],
  ])("reads the same with %s", (_, text) => {
    expect(replay(parseLog(text))).toMatchObject({ cutShort: false, steps: replay(parseLog(golden)).steps });
  });
});

it("reads back the events and keys that came after the golden log", () => {
  expect(read(logText(HEADER, laterEvents()))).toEqual(laterEvents());
});

describe("the JSON Schema", () => {
  const valid = new Ajv2020().compile(logSchema());

  it("is the one that ships", async () => {
    await expect(`${JSON.stringify(logSchema(), null, 2)}\n`).toMatchFileSnapshot("../../../schemas/log.schema.json");
  });

  it("accepts every type of event", () => {
    const later = logText(HEADER, laterEvents()).trimEnd().split("\n");
    expect([...lines, ...later].filter((line) => !valid(JSON.parse(line)))).toEqual([]);
    const known = logSchema().oneOf[1].properties.event.oneOf.filter(({ $ref }) => $ref);
    expect(new Set([...everyEvent(), ...laterEvents()].map(({ type }) => type)).size).toBe(known.length);
  });

  it("refuses an event that lacks a field", () => {
    expect(valid({ n: 1, event: { type: "resource-moved", address: "a.b", object: 1 }, sum: "00000000" })).toBe(false);
  });
});

describe("a damaged log", () => {
  function sealed(...opens) {
    const chain = new ChecksumChain();
    return [lines[0].replace(/,"sum".*/, ""), ...opens].map((open) => chain.seal(open)).join("\n");
  }
  const setTo = (value, types = "{}") =>
    sealed(
      `{"n":1,"types":${types},"event":{"type":"output-set","output":{"name":"a","value":${value},"sensitive":false,"sources":[]}}`,
    );

  it.each([
    ["an edited line", golden.replace("register obj-3", "register obj-4"), "run.jsonl:10: this line was changed"],
    ["a missing line", lines.toSpliced(4, 1).join("\n"), "run.jsonl:5: a line is missing or out of order"],
    ["a repeated line", lines.toSpliced(4, 0, lines[3]).join("\n"), "run.jsonl:5: a line is repeated or out of order"],
    ["an edited last line", golden.replace(/\}\n$/, ",}"), `run.jsonl:${lines.length}: this line was changed`],
    ["no header", lines.slice(1).join("\n"), "run.jsonl:1: the log's header is missing"],
    ["a second log after it", golden + golden, `run.jsonl:${lines.length + 1}: this line follows the end`],
    ["a newer version", golden.replace('"version":1', '"version":2'), "run.jsonl:1: this log has format version 2"],
    ["nothing in it", "\n", "run.jsonl:1: this is not a log: it is empty"],
    ["other text", 'resource "a" "b" {}\n', "run.jsonl:1: this is not a log"],
    ["an event with no type", sealed('{"n":1,"event":{}'), "run.jsonl:2: event should be an object with a type"],
    [
      "a mistyped field",
      sealed('{"n":1,"event":{"type":"step-finished","ok":1}'),
      "run.jsonl:2: event.ok should be true or false",
    ],
    ["an undefined type", setTo('{"$":3,"is":[]}'), "run.jsonl:2: event.output.value should be of a type that"],
    ["a type that is none", setTo("null", '{"0":"text"}'), 'run.jsonl:2: "text" is not a Terraform type'],
  ])("with %s is refused at its line", (_, text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  it("replays up to the damage", () => {
    expect(replay(parseLog(golden.replace("register obj-3", "x")), { until: 8 }).events).toBe(8);
  });
});

it("gives the numbers of types out again, and still reads back", () => {
  const events = Array.from({ length: 4200 }, (_, index) => output("a", object({ [`key${index % 4150}`]: true }), []));
  const text = logText(HEADER, events);
  expect(text).not.toContain('"$":4100');
  expect(read(text)).toEqual(events);
});
