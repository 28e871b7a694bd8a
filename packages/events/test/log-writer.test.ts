import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { logText } from "@tfsim/events/log/encoder.js";
import { readLog } from "@tfsim/events/log/reader.js";
import { openLog } from "@tfsim/events/log/writer.js";
import { replay } from "@tfsim/events/replay/replay.js";
import { from } from "rxjs";
import { expect, it } from "vitest";
import { scratch } from "../../../test-support/scratch.js";
import { eventsOf, everyEvent, HEADER, output } from "./given.js";

function write(path, events) {
  const log = openLog(path, HEADER);
  from(events.map((event) => ({ event }))).subscribe(log);
  log.close();
}

it("replaces a file with a log that only its owner can read", () => {
  const at = scratch();
  writeFileSync(at("run.jsonl"), "old", { mode: 0o644 });
  write(at("run.jsonl"), everyEvent());
  expect(readFileSync(at("run.jsonl"), "utf8")).toBe(logText(HEADER, everyEvent()));
  expect(readdirSync(at())).toEqual(["run.jsonl"]);
  if (process.platform !== "win32") expect(statSync(at("run.jsonl")).mode & 0o777).toBe(0o600);
});

it("has every event on disk before the run ends", () => {
  const path = scratch()("run.jsonl");
  const log = openLog(path, HEADER);
  for (const event of everyEvent().slice(0, 14)) log.next({ event });
  expect(replay(readLog(path))).toMatchObject({ events: 14, cutShort: true, steps: [{ ok: true }] });
  log.close();
  expect(replay(readLog(path)).cutShort).toBe(false);
});

it("reads characters that straddle the reader's chunks", () => {
  const path = scratch()("run.jsonl");
  const events = [output("long", "€😀".repeat(40_000), [])];
  write(path, events);
  expect(eventsOf(readLog(path))).toEqual(events);
});

it("names a folder that is missing, and a file that cannot be read", () => {
  const at = scratch();
  expect(() => openLog(at("no/run.jsonl"), HEADER)).toThrow("run.jsonl: cannot be written: no such file or directory");
  expect(() => readLog(at("run.jsonl"))).toThrow("run.jsonl: cannot be read: no such file or directory");
});

it.runIf(existsSync("/dev/full"))("reports a full disk", () => {
  expect(() => write("/dev/full", everyEvent())).toThrow("cannot be written: no space left on device");
});
