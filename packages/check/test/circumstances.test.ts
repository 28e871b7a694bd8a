import { check } from "@tfsim/check/check.js";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { runScenario } from "@tfsim/sim/scenario/run-scenario.js";
import { expect, it } from "vitest";
import { folderWith } from "../../../test-support/scratch.js";
import { bugsIn, variable } from "./lab.js";

const checked = (files, options = {}) => check(folderWith(files), { runs: 10, ...options });
const errorsOf = async ({ scenario }) =>
  runScenario(await loadScenario(scenario))
    .steps.at(-1)
    .errors.map(({ code }) => code);

const BY_WORKSPACE = {
  "main.tf": `locals { sizes = { dev = 1, prod = 0 } }
    resource "terraform_data" "a" { count = local.sizes[terraform.workspace] }
    output "id" { value = terraform_data.a[0].id }`,
};

it("tries the workspaces that the module names, and gives a scenario that keeps its workspace", async () => {
  const bugs = bugsIn(await checked(BY_WORKSPACE));
  expect(bugs).toMatchObject([{ line: 3, scenario: { workspace: "prod" } }]);
  expect(await errorsOf(bugs[0])).toEqual(["invalid-index"]);
});

it.each([{ workspace: "dev" }, { env: { TF_WORKSPACE: "dev" } }])("keeps to the workspace of %j", async (options) => {
  const result = await checked(BY_WORKSPACE, options);
  expect([bugsIn(result), result.coverage.created]).toEqual([[], 1]);
});

it("gives an example's inputs that example's region", async () => {
  const [bug] = bugsIn(
    await checked({
      "main.tf": `data "aws_region" "here" {}\n${variable("on", "bool", "false")}
        resource "terraform_data" "a" { count = data.aws_region.here.region == "eu-north-1" ? 0 : 1 }
        output "id" { value = terraform_data.a[0].id }`,
      "examples/north/main.tf": 'provider "aws" { region = "eu-north-1" }\nmodule "m" { source = "../.." }',
    }),
  );
  expect(bug.scenario).toMatchObject({ called: true, providerSettings: { aws: { region: "eu-north-1" } } });
  expect(await errorsOf(bug)).toEqual(["invalid-index"]);
});

it("checks a stack with old import blocks as one that runs", async () => {
  const result = await checked({
    "main.tf": `resource "terraform_data" "a" {}\nresource "terraform_data" "b" {}
      import {\n to = terraform_data.b\n id = terraform_data.a.id\n }`,
  });
  expect([bugsIn(result), result.coverage.destroyed]).toEqual([[], 2]);
});

const PICKY = (description) => `variable "code" {
    description = "${description}"
    validation {\n condition = md5(var.code) == md5("q7-x")\n error_message = "No."\n }
  }`;

it.each([
  ["a description", { "main.tf": PICKY("The site's code, e.g. q7-x.") }],
  [
    "a README",
    {
      "main.tf": PICKY(""),
      "README.md": 'Use:\r\n```hcl\r\nmodule "m" {\r\n source = "a/b/c"\r\n code = "q7-x"\r\n}\r\n```\r\n',
    },
  ],
])("takes a value from %s", async (_, files) => {
  expect((await checked(files)).obstacle).toBeUndefined();
  expect((await checked({ "main.tf": PICKY("") })).obstacle).toBeDefined();
});

it.each(["size=abc", "size=9"])("says so when the user's %s does not apply", async (given) => {
  const text =
    'variable "size" {\n type = number\n default = 2\n validation {\n condition = var.size < 5\n error_message = "No."\n }\n }';
  expect((await checked({ "main.tf": text }, { inputs: [{ var: given }] })).obstacle).toMatchObject({
    refused: ["size"],
  });
});

it("checks a module with configuration_aliases as called, and its findings run again", async () => {
  const aliases = `terraform {
      required_providers { aws = { source = "hashicorp/aws", configuration_aliases = [aws.replica] } }
    }`;
  const text = `${aliases}\n${variable("on", "bool", "true")}
    resource "aws_sqs_queue" "a" {\n count = var.on ? 1 : 0\n provider = aws.replica\n }
    output "id" { value = aws_sqs_queue.a[0].id }`;
  const result = await checked({ "main.tf": text });
  expect(result.coverage.created).toBe(1);
  expect(await errorsOf(bugsIn(result)[0])).toEqual(["invalid-index"]);
});
