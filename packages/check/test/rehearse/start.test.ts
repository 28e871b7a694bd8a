import { join } from "node:path";
import { startOf } from "@tfsim/check/rehearse/start/start.js";
import { expect, test } from "vitest";
import { commit } from "../../../../test-support/git.js";
import { folderWith } from "../../../../test-support/scratch.js";

const sized = (more = "") => `
variable "size" {}
${more}
resource "terraform_data" "a" { input = var.size }`;

const actionsOf = ({ trial, change }) =>
  trial.after(change).last.outcome.plan.changes.map(({ address, action }) => `${action} ${address}`);

test("each version has its own tfvars, and a flag reaches those that declare it", () => {
  const folder = folderWith({
    "old/main.tf": sized(),
    "old/terraform.tfvars": "size = 1",
    "new/main.tf": sized('variable "added" {}'),
    "new/terraform.tfvars": "size = 2",
  });
  const start = startOf(join(folder, "new"), { from: join(folder, "old"), inputs: [{ var: "added=x" }] });
  expect([start.revert?.inputs, start.change.inputs]).toEqual([{ size: 1 }, { size: 2, added: "x" }]);
  expect(actionsOf(start)).toEqual(["update terraform_data.a"]);
});

test("an old version that does not apply is no start", () => {
  const folder = folderWith({ "main.tf": sized() });
  expect(() => startOf(folder, { from: folder })).toThrow(/in the old version.*var\.size.*--var-file/);
  expect(() => startOf(folder, {})).toThrow("--plan, --state or --from");
});

test("a file of variables that the change edits has its old values in the old version", () => {
  const top = folderWith({ "old/main.tf": sized(), "old/prod.tfvars": "size = 0" });
  commit(top, { "live/main.tf": sized(), "live/prod.tfvars": "size = 1" });
  commit(top, { "live/prod.tfvars": "size = 2" });
  const inputs = [{ varFile: join(top, "live/prod.tfvars") }];
  const sizeIn = (from) => startOf(join(top, "live"), { from, inputs }).revert?.inputs?.size;
  expect([join(top, "old"), "HEAD~1", "HEAD"].map(sizeIn)).toEqual([0, 1, 2]);
});
