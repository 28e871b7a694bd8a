import { join } from "node:path";
import { expect, test } from "vitest";
import { tfsimIn } from "../../../../test-support/command.js";
import { commit, git, writeFiles } from "../../../../test-support/git.js";
import { folderWith } from "../../../../test-support/scratch.js";

const named = (name) => `resource "terraform_data" "${name}" { input = "kept" }`;

test("an upgrade from a revision is found on any thread, and its scenario reads that revision", () => {
  const top = folderWith();
  const first = commit(top, { "live/main.tf": 'module "m" { source = "../m" }', "m/main.tf": named("old") });
  writeFiles(top, { "m/main.tf": named("new") });
  const found = (...more) =>
    JSON.parse(tfsimIn(top, "check", "live", "--from", "main", "--runs", "6", "--json", ...more).stdout).findings;

  expect(found("--workers", "2")).toMatchObject([{ property: "no-needless-replacement", severity: "error" }]);
  const [{ name, scenario }] = found("--out", "out");
  expect(scenario.steps).toMatchObject([{ module: "../live", revision: first }, { module: "../live" }]);
  const { steps } = JSON.parse(tfsimIn(top, "run", join("out", `${name}.scenario.json`), "--json").stdout);
  expect(steps[1].changes.map(({ action }) => action).sort()).toEqual(["create", "delete"]);
  expect(git(top, "status", "--short")).toBe("M m/main.tf\n?? out/");
});

test("a module that has moved is named with its old path", () => {
  const top = folderWith();
  commit(top, { "before/main.tf": named("a") });
  commit(top, { "before/main.tf": null, "after/main.tf": named("a") });
  const check = (from) => tfsimIn(top, "check", "after", "--runs", "2", "--from", from);
  expect(check("HEAD~1")).toMatchObject({ status: 2, stderr: expect.stringContaining("give HEAD~1:PATH") });
  expect(check("HEAD~1:before").status).toBe(0);
});
