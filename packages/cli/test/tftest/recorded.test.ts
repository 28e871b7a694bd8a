// Each suite's expected.terraform.json holds the verdicts of `terraform test -json`, version 1.15.5.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { diskFiles } from "@tfsim/core/files/disk.js";
import { packagePath } from "@tfsim/core/package-path.js";
import { expect, it } from "vitest";
import { Suite } from "../../src/tftest/suite.js";
import { messagesOf } from "./support.js";

const SUITES = packagePath("conformance/suites");

it.each(readdirSync(SUITES))("gives Terraform's verdicts on the suite %s", (name) => {
  const folder = join(SUITES, name);
  const messages = messagesOf(new Suite(diskFiles(folder), folder));
  const completed = (type: string) => messages.flatMap((message) => (message[type]?.status ? message[type] : []));
  const files = completed("test_file").map(({ path, status }) => {
    const runs = completed("test_run").filter((run) => run.path === path);
    return [path, { status, runs: Object.fromEntries(runs.map((run) => [run.run, run.status])) }];
  });
  const expected = JSON.parse(readFileSync(join(folder, "expected.terraform.json"), "utf8"));
  expect({ summary: messages.at(-1)["@message"], files: Object.fromEntries(files) }).toEqual(expected);
  expect(files.map(([path]) => path)).toEqual(Object.keys(expected.files));
});
