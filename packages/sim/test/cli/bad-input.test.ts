import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { packagePath } from "@tfsim/sim/package-path.js";
import { afterAll, beforeAll, test } from "vitest";

const FILES = {
  "empty/README.md": "No module here.\n",
  "broken/main.tf": 'resource "terraform_data" "a" {\n  input = [1,, 2]\n}\n',
  "broken/scenario.json": '{ "steps": [{ "do": "apply" }] }',
  "good/main.tf": 'resource "terraform_data" "a" {}\n',
  "good/unknown-key.json": '{\n  "steps": [\n    { "do": "apply", "fault": [] }\n  ]\n}\n',
  "good/not-json.json": '{\n  "steps": [\n    { "do": apply }\n  ]\n}\n',
  "good/no-module.json": '{\n  "steps": [\n    { "do": "apply", "module": "gone" }\n  ]\n}\n',
  "good/later.json": '{\n  "version": 2,\n  "steps": []\n}\n',
};

const cwd = mkdtempSync(join(tmpdir(), "tfsim-"));
beforeAll(() => {
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
});
afterAll(() => rmSync(cwd, { recursive: true }));

const tfsim = (line) =>
  new Promise((done) => {
    const args = [packagePath("dist/js/cli/tfsim.js"), ...line.split(" ")];
    execFile(process.execPath, args, { cwd }, (error, stdout, stderr) =>
      done([error?.code, stdout, stderr]),
    ).stdin.end();
  });

test.concurrent.for([
  ["check nowhere", /^nowhere: there is no such folder/],
  ["check empty --json", /^empty: .*\.tf/],
  ["check broken", /main\.tf:2: Invalid expression/],
  ["eval broken", /main\.tf:2: Invalid expression/],
  ["check good --quirk old", /^there is no quirk "old"/],
  ["run nowhere.json", /^nowhere\.json: .*no such file/],
  ["run good/unknown-key.json", /^good\/unknown-key\.json:3: unknown key "fault"/],
  ["run good/not-json.json", /^good\/not-json\.json:3: /],
  ["run good/no-module.json", /^good\/no-module\.json:3: good\/gone: there is no such folder/],
  ["run good/later.json", /^good\/later\.json:2: .*needs a newer tfsim/],
  ["replay good/main.tf", /^good\/main\.tf:1: this is not a log/],
])("tfsim %s gives one line with the place and the cause", async ([line, message], { expect }) => {
  const [status, stdout, stderr] = await tfsim(line);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^tfsim: .*\n$/);
  expect(stderr.slice("tfsim: ".length)).toMatch(message);
});

test.concurrent("in a scenario, a syntax error fails the step", async ({ expect }) => {
  expect(await tfsim("run broken/scenario.json")).toEqual([
    1,
    expect.stringContaining("Error: Invalid expression  main.tf:2"),
    "",
  ]);
});
