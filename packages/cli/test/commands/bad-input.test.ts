import { expect, test } from "vitest";
import { startTfsim } from "../../../../test-support/command.js";
import { folderWith } from "../../../../test-support/scratch.js";

const FILES = {
  "empty/README.md": "No module here.\n",
  "broken/main.tf": 'resource "terraform_data" "a" {\n  input = [1,, 2]\n}\n',
  "broken/scenario.json": '{ "steps": [{ "do": "apply" }] }',
  "good/main.tf": 'resource "terraform_data" "a" {}\n',
  "good/unknown-key.json": '{\n  "steps": [\n    { "do": "apply", "fault": [] }\n  ]\n}\n',
  "good/not-json.json": '{\n  "steps": [\n    { "do": apply }\n  ]\n}\n',
  "good/no-module.json": '{\n  "steps": [\n    { "do": "apply", "module": "gone" }\n  ]\n}\n',
  "good/state.json": { version: 4, terraform_version: "1.15.5", serial: 1, lineage: "0" },
  "good/wide.jsonl": [..."{}\n"].join("\0"),
  "good/typo.tfvars": "sise = 1\n",
  "good/later.json": '{\n  "version": 2,\n  "steps": []\n}\n',
};

const tfsim = (line, context) => startTfsim(line.split(" "), folderWith(FILES, context)).ended;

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
  ["run good/state.json", /^good\/state\.json:1: this is a Terraform state, and a scenario is needed/],
  ["check good --model good/state.json", /^good\/state\.json:1: this is a Terraform state, and a model is needed/],
  ["replay good/wide.jsonl", /^good\/wide\.jsonl:1: the file's encoding is UTF-16/],
  ["replay good/main.tf", /^good\/main\.tf:1: this is not a log/],
])("tfsim %s gives one line with the place and the cause", async ([line, message], context) => {
  const { status, stdout, stderr } = await tfsim(line, context);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^tfsim: .*\n$/);
  expect(stderr.slice("tfsim: ".length)).toMatch(message);
});

test.concurrent("a check warns of a value for an undeclared variable", async (context) => {
  const { status, stderr } = await tfsim("check good --runs 1 --var-file good/typo.tfvars", context);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/typo\.tfvars:1: Value for undeclared variable/)]);
});

test.concurrent("in a scenario, a syntax error fails the step", async (context) => {
  context.expect(await tfsim("run broken/scenario.json", context)).toEqual({
    status: 1,
    stdout: expect.stringContaining("Error: Invalid expression  main.tf:2"),
    stderr: "",
  });
});
