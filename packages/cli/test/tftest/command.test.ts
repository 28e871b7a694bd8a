import { spawn } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isIsolated } from "@tfsim/cli/tftest/regression/isolation.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { TFSIM, tfsimIn } from "../../../../test-support/command.js";
import { folderWith } from "../../../../test-support/scratch.js";
import { assert, run, suiteOf, textOf } from "./support.js";

const FILES = {
  "main.tf": 'variable "a" {}\nvariable "b" {}\n',
  "b.tfvars": 'b = "<b>"\n',
  "checks/good.tftest.hcl": run("good", assert('"${var.a}${var.b}" == "-a<b>"')),
  "checks/bad.tftest.hcl": run("fails", assert('var.b == ""')) + run("errs", assert("var.c")) + run("skipped"),
};

describe("tfsim test", () => {
  it("takes Terraform's spelling of the flags", () => {
    const flags =
      "-test-directory=checks -filter checks/good.tftest.hcl -var a=-a -var-file=b.tfvars -no-color -parallelism=2";
    const { status, stdout } = tfsimIn(folderWith(FILES), "test", ...flags.split(" "));
    expect([status, stdout]).toEqual([0, expect.stringMatching(/\nSuccess! 1 passed, 0 failed\.\n$/)]);
  });

  it("exits with 1 after a failure, and writes JUnit", () => {
    const folder = folderWith(FILES);
    const flags = "--test-directory checks --var a=-a --var-file b.tfvars --json --junit-xml out/junit.xml";
    const { status, stdout } = tfsimIn(folder, "test", ...flags.split(" "));
    const summary = JSON.parse(stdout.trim().split("\n").at(-1) as string).test_summary;
    expect([status, summary]).toEqual([1, { status: "error", passed: 1, failed: 1, errored: 1, skipped: 1 }]);
    expect(readFileSync(join(folder, "out/junit.xml"), "utf8")).toMatch(
      /tests="3" skipped="1" failures="1" errors="1".*<failure message="No\.">.*&#60;b&#62;.*<error .*<skipped /s,
    );
  });

  it("runs again on each save, of a module that only a run calls too", async () => {
    const test = run("r", 'module { source = "./inner" }', assert("output.n == 1"));
    const folder = folderWith({ "inner/main.tf": 'output "n" { value = 1 }', "tests/a.tftest.hcl": test });
    const child = spawn(process.execPath, [TFSIM, "test", "--watch"], { cwd: folder });
    onTestFinished(() => void child.kill());
    let seen = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (seen += chunk));
    const until = (pattern: RegExp) => vi.waitFor(() => expect(seen).toMatch(pattern), { timeout: 60_000 });
    await until(/Waiting/);
    writeFileSync(join(folder, "inner/main.tf"), 'output "n" { value = 2 }');
    await until(/Success! 1 passed.*Failure! 0 passed, 1 failed/s);
  });
});

describe("a finding as a regression test", () => {
  const SWITCHED = `
variable "on" { default = true }
resource "aws_vpc" "main" {
  count      = var.on ? 1 : 0
  cidr_block = "10.0.0.0/16"
}
`;
  const stamped = (value: string) => `resource "terraform_data" "key" { triggers_replace = ${value} }`;

  it.each([
    [
      "apply-succeeds",
      `${SWITCHED}output "id" { value = aws_vpc.main[0].id }`,
      `${SWITCHED}output "id" { value = one(aws_vpc.main[*].id) }`,
    ],
    ["converges", stamped("timestamp()"), stamped("1")],
  ])("of %s fails for the bug, and passes once it is mended", (property, bug, mended) => {
    const folder = folderWith({ "main.tf": bug });
    tfsimIn(folder, "check", "--runs", "40", "--out", "out");
    expect(readdirSync(join(folder, "out"))).toContain(`${property}-1.tftest.hcl`);
    const test = readFileSync(join(folder, "out", `${property}-1.tftest.hcl`), "utf8");
    const outcomeFor = (module: string) => textOf(suiteOf({ "main.tf": module, "a.tftest.hcl": test }));
    expect(outcomeFor(bug)).toContain("Failure!");
    expect(outcomeFor(mended)).toMatch(/a.tftest.hcl... pass\n\nSuccess!/);
  });

  it("expects the failure of the validation that is its remedy", () => {
    const folder = folderWith({
      "main.tf": 'variable "zones" { type = list(string) }\noutput "zone" { value = var.zones[0] }',
    });
    const check = (...args) => tfsimIn(folder, "check", "--runs", "5", "--var", "zones=[]", ...args);
    check("--out", "tests");
    expect(readFileSync(join(folder, "tests", "apply-succeeds-1.tftest.hcl"), "utf8")).toContain(
      "expect_failures = [var.zones]",
    );
    expect(tfsimIn(folder, "test").status).toBe(1);
    check("--fix");
    expect(tfsimIn(folder, "test").status).toBe(0);
  });

  it.each([
    ["a provider that only a called module names", 'resource "google_compute_network" "n" { name = "n" }'],
    ["a called module's own provider", 'provider "aws" {}\ndata "aws_region" "r" {}'],
    ["a remote state", 'data "terraform_remote_state" "s" { backend = "s3" }'],
    ["a provisioner", 'resource "terraform_data" "p" {\n provisioner "local-exec" { command = "true" }\n}'],
  ])("is not isolated with %s", (_what, inner) => {
    const isolation = (text) => {
      const root = configurationFrom({
        "main.tf": `${SWITCHED}module "inner" { source = "./inner" }`,
        "inner/main.tf": text,
      });
      return isIsolated(root, root, true);
    };
    expect([isolation(inner), isolation(SWITCHED)]).toEqual([false, true]);
  });

  it("is not written for a bug that shows only with a real provider", () => {
    const folder = folderWith({
      "main.tf": 'resource "aws_ecr_repository" "b" {\n count = 2\n name = "app"\n}',
    });
    tfsimIn(folder, "check", "--runs", "5", "--out", "out");
    expect(readdirSync(join(folder, "out")).filter((name) => /scenario|tftest/.test(name))).toEqual([
      "apply-succeeds-1.scenario.json",
    ]);
  });

  it("gives its mock the policy that a real provider would validate", () => {
    const folder = folderWith({
      "main.tf": `${SWITCHED}
data "aws_iam_policy_document" "trust" {}
resource "aws_iam_role" "app" { assume_role_policy = data.aws_iam_policy_document.trust.json }
output "id" { value = aws_vpc.main[0].id }`,
    });
    tfsimIn(folder, "check", "--runs", "10", "--out", "out");
    const test = readFileSync(join(folder, "out", "apply-succeeds-1.tftest.hcl"), "utf8");
    expect(test).toMatch(/mock_data "aws_iam_policy_document" \{\s+defaults = \{\s+json = .*2012-10-17/s);
  });
});
