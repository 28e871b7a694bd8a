// Plants a secret in a generated module, lets a copy of it lose its mark, and searches everything that is printed.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { startTfsim } from "../test-support/command.js";
import { folderWith } from "../test-support/scratch.js";

const MODULES = Number(process.env.TFSIM_MODULES ?? 5);
const SEED = Number(process.env.TFSIM_SEED ?? 1);

/** Each of these words would give the secret away. What stands between them is escaped in some report. */
const WORDS = ["zqxjvk", "wyfhbp", "kvjxqz"];
const secrets = fc
  .constantFrom("-", '"', "\\", "<&>", "\n", " ", "\t", "é", "$${", `-${"long".repeat(150)}-`)
  .map((gap) => WORDS.join(gap));

const variable = (setting: string) => `variable "secret" {\n type = string\n ${setting}\n}`;
const json = JSON.stringify;

/** Each gives `local.marked`. */
const SOURCES = {
  "a step's variable": (secret) => ({ tf: variable("sensitive = true"), vars: { secret } }),
  "a tfvars file": (secret) => ({
    tf: variable("sensitive = true"),
    files: { "terraform.tfvars.json": json({ secret }) },
  }),
  "a default": (secret) => ({ tf: variable(`sensitive = true\n default = ${json(secret)}`) }),
  "a file": (secret) => ({ marked: 'sensitive(file("token.txt"))', files: { "token.txt": secret } }),
  "a module's output": (secret) => ({
    tf: 'module "vault" { source = "./vault" }',
    marked: "module.vault.token",
    files: { "vault/main.tf": `output "token" {\n sensitive = true\n value = ${json(secret)}\n}` },
  }),
};

/** Each gives `local.copy`, which has no mark. */
const CARRIERS = {
  "an output": ['resource "terraform_data" "carrier" { input = local.marked }', "terraform_data.carrier.output"],
  "a nested output": [
    'resource "terraform_data" "carrier" { input = { a = [local.marked] } }',
    "terraform_data.carrier.output.a[0]",
  ],
  "a decoded output": [
    'resource "terraform_data" "carrier" { input = { a = local.marked } }',
    "jsondecode(jsonencode(terraform_data.carrier.output)).a",
  ],
  "an id": ['resource "random_pet" "carrier" { prefix = local.marked }', "random_pet.carrier.id"],
};

const DISGUISES = [
  "COPY",
  '"before${COPY}after"',
  "jsonencode({ token = COPY })",
  "jsonencode([jsonencode(COPY)])",
  'format("%q", COPY)',
  "upper(COPY)",
  "urlencode(COPY)",
];

/** Every module has all of these, and one of the failures. */
const SINKS = `
output "shown" { value = { value = local.copy, (local.copy) = 1 } }
resource "terraform_data" "command" {
  input = local.copy
  provisioner "local-exec" { command = "login \${local.copy}" }
}
resource "terraform_data" "keyed" { for_each = toset(var.stage > 0 ? [local.copy] : []) }
check "shown" {
  assert {
    condition     = local.copy == ""
    error_message = "It is \${local.copy}."
  }
}`;

const FAILURES = [
  'output "fails" { value = var.stage > 1 ? { a = 1 }[local.copy] : 0 }',
  'output "fails" { value = var.stage > 1 ? tomap({ a = 1 })[local.copy] : 0 }',
  'output "fails" { value = var.stage > 1 ? tonumber(local.copy) : 0 }',
  'output "fails" { value = var.stage > 1 ? file(local.copy) : "" }',
  'output "fails" { value = var.stage > 1 ? cidrhost(local.copy, 1) : "" }',
  'output "fails" { value = { for each in var.stage > 1 ? [1, 2] : [] : local.copy => each } }',
  `resource "terraform_data" "fails" {
     input = local.copy
     lifecycle {
       postcondition {
         condition     = var.stage < 2 || self.output == ""
         error_message = "\${self.output} is wrong."
       }
     }
   }`,
];

const keyOf = (table) => fc.constantFrom(...Object.keys(table));
const cases = fc.record({
  secret: secrets,
  source: keyOf(SOURCES),
  carrier: keyOf(CARRIERS),
  disguise: fc.constantFrom(...DISGUISES),
  failure: fc.constantFrom(...FAILURES),
});

const STAGES = [0, 1, 2];
const TEST_FILE = STAGES.map(
  (stage) => `run "stage_${stage}" {
    variables { stage = ${stage} }
    assert {
      condition     = local.copy == ""
      error_message = "It is \${local.copy}."
    }
  }`,
).join("\n");

function filesOf({ secret, source, carrier, disguise, failure }) {
  const { tf = "", marked = "var.secret", vars = {}, files = {} } = SOURCES[source](secret);
  const [block, copy] = CARRIERS[carrier];
  const stage = 'variable "stage" {\n type = number\n default = 0\n}';
  const locals = `locals {\n marked = ${marked}\n copy = ${disguise.replace("COPY", copy)}\n}`;
  return {
    ...files,
    "main.tf": [stage, tf, locals, block, SINKS, failure, ""].join("\n"),
    "given.json": json(vars),
    "scenario.json": { steps: STAGES.map((stage) => ({ do: "apply", vars: { ...vars, stage } })) },
    "main.tftest.hcl": TEST_FILE,
  };
}

/** By its name, everything that is meant for people. */
async function reportsIn(folder: string): Promise<Record<string, string>> {
  const reports = {};
  async function run(line: string) {
    const { status, stdout, stderr } = await startTfsim(line.split(" "), folder).ended;
    reports[line] = stdout + stderr;
    expect(status, reports[line]).toBeLessThanOrEqual(2);
  }
  await Promise.all([
    run("run scenario.json --log run.jsonl"),
    run("check --var-file given.json --runs 10 --junit check.xml --sarif check.sarif --out found"),
    run("test --var-file given.json --verbose --junit-xml test.xml"),
    run("test --var-file given.json --json"),
  ]);
  const events = readFileSync(join(folder, "run.jsonl"), "utf8").trimEnd().split("\n").length - 2;
  await Promise.all([
    run("replay run.jsonl --html run.html"),
    run(`replay run.jsonl --until ${events}`),
    run("replay run.jsonl --why output.shown"),
  ]);
  const pages = readdirSync(join(folder, "found")).flatMap((name) => (name.endsWith(".html") ? `found/${name}` : []));
  for (const name of ["check.xml", "check.sarif", "test.xml", "run.html", ...pages]) {
    if (existsSync(join(folder, name))) reports[name] = readFileSync(join(folder, name), "utf8");
  }
  return reports;
}

const leaksIn = (reports: Record<string, string>, words: string[]) =>
  Object.entries(reports).flatMap(([name, text]) =>
    words.flatMap((word) => {
      const at = text.toLowerCase().indexOf(word.toLowerCase());
      return at < 0 ? [] : `${name}: ${text.slice(Math.max(at - 80, 0), at + 40)}`;
    }),
  );

test.for(fc.sample(cases, { seed: SEED, numRuns: MODULES }))(
  "a secret from $source stays hidden when $carrier copies it into $disguise",
  async (planted) => {
    const folder = folderWith(filesOf(planted));
    const reports = await reportsIn(folder);
    expect(reports["run scenario.json --log run.jsonl"]).toMatch(/login .*\(sensitive value\).*3\. apply \(failed\)/s);
    expect(readFileSync(join(folder, "run.jsonl"), "utf8")).toContain(WORDS[0]);
    expect(leaksIn(reports, WORDS)).toEqual([]);
  },
);

test("a copy of a random password stays hidden", async () => {
  const files = filesOf({ secret: "", source: "a file", carrier: "an output", disguise: "COPY", failure: FAILURES[0] });
  const main = files["main.tf"].replace('sensitive(file("token.txt"))', "random_password.it.result");
  const folder = folderWith({ ...files, "main.tf": `${main}resource "random_password" "it" { length = 24 }\n` });
  const reports = await reportsIn(folder);
  const { stdout } = await startTfsim(["run", "scenario.json", "--json"], folder).ended;
  const password = JSON.parse(stdout).steps[0].outputs.shown.value;
  expect(password).toHaveLength(24);
  expect(leaksIn(reports, [password])).toEqual([]);
});

test("an ephemeral variable stays hidden", async () => {
  const failure = `
    resource "terraform_data" "uses" {
      provisioner "local-exec" { command = "use \${var.token}" }
    }
    locals { each = [for token in [var.token] : var.stage > 1 ? tonumber(token) : 0] }
    variable "token" {
      ephemeral = true
      default   = "${WORDS[1]}"
    }`;
  const files = filesOf({ secret: "unrelated", source: "a file", carrier: "an output", disguise: "COPY", failure });
  const reports = await reportsIn(folderWith(files));
  expect(reports["run scenario.json --log run.jsonl"]).toContain("3. apply (failed)");
  expect(leaksIn(reports, WORDS)).toEqual([]);
});
