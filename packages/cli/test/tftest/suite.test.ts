import { describe, expect, it } from "vitest";
import { assert, messagesOf, run, suiteOf, textOf } from "./support.js";

const PLAN = "command = plan";
const MODULE = `
variable "word" { default = "one" }
variable "secret" {
  default   = "hunter2"
  sensitive = true
}
resource "terraform_data" "a" { input = [var.word, var.secret] }
output "word" { value = var.word }
`;
const tested = (test: string, module = MODULE, options = {}) =>
  suiteOf({ "main.tf": module, "tests/a.tftest.hcl": test }, options);

describe("the report", () => {
  it("shows the values in a failed assertion", () => {
    expect(textOf(tested(run("wrong", PLAN, assert('upper(var.word) == "TWO"'))))).toMatchInlineSnapshot(`
      "tests/a.tftest.hcl... in progress
        run "wrong"... fail

      Error: Test assertion failed

        on tests/a.tftest.hcl line 4:
         4: condition = upper(var.word) == "TWO"
          ├────────────────
          │ upper(var.word) is "ONE"
          │ var.word is "one"

      No.

      tests/a.tftest.hcl... tearing down
      tests/a.tftest.hcl... fail

      Failure! 0 passed, 1 failed."
    `);
  });

  it("shows no sensitive value, and no control character", () => {
    const test = run(
      "r",
      'variables { word = "\\u001b[2J" }',
      assert("var.secret == var.word && terraform_data.a.output == []"),
    );
    const text = textOf(tested(test + run("p", PLAN, 'variables { word = "two" }')), { verbose: true });
    expect(text).toContain("var.secret is (sensitive value)");
    expect(text).toContain('terraform_data.a: update\n      id = "');
    expect(text).toContain('output.word = "two"');
    expect(text).not.toContain("hunter2");
    expect(text).not.toContain("\u001b");
  });

  it("sends Terraform's messages, in its order", () => {
    const messages = messagesOf(tested(run("r", assert('var.word == "two"'))), true);
    expect(messages.map((message) => `${message.type} ${message["@message"]}`)).toMatchInlineSnapshot(`
      [
        "version tfsim 0",
        "test_abstract Found 1 file and 1 run block",
        "test_file tests/a.tftest.hcl... in progress",
        "test_run   "r"... in progress",
        "test_run   "r"... fail",
        "test_state -verbose flag enabled, printing state",
        "diagnostic Error: Test assertion failed",
        "test_file tests/a.tftest.hcl... tearing down",
        "test_run   "r"... tearing down",
        "test_file tests/a.tftest.hcl... fail",
        "test_summary Failure! 0 passed, 1 failed.",
      ]
    `);
    expect(messages.find(({ diagnostic }) => diagnostic)).toMatchObject({
      "@testrun": "r",
      diagnostic: {
        range: { filename: "tests/a.tftest.hcl", start: { line: 3, column: 13 } },
        snippet: { values: [{ traversal: "var.word", statement: 'is "one"' }] },
      },
    });
  });

  it("warns of a filter that names no file", () => {
    const suite = suiteOf({ "main.tf": MODULE, "a.tftest.hcl": run("a"), "tests/b.tftest.hcl": run("b") });
    const text = textOf(suite, { filter: ["./tests/b.tftest.hcl", "b.tftest.hcl"] });
    expect(text).toMatch(/no test file b\.tftest\.hcl.*run "b"\.\.\. pass.*Success! 1 passed, 0 failed\.$/s);
  });
});

describe("a suite that does not load", () => {
  it.each([
    [run("a") + run("a"), 'Duplicate "run" block names', 4],
    [run("a", 'command = "plan"'), 'Invalid "command" keyword', 2],
    [run("a", "variables {}", "variables {}"), 'Multiple "variables" blocks', 3],
    [run("a", 'module { source = "./absent" }'), "Unreadable module directory", 2],
    [run("a", 'module { source = "some/registry/module" }'), "Module not installed", 2],
    [run("a", "plan_options {", "mode = refresh-only", "refresh = false", "}"), "Incompatible plan options", 2],
    [run("a", "skip_cleanup = true"), "Unsupported argument", 2],
    ["override_data { target = terraform_data.a }", "Invalid override target", 1],
    ['mock_provider "aws" { source = "./absent" }', "Failed to read mock data directory", 1],
    ['provider "aws" {}\nmock_provider "aws" {}', "Duplicate provider block", 2],
  ])("%j is refused with %s", (test, summary, line) => {
    expect(messagesOf(tested(test)).slice(1)).toMatchObject([{ diagnostic: { summary, range: { start: { line } } } }]);
  });

  it("is bad input when the folder holds nothing", () => {
    expect(() => suiteOf({})).toThrow("module: there is no .tf file in this folder, and no test");
  });
});

it("reads a file with a byte-order mark and CRLF", () => {
  const test = run("r", assert('var.word == "two"'));
  expect(textOf(tested(`\ufeff${test.replaceAll("\n", "\r\n").trimEnd()}`))).toBe(textOf(tested(test)));
});

it("takes flags over the environment, and lets tests read what the module does not declare", () => {
  const options = {
    env: { TF_VAR_word: "env", TF_VAR_list: "[1, 2]" },
    inputs: [{ var: "word=flag" }, { var: "text=a b" }],
  };
  const test = run("r", assert('output.word == "flag" && var.list == [1, 2] && var.text == "a b"'));
  expect(textOf(tested(test, MODULE, options))).toContain("Success! 1 passed");
});

describe("a provider that is not mocked", () => {
  const NETWORK = `
variable "vpc" { default = null }
resource "aws_vpc" "own" {
  count      = var.vpc == null ? 1 : 0
  cidr_block = "10.0.0.0/16"
}
resource "aws_security_group" "group" {
  count  = var.vpc == null ? 0 : 1
  vpc_id = var.vpc
}
output "vpc" { value = one(aws_vpc.own[*].id) }
`;
  const PROVIDER = 'provider "aws" { region = "eu-west-1" }\n';
  const user = run("user", 'state_key = "user"', "variables { vpc = run.setup.vpc }");

  it("is simulated, and the state that is used last is destroyed first", () => {
    const text = textOf(
      tested(PROVIDER + run("setup", assert('strcontains(aws_vpc.own[0].arn, "eu-west-1")')) + user, NETWORK),
    );
    expect(text).toMatch(/simulated by tfsim: hashicorp\/aws\n\nSuccess! 2 passed/);
  });

  it("fails the file when that order leaves something behind", () => {
    const text = textOf(tested(PROVIDER + run("setup") + user + run("again", PLAN), NETWORK));
    expect(text).toMatch(/still in use.*behind:\n {2}- aws_vpc.own\[0\].*Failure! 3 passed, 0 failed/s);
  });

  it("finds what the test takes from outside", () => {
    const test = PROVIDER + run("r", 'variables { vpc = "vpc-0123456789abcdef0" }');
    expect(textOf(tested(test, NETWORK))).toContain("Success! 1 passed");
  });
});

describe("a mock with no schema", () => {
  const UNHEARD_OF = `
variable "note" { default = null }
resource "acme_box" "a" {
  note  = var.note
  port  = "80"
  zones = ["b", "a"]
}
`;
  const MOCK = 'mock_provider "acme" {\nmock_resource "acme_box" {\ndefaults = { url = "mocked" }\n}\n}\n';

  it("learns attributes and their types from the assertions", () => {
    const planned = assert('acme_box.a.note == null && acme_box.a.port == 80 && acme_box.a.zones == toset(["a", "b"])');
    const applied = assert('acme_box.a.url == "mocked" && length(acme_box.a.serial) > 0');
    const text = textOf(tested(MOCK + run("plan", PLAN, planned) + run("apply", applied), UNHEARD_OF));
    expect(text).toMatch(/a.tftest.hcl... pass\n\nSuccess! 2 passed/);
  });

  it("says so when a run fails", () => {
    const text = textOf(tested(MOCK + run("r", assert("acme_box.a.port == 81")), UNHEARD_OF));
    expect(text).toMatch(/inferred for hashicorp\/acme.*Failure! 0 passed, 1 failed/s);
  });
});
