import { check } from "@tfsim/check/check.js";
import { rehearse } from "@tfsim/check/rehearse/rehearse.js";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { runScenario } from "@tfsim/sim/scenario/run-scenario.js";
import { expect, test } from "vitest";
import { git } from "../../../test-support/git.js";
import { folderWith } from "../../../test-support/scratch.js";
import { bugsIn } from "./lab.js";

function checkout(files) {
  const top = folderWith(files);
  git(top, "init", "--quiet");
  return top;
}

const checked = (files, options = {}) => check(checkout(files), { runs: 5, workers: 1, remedies: false, ...options });
const codesIn = ({ remarks = [] }: { remarks?: readonly { code: string }[] }) => remarks.map(({ code }) => code);
const holding = (value) => `resource "terraform_data" "a" { input = ${value} }\n`;
const BACKEND = 'terraform {\n backend "s3" {}\n}\n';

test.each([
  ["outside the repository", 'file("../absent-key.pub")', {}],
  [
    "found only by a step",
    "file(local.path)",
    { "path.tf": 'variable "v" { default = "k" }\nlocals { path = "../${var.v}" }' },
  ],
  ["listed outside the repository", 'fileset("..", "*.absent")', {}],
  ["ignored by git", 'yamldecode(file("secrets.yaml")).users[0].name', { ".gitignore": "secrets.*" }],
  ["in an absent submodule", 'templatefile("tools/a.tftpl", {})', { ".gitmodules": '[submodule "t"]\n\tpath = tools' }],
  ["made by a build", 'filebase64sha256("dist/code.zip")', {}],
  ["numbered like a package that is there", 'filemd5("code2.zip")', { "code1.zip": "" }],
])("goes on without a file that is %s", async (_, value, files) => {
  const result = await checked({ "main.tf": holding(value), ...files });
  expect([result.obstacle, result.coverage.created, bugsIn(result)]).toEqual([undefined, 1, []]);
  expect(result.remarks).toMatchObject([{ code: "file-not-at-hand", file: "main.tf", line: 1 }]);
});

test.each([
  ["is misspelt", holding('file("polcy.json")')],
  ["is a slip for a package", holding('filemd5("cdoe.zip")')],
  ["is misspelt, in a call that also lacks one", holding('[for it in ["../absent", "polcy.json"] : file(it)]')],
  [
    "the same apply writes",
    `${holding('filemd5("a.zip")')}resource "local_file" "b" {\n filename = "a.zip"\n content = "x"\n}`,
  ],
])("refuses to read a file that %s", async (_, text) => {
  await expect(checked({ "main.tf": text, "policy.json": "{}", "code.zip": "" })).rejects.toThrow("there is no file");
});

test("guesses a file that is named after an invented input", async () => {
  const result = await checked({
    "main.tf": `variable "v" { type = string }\n${holding('file("config/${var.v}.yml")')}`,
  });
  expect([result.coverage.created, bugsIn(result), codesIn(result)]).toEqual([1, [], ["value-guessed"]]);
});

test("reports a tfvars file that names no file, where an invented name is excused", async () => {
  const result = await checked({
    "main.tf": `${BACKEND}variable "v" { type = string }\n${holding('file("config/${var.v}.yml")')}`,
    "config/prod.yml": "",
    "prod.tfvars": 'v = "prdo"',
  });
  expect(bugsIn(result)).toMatchObject([{ severity: "error", scenario: { steps: [{ vars: { v: "prdo" } }] } }]);
});

test("keeps the strings of a guessed call out of a scenario", () => {
  const text = holding('templatefile("../absent", { password = sensitive("hunter2-secret") })');
  const [from, to] = [1, 2].map(() => checkout({ "main.tf": text }));
  expect(rehearse(to as string, { from }).scenario.absent).toEqual([expect.stringMatching(/^templatefile\(#\w{12}$/)]);
});

test("passes over tfvars that git-crypt has encrypted", async () => {
  const result = await checked({ "main.tf": holding(1), "terraform.tfvars": "\0GITCRYPT\0\u00e8" });
  expect([result.coverage.created, codesIn(result)]).toEqual([1, ["file-not-at-hand"]]);
});

const calling = (source) => `module "m" {\n source = "${source}"\n name = "a"\n}\n${holding("module.m.id")}`;

test.each([
  ["a submodule", "./shared", { ".gitmodules": "path = shared" }],
  ["an ignored folder", "./vendor/network", { ".gitignore": "vendor/" }],
  ["a checkout that should lie beside this one", "../absent-templates/network", {}],
])("gives a stand-in to a local module in %s", async (_, source, files) => {
  const result = await checked({ "main.tf": calling(source), ...files });
  expect([result.coverage.created, codesIn(result)]).toEqual([1, ["file-not-at-hand", "module-not-installed"]]);
});

test("guesses text for an output of a stand-in that is passed as one id", async () => {
  const text = `${calling("example/ids/null")}provider "aws" {\n assume_role { external_id = module.m.environments }\n}
    resource "aws_sns_topic" "a" {}`;
  expect((await checked({ "main.tf": text })).coverage.created).toBe(2);
});

test("refuses a local module whose path is misspelt", async () => {
  await expect(checked({ "main.tf": calling("./netwrk") })).rejects.toThrow("There is no module");
  const tooFarUp = { "main.tf": calling("../own-modules/network"), "own-modules/network/main.tf": "" };
  await expect(checked(tooFarUp)).rejects.toThrow("There is no module");
});

test("supplies a provider's alias only where Terragrunt may write it", async () => {
  const files = { "main.tf": 'resource "aws_sns_topic" "a" { provider = aws.east }' };
  expect((await checked({ ...files, "env/terragrunt.hcl": "" })).coverage.created).toBe(1);
  await expect(checked(files)).rejects.toThrow("neither configured here nor passed in");
});

test("rehearses a change without a file", () => {
  const [from, to] = [1, 2].map((version) => checkout({ "main.tf": holding(`[${version}, file("../absent-key")]`) }));
  const rehearsal = rehearse(to as string, { from });
  expect([rehearsal.applies, codesIn(rehearsal)]).toEqual([true, ["file-not-at-hand"]]);
});

test("rehearses the removal of a call whose file is absent, in a scenario that runs", async () => {
  const [from, to] = ['file("../absent-key")', 1].map((value) => checkout({ "main.tf": holding(value) }));
  const { applies, scenario } = rehearse(to as string, { from });
  const { steps } = runScenario(await loadScenario(scenario));
  expect([applies, steps.flatMap(({ errors }) => errors)]).toEqual([true, []]);
});

test.each([
  ["the path of a file that was absent", "file(var.v)", "../absent", "polcy.json"],
  [
    "a network beside an invented number",
    "cidrsubnet(var.v, 8, length(data.acme_zones.all.names))",
    "10.0.0.0/16",
    "10/16",
  ],
  ["a template that is given an unknown value", "templatefile(var.v, { a = acme_box.b.name })", "a.tpl", "b.tpl"],
])("does not pass over a change that breaks %s", (_, value, ...defaults) => {
  const [from, to] = defaults.map((text) =>
    checkout({
      "main.tf": `variable "v" { default = "${text}" }\ndata "acme_zones" "all" {}\nresource "acme_box" "b" {}\n${holding(value)}`,
      "a.tpl": "${a}",
      "b.tpl": "${b}",
    }),
  );
  expect(rehearse(to as string, { from })).toMatchObject({ applies: false, findings: [{ severity: "error" }] });
});

test("follows OpenTofu unasked only if Terraform did not write the lock file", async () => {
  const lockedAt = (host) =>
    checked({ "main.tf": holding('urldecode("a")'), ".terraform.lock.hcl": `provider "${host}/hashicorp/null" {}` });
  expect(codesIn(await lockedAt("registry.opentofu.org"))).toEqual(["opentofu-assumed"]);
  await expect(lockedAt("registry.terraform.io")).rejects.toThrow("--profile opentofu");
});

test("a scenario reproduces with its profile and its guesses", async () => {
  const text = `terraform {\n encryption {}\n}
    variable "on" { default = true }
    ${holding('file("../absent-key")')}
    resource "terraform_data" "b" { count = var.on ? 1 : 0 }
    output "b" { value = terraform_data.b[0].id }`;
  const result = await checked({ "main.tf": text });
  expect(codesIn(result)).toEqual(["opentofu-assumed", "file-not-at-hand"]);
  const { steps } = runScenario(await loadScenario(bugsIn(result)[0].scenario));
  expect(steps.at(-1)?.errors).toMatchObject([{ code: "invalid-index" }]);
});

test("names the remedy when another profile than OpenTofu's was asked for", async () => {
  const files = { "main.tf": "terraform {\n encryption {}\n}" };
  await expect(checked(files, { profile: "terraform" })).rejects.toThrow("--profile opentofu");
});

test("guesses a value that an invented answer lacks", async () => {
  const result = await checked({
    "main.tf": `data "aws_caller_identity" "me" {}
      data "aws_organizations_organization" "all" {}
      locals { own = [for a in data.aws_organizations_organization.all.accounts : a.name if a.id == data.aws_caller_identity.me.user_id][0] }
      ${holding("local.own")}`,
  });
  expect([result.coverage.created, bugsIn(result), codesIn(result)]).toEqual([1, [], ["value-guessed"]]);
});

test.each([
  ["a function finds in it", 'regexall("BEGIN [A-Z]+", replace(data.acme_vault.all.pem, "\\n", ""))[0]'],
  ["it makes instances of", 'data.acme_secret.each["HOOK"].value'],
])("does not blame the module for what an invented answer lacks when %s", async (_, value) => {
  const result = await checked({
    "main.tf": `data "acme_vault" "all" {}
      data "acme_secret" "each" { for_each = toset([for name in data.acme_vault.all.names : upper(name)]) }
      ${holding(value)}`,
  });
  expect([result.coverage.created, bugsIn(result), codesIn(result)]).toEqual([1, [], ["value-guessed"]]);
});

const ENVIRONMENTS = `${BACKEND}variable "env" { type = string }\n`;

const buckets = (lifecycle = "") =>
  ["a", "b"]
    .map(
      (name) => `resource "aws_s3_bucket" "${name}" {\n bucket = "old-${name}"\n ${lifecycle}\n}
      resource "aws_s3_bucket_acl" "${name}" {\n bucket = aws_s3_bucket.${name}.id\n acl = "private"\n}\n`,
    )
    .join("");

test.each([
  ["a stack with environments", ENVIRONMENTS + buckets(), ["warning"], false],
  ["a stack that is one of a kind", BACKEND + buckets(), ["note"], false],
  ["a protected object", ENVIRONMENTS + buckets("lifecycle { prevent_destroy = true }"), ["note"], false],
  ["a module", buckets(), ["error"], true],
])("weighs a rule about new objects for %s", async (_, text, severities, isStopped) => {
  const { findings, obstacle } = await checked({ "main.tf": text });
  const refused = findings.filter(({ property }) => property === "apply-succeeds");
  expect(refused.map(({ severity }) => severity)).toEqual(severities);
  expect(obstacle?.supply).toEqual(isStopped ? [] : undefined);
});

test("reports a count that no first plan of a stack knows, and checks the rest", async () => {
  const result = await checked({
    "main.tf": `${ENVIRONMENTS}${holding(1)}resource "terraform_data" "b" { count = terraform_data.a.id == "" ? 0 : 1 }`,
  });
  expect([result.obstacle, result.coverage.created, codesIn(result)]).toEqual([undefined, 2, ["applied-in-stages"]]);
  expect(bugsIn(result)).toMatchObject([{ code: "invalid-count-argument", severity: "warning" }]);
});

test.each([
  ["a module", "", {}, "error"],
  ["a stack", BACKEND, {}, "warning"],
  ["a stack with an environment that sets it", BACKEND, { "dev.tfvars": "on = false" }, "error"],
])("weighs a flag that breaks the first plan of %s", async (_, backend, files, severity) => {
  const text = `${backend}variable "on" { default = true }\nresource "terraform_data" "key" { count = var.on ? 1 : 0 }\n`;
  const result = await checked({ "main.tf": text + holding("terraform_data.key[0].id"), ...files });
  expect(bugsIn(result)).toMatchObject([{ code: "invalid-index", severity }]);
});

test.each([
  ["terraform.tfvars.example", []],
  ["sample.tfvars", []],
  ["prod.tfvars", ["error"]],
])("takes the text in %s for a placeholder, or not", async (name, severities) => {
  const text = `variable "zone" { default = "a.example.com" }\n${holding('regex("[.].*", var.zone)')}`;
  const result = await checked({ "main.tf": text, [name]: 'zone = "yourzone"' });
  expect(bugsIn(result).map(({ severity }) => severity)).toEqual(severities);
});

test.each([
  [
    "text that is decoded",
    `variable "v" {\n type = string\n validation {\n condition = try(yamldecode(var.v).kind, "") == "Flux"\n error_message = "No."\n}\n}
    ${holding("yamldecode(var.v).metadata.name")}`,
  ],
  [
    "the version that a validation names",
    `variable "v" {\n type = string\n validation {\n condition = try(tonumber(split(".", var.v)[1]) * 2 == 146, false)\n error_message = "Use 4.73.0."\n}\n}
    ${holding("var.v")}`,
  ],
  [
    "a map that another input is the key of",
    `variable "m" { type = map(any) }\nvariable "domain" { type = string }\n${holding('join("_", concat([var.m[var.domain]], ["A"]))')}`,
  ],
])("invents %s", async (_, text) => {
  const { obstacle, coverage } = await checked({ "main.tf": text });
  expect([obstacle, coverage.created]).toEqual([undefined, 1]);
});

test("takes its workspaces from the files that are named after them", async () => {
  const result = await checked({
    "main.tf": holding('yamldecode(file("${path.module}/teams/${terraform.workspace}.yml")).name'),
    "teams/red.yml": "name: red",
    "teams/yellow.yml": "nmae: yellow",
  });
  expect([result.obstacle, result.coverage.created]).toEqual([undefined, 1]);
  expect(bugsIn(result).map(({ scenario }) => scenario.workspace)).toEqual(["yellow"]);
});
