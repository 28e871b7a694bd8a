import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readLog } from "@tfsim/events/log/reader.js";
import { replay } from "@tfsim/events/replay/replay.js";
import { expect, test } from "vitest";
import { startTfsim, tfsimIn } from "../../../../test-support/command.js";
import { folderWith } from "../../../../test-support/scratch.js";

const MODULE = { "main.tf": 'resource "terraform_data" "a" {}\n' };

test("a pipe gets no colours, even in CI", async () => {
  const folder = folderWith({ ...MODULE, "scenario.json": { steps: [{ do: "apply" }] } });
  for (const line of ["run scenario.json --log run.jsonl", "replay run.jsonl"]) {
    const { stdout } = await startTfsim(line.split(" "), folder, { CI: "true", NO_COLOR: "" }).ended;
    expect(stdout).toMatch(/^✓ 1\. apply\n/);
    expect(stdout).not.toContain("\x1b");
  }
});

test("a step that cannot be run leaves a log that is cut short, and no other file", () => {
  const steps = [{ do: "apply" }, { do: "drift", create: "terraform_nothing" }];
  const folder = folderWith({ ...MODULE, "scenario.json": { steps }, "run.jsonl": "earlier" });
  expect(tfsimIn(folder, "run", "scenario.json", "--log", "run.jsonl").status).toBe(2);
  expect(readdirSync(folder).sort()).toEqual(["main.tf", "run.jsonl", "scenario.json"]);
  expect(replay(readLog(join(folder, "run.jsonl")))).toMatchObject({ cutShort: true, steps: [{ ok: true }] });
});
