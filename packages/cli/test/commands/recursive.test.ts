import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { git, writeFiles } from "../../../../test-support/git.js";
import { BUG, backend, errorsIn, MONOREPO, repositoryWith, SHARED } from "./monorepo.js";

describe("a repository with a shared bug and a folder that does not load", () => {
  const files = {
    ...MONOREPO,
    "broken/main.tf": "\nresource {",
    ".gitignore": "vendor/\nout/\n",
    "vendor/main.tf": SHARED + BUG,
    "stacks/a/.terraform/modules/x/main.tf": SHARED + BUG,
    "modules/shared/examples/one/main.tf": 'module "m" { source = "../.." }',
  };
  const { top, check } = repositoryWith(files, { onTestFinished: afterAll });
  const read = (name) => readFileSync(join(top, "out", name), "utf8");
  const reports = ["sarif", "junit", "markdown", "annotations"].flatMap((it) => [`--${it}`, `out/${it}`]);
  const { status, stdout } = check("--recursive", "--json", "--workers", "2", "--out", "out", ...reports);
  const { modules } = JSON.parse(stdout);

  it("tells the bug once, with the stacks that reach it, and goes on past the folder", () => {
    expect(status).toBe(1);
    expect(modules.map(({ directory }) => directory)).toEqual(["broken", "modules/shared", "stacks/a", "stacks/eu/b"]);
    expect(errorsIn(modules)).toEqual(["modules/shared apply-succeeds modules/shared/main.tf:6"]);
    expect(modules[1].findings[0].reachedFrom).toEqual(["stacks/a", "stacks/eu/b"]);
    expect(modules[0].obstacle).toMatchObject({ file: "broken/main.tf", line: 2, loads: false });
    expect(read("apply-succeeds-1.scenario.json")).toContain("../modules/shared");
  });

  it("gives each service the paths of the repository", () => {
    const [result, ...others] = JSON.parse(read("sarif")).runs[0].results.filter(({ level }) => level === "error");
    expect([result.locations[0].physicalLocation.artifactLocation.uri, others]).toEqual(["modules/shared/main.tf", []]);
    expect(result.partialFingerprints.primaryLocationLineHash).toMatch(/^[\da-f]{16}:1$/);
    expect(read("junit")).toMatch(/errors="1".*classname="modules\/shared" file="modules\/shared\/main.tf" line="6"/s);
    expect(read("junit")).not.toMatch(/rolls-back|upgrades-in-place/);
    expect(read("annotations")).toMatch(
      /^::error file=broken\/main.tf,line=2,.*\n::error file=modules\/shared\/main.tf,line=6,.*%0A.*\n$/,
    );
    expect(read("markdown")).toContain("Reached from stacks/a, stacks/eu/b.");
  });

  it("prints a table from the cache, and leaves the tree alone", () => {
    expect(check("--recursive").stdout).toMatch(
      /stacks\/a +stack +1 of 1 +see modules\/shared\n.*4 folders from the cache/s,
    );
    expect(git(top, "status", "--short")).toBe("");
  });

  it("writes the reports of one module that does not load", () => {
    expect(check("broken", "--junit", "out/one").status).toBe(2);
    expect(read("one")).toMatch(/errors="1".*main.tf:2/s);
  });
});

it("keeps one baseline, with its reasons and the entries of other folders", () => {
  const settings = '{ "baseline": "known.json", "severity": { "outputs-exist": "off" } }';
  const { top, check } = repositoryWith({ ...MONOREPO, "modules/twin/main.tf": SHARED + BUG, "tfsim.json": settings });
  const stored = () => JSON.parse(readFileSync(join(top, "known.json"), "utf8"));
  expect(check("stacks/a", "--update-baseline").status).toBe(0);
  const [entry] = stored().accepted;
  expect(entry).toMatchObject({ directory: "modules/shared", block: "output.id", foundIn: ["stacks/a"] });
  writeFiles(top, { "known.json": JSON.stringify({ version: 1, accepted: [{ ...entry, reason: "Never off." }] }) });
  expect(errorsIn(JSON.parse(check("--recursive", "--json").stdout).modules)).toEqual([
    "modules/twin apply-succeeds modules/twin/main.tf:6",
  ]);

  check("--recursive", "--update-baseline");
  const reasons = () => stored().accepted.map(({ directory, reason }) => `${directory} ${reason}`);
  expect(reasons()).toEqual(["modules/shared Never off.", "modules/twin "]);
  writeFiles(top, { "modules/twin/main.tf": SHARED });
  check("modules/twin", "--update-baseline");
  expect(reasons()).toEqual(["modules/shared Never off."]);
});

it("fails at the level that is set, and passes over what is excluded", () => {
  const settings = { severity: { "apply-succeeds": "warning" }, fail_on: "warning", exclude: ["stacks/*"] };
  const { check } = repositoryWith({ ...MONOREPO, "tfsim.json": JSON.stringify(settings) });
  expect(check("--recursive")).toMatchObject({ status: 1, stdout: expect.stringContaining("1 warning in 1 folder") });
  expect(check("--recursive", "--fail-on", "error").status).toBe(0);
});

it("keeps sensitive values out of its JSON, though not out of the scenarios that it saves", () => {
  const secret = 'variable "password" { sensitive = true }\nresource "terraform_data" "db" { input = var.password }\n';
  const { top, check } = repositoryWith({
    "app/main.tf": backend("app") + SHARED + BUG + secret,
    "app/secrets.tfvars": 'password = "correct-horse"',
    "app/prod.tfvars": "on = true",
  });
  const { stdout } = check("--recursive", "--json", "--out", "out");
  expect(JSON.parse(stdout).modules[0].findings[0].scenario.steps.at(-1).vars).toEqual({ on: false });
  expect(stdout).not.toContain("correct-horse");
  expect(readFileSync(join(top, "out/apply-succeeds-1.scenario.json"), "utf8")).toContain("correct-horse");
  expect(check("app", "--json", "--var-file", "app/secrets.tfvars").stdout).toContain("correct-horse");
});

it("saves the test of a needless replacement, and skips in JUnit a property that is off", () => {
  const { top, check } = repositoryWith({
    "tfsim.json": '{ "severity": { "converges": "off" } }',
    "m/main.tf": `variable "names" {
      type    = list(string)
      default = ["a", "b", "c"]
    }
    resource "terraform_data" "a" {
      count            = length(var.names)
      triggers_replace = var.names[count.index]
    }`,
  });
  check("--recursive", "--runs", "30", "--out", "out", "--junit", "out/junit.xml");
  const read = (name) => readFileSync(join(top, "out", name), "utf8");
  expect(read("junit.xml")).toMatch(/skipped="1".*name="converges" classname="m"><skipped/s);
  expect(read("no-needless-replacement-1.tftest.hcl")).toContain("The plan creates terraform_data.a[");
});

it("adds to the baseline what a check with an obstacle has found, for one module too", () => {
  const stuck = 'variable "idle" { default = 1 }\noutput "o" { value = tonumber(timestamp()) }';
  const { top, check } = repositoryWith({ "main.tf": stuck });
  const { obstacle } = JSON.parse(check("--json", "--baseline", "known.json", "--update-baseline").stdout);
  expect(obstacle).toBeDefined();
  expect(readFileSync(join(top, "known.json"), "utf8")).toContain("variable.idle");
});

it("names the folders in which an obstacle was passed over", () => {
  const { check } = repositoryWith({ "m/main.tf": 'output "key" { value = file("../../absent-key") }' });
  expect(check("--recursive", "--runs", "2").stdout).toContain("Note: an obstacle was passed over in m.");
});
