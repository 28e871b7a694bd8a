import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { tfsimIn } from "../../../../test-support/command.js";
import { folderWith } from "../../../../test-support/scratch.js";
import { variable } from "../../../check/test/lab.js";

function project(text, test?) {
  const folder = folderWith({ "my module/main.tf": text }, test);
  const write = (main) => writeFileSync(join(folder, "my module/main.tf"), main);
  const tfsim = (...args) => tfsimIn(folder, ...args);
  return {
    write,
    tfsim,
    check: (...args) => tfsim("check", "my module", "--runs", "10", ...args),
    read: (name) => readFileSync(join(folder, name), "utf8"),
    has: (name) => existsSync(join(folder, name)),
  };
}

const BUG = `${variable("on", "bool", "true")}resource "terraform_data" "a" { count = var.on ? 1 : 0 }
output "id" { value = terraform_data.a[0].id }\n`;

it("saves a scenario that shows the finding under run", () => {
  const { check, tfsim, has } = project(BUG);
  const { status, stdout } = check("--out", "out");
  expect(status).toBe(1);
  expect(stdout).toContain("1. apply    on = false");
  expect(stdout).toContain("tfsim run out/apply-succeeds-1.scenario.json");
  const { steps } = JSON.parse(tfsim("run", "out/apply-succeeds-1.scenario.json", "--json").stdout);
  expect(steps.at(-1).errors).toMatchObject([{ summary: "Invalid index", line: 6 }]);
  expect([has("out/apply-succeeds-1.log.jsonl"), has("out/apply-succeeds-1.html")]).toEqual([true, true]);
});

it("reports what has no effect as one entry, with nothing to run or save", () => {
  const idle = variable("a", "bool", "true") + variable("b", "bool", "true");
  const { check, write, read, has } = project(idle);
  const { status, stdout } = check("--out", "out", "--sarif", "it.sarif", "--junit", "it.xml");
  expect([status, has("out/has-effect-1.scenario.json")]).toEqual([0, false]);
  expect(stdout).toMatch(
    /^! has-effect {2}main.tf:1\n.*var.a has no effect.*main.tf:5 {2}var.b has no effect.*1 warning/s,
  );
  expect(stdout).not.toMatch(/tfsim run|0 steps,/);
  expect(JSON.parse(read("it.sarif")).runs[0].results).toMatchObject([
    { ruleId: "has-effect", level: "warning", relatedLocations: [{ message: { text: "var.b has no effect" } }] },
  ]);
  expect(read("it.xml")).toMatch(/failures="0".*name="has-effect main.tf:1 var.a has no effect"/s);

  check("--baseline", "known.json", "--update-baseline");
  write(variable("c", "bool", "true") + idle);
  const { findings } = JSON.parse(check("--baseline", "known.json", "--json").stdout);
  expect(findings.map(({ summary }) => summary)).toEqual(["var.c has no effect"]);
});

it("accepts a baseline's findings after their lines have moved, and no others", () => {
  const { check, write, read } = project(BUG);
  expect(check("--baseline", "known.json", "--update-baseline").status).toBe(0);
  write(`# moved\n\n${BUG.replace("value = ", "value   =   ")}output "now" { value = timestamp() }`);
  const { findings, accepted } = JSON.parse(check("--baseline", "known.json", "--json").stdout);
  expect(findings.map(({ property }) => property)).toEqual(["converges"]);
  const known = JSON.parse(read("known.json")).accepted;
  expect(known.map(({ property }) => property)).toContain("apply-succeeds");
  expect(accepted.sort()).toEqual(known.map(({ fingerprint }) => fingerprint));
});

it("names the file of a baseline that is none", () => {
  const { status, stderr } = project(BUG).check("--baseline", "my module/main.tf");
  expect([status, stderr]).toEqual([2, expect.stringContaining("my module/main.tf:1")]);
});

describe("the reports of a module with odd text and a secret", () => {
  const { check, read } = project(
    `variable "secrets" {\n type = list(string)\n sensitive = true\n }
    ${variable("label", "string", '"a"')}${variable("on", "bool", "true")}
    resource "terraform_data" "a" { count = var.label == "\\u001b[2J</failure>]]>[x](y)" ? 0 : 1 }
    output "a" { value = terraform_data.a[0].id } # \u001b[31m <b>&amp; \u202e \uffff
    output "b" { value = var.on ? [] : [for secret in nonsensitive(var.secrets) : tonumber(secret)] }`,
    { onTestFinished: afterAll },
  );
  const { stdout } = check("--var", 'secrets=["hunter2-secret"]', "--junit", "r/j.xml", "--sarif", "r/s.sarif");
  const [junit, sarif] = [read("r/j.xml"), read("r/s.sarif")];

  it.each(Object.entries({ stdout, junit, sarif }))("keep them out of %s", (_, text) => {
    expect(text).toContain("Invalid index");
    expect(text).toContain("Invalid function argument");
    expect(text).not.toMatch(/hunter2|\u202e|(?!\n)\p{Cc}/u);
  });

  it("hold no markup of the module's", () => {
    const tags = new Set(junit.match(/<[^\s>]+/g));
    expect([...tags].filter((tag) => !/^<\/?(?:\?xml|testsuites?|testcase|failure|system-out)$/.test(tag))).toEqual([]);
    expect(junit.match(/<\/failure>/g)).toHaveLength(2);
    expect(junit).not.toMatch(/&(?!#\d+;)|\uffff/);
    const [result] = JSON.parse(sarif).runs[0].results;
    expect(result.message.text).toContain("\\[x\\](y)");
    expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe("my%20module/main.tf");
  });
});

it("makes one case and one result of a cause, with its other lines attached", () => {
  const flags = variable("a", "bool", "false") + variable("b", "bool", "false");
  const { check, read } = project(`${flags}resource "terraform_data" "x" { count = 0 }
    output "a" { value = var.a ? element(terraform_data.x[*].id, 0) : "" }
    output "b" { value = var.b ? upper(element(terraform_data.x[*].id, 1)) : "" }`);
  const { findings } = JSON.parse(check("--json", "--junit", "j.xml", "--sarif", "s.json").stdout);
  expect(findings.map(({ line }) => line)).toEqual([10, 11]);
  expect(read("j.xml").match(/<failure/g)).toHaveLength(1);
  expect(read("j.xml")).toContain("main.tf:11");
  expect(JSON.parse(read("s.json")).runs[0].results).toMatchObject([
    { relatedLocations: [{ physicalLocation: { region: { startLine: 11 } } }] },
  ]);
});

it("lists unguarded inputs in short, and does not fail for them", () => {
  const inputs = variable("on", "bool", "false") + variable("name", "string", "null");
  const text = `${inputs}output "o" { value = var.on ? upper(var.name) : "" }\n`;
  const { status, stdout } = project(`${text}output "other" { value = coalesce(var.name, "a") }`).check();
  expect(status).toBe(0);
  expect(stdout).toContain("main.tf:9  Invalid function argument, with on = true\n    Callers must set var.name.");

  const noted = project(text).check().stdout;
  expect(noted).toContain("· apply-succeeds  main.tf:9  Invalid function argument. Callers must set var.name.");
  // It has no resource, so nothing was shown to be right.
  expect(noted).not.toContain("No bugs found");
});

it("does not say that it found no bugs when it created nothing", () => {
  const { stdout } = project('resource "terraform_data" "a" { count = 0 }').check();
  expect(stdout).toContain("Nothing was created");
  expect(stdout).not.toContain("No bugs");
});
