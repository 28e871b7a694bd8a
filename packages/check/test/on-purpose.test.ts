// What an author or a stack's owner does on purpose, each beside what is a mistake.

import { check } from "@tfsim/check/check.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, test } from "vitest";
import { resource, variable } from "./lab.js";

const findingsIn = async (text, property, files = {}) => {
  const { findings } = await check(configurationFrom({ "main.tf": text, ...files }), { runs: 40, remedies: false });
  return findings.filter((it) => it.property === property);
};
const severitiesIn = async (...args) => (await findingsIn(...args)).map(({ severity }) => severity);
const BACKEND = 'terraform {\n backend "s3" {}\n}\n';

test.each([
  ["a trigger", resource("terraform_data", "a", "triggers_replace = timestamp()"), "note"],
  ["an output", 'output "at" { value = "done-${timestamp()}" }', "error"],
  ["an argument", `locals {\n at = timestamp()\n}\n${resource("terraform_data", "a", "input = local.at")}`, "warning"],
  ["a hash", resource("terraform_data", "a", 'input = bcrypt("a", 4)'), "error"],
])("weighs a value that is new each time in %s", async (_, text, severity) => {
  expect(await severitiesIn(text, "converges")).toEqual([severity]);
});

test("an unread attribute misleads only if it is optional or described", async () => {
  const text = (type, description = "") =>
    `variable "net" {\n type = object({ id = string, zone = ${type} })\n description = "${description}"\n}\n` +
    resource("terraform_data", "a", "input = var.net.id");
  expect(await severitiesIn(text("string"), "has-effect")).toEqual(["note"]);
  expect(await severitiesIn(text("optional(string)"), "has-effect")).toEqual(["warning"]);
  expect(await severitiesIn(text("string", "zone: where it runs."), "has-effect")).toEqual(["warning"]);
});

describe("a stack", () => {
  const stuck = resource(
    "terraform_data",
    "a",
    'input = "a"',
    'provisioner "local-exec" {\n when = destroy\n command = self.input.missing\n}',
  );

  test.each([
    ["a module", "", {}, "error"],
    ["one with environments", BACKEND + variable("env", "string"), {}, "warning"],
    ["one of a kind", BACKEND, {}, "note"],
    ["one that Terragrunt runs", 'provider "aws" {}\n', { "terragrunt.hcl": "" }, "note"],
  ])("that cannot be destroyed is weighed as %s", async (_, head, files, severity) => {
    expect(await severitiesIn(head + stuck, "destroy-succeeds", files)).toEqual([severity]);
  });

  test("is warned of a flag that breaks it, and only told of other values", async () => {
    const text = (type, fallback, count) =>
      BACKEND +
      variable("it", type, fallback) +
      resource("terraform_data", "a", `count = ${count} ? 1 : 0`) +
      resource("terraform_data", "b", "input = terraform_data.a[0].id");
    expect(await severitiesIn(text("bool", "true", "var.it"), "apply-succeeds")).toEqual(["warning"]);
    expect(await severitiesIn(text("string", '"a"', 'var.it != "b"'), "apply-succeeds")).toEqual(["note"]);
  });
});

test("a failure on the defaults is only a note if it is about a lookup's answer", async () => {
  const text = (key) =>
    `data "acme_pool" "a" {\n settings = acme_key.a.settings\n}\n${resource("acme_key", "a")}` +
    `${resource("terraform_data", "sizes", "input = { small = 1 }")}output "size" { value = ${key} }`;
  expect(await severitiesIn(text("data.acme_pool.a.settings.size.most"), "apply-succeeds")).not.toContain("error");
  expect(await severitiesIn(text('terraform_data.sizes.output["large"]'), "apply-succeeds")).toEqual(["error"]);
});

test("a stack's empty default is filled in by its owners, and a default with a value is not", async () => {
  const text = (fallback) =>
    BACKEND + variable("zones", "list(string)", fallback) + resource("terraform_data", "a", "input = var.zones[1]");
  expect(await severitiesIn(text("[]"), "apply-succeeds")).toEqual(["note"]);
  expect(await severitiesIn(text('["a"]'), "apply-succeeds")).toEqual([expect.stringMatching(/error|warning/)]);
});

test("one guard on several objects is one finding", async () => {
  const table = (name) =>
    resource(
      "aws_dynamodb_table",
      name,
      `name = "table-${name}"`,
      'billing_mode = "PAY_PER_REQUEST"',
      'hash_key = "id"',
      'attribute {\n name = "id"\n type = "S"\n}',
      "deletion_protection_enabled = true",
    );
  const findings = await findingsIn(table("a") + table("b"), "destroy-succeeds");
  expect(findings).toMatchObject([{ also: [expect.anything()] }]);
});

describe("a stack with tfvars", () => {
  test("is only told of a plan that never settles on other values", async () => {
    const stamp = 'input = length(var.zones) == 3 ? "" : bcrypt("a", 4)';
    const text = BACKEND + variable("zones", "list(string)") + resource("terraform_data", "a", stamp);
    expect(await severitiesIn(text, "converges", { "prod.tfvars": 'zones = ["a", "b", "c"]' })).toEqual(["note"]);
    expect(await severitiesIn(text, "converges", { "prod.tfvars": 'zones = ["a", "b"]' })).toEqual(["error"]);
  });

  test("is not blamed for the values of one environment under the name of another", async () => {
    const text = (condition) =>
      BACKEND +
      variable("env", "string") +
      variable("servers", "set(string)", "[]") +
      resource("terraform_data", "group", `count = ${condition} ? 1 : 0`) +
      resource("terraform_data", "a", "for_each = var.servers", "input = terraform_data.group[0].id");
    const files = { "a.tfvars": 'servers = ["a"]' };
    expect(await severitiesIn(text('var.env == "live"'), "apply-succeeds", files)).toEqual(["note"]);
    expect(await severitiesIn(text("false"), "apply-succeeds", files)).toEqual(["error"]);
  });
});

test("an unread variable misleads only if it is described like the others", async () => {
  const described = (name) => `variable "${name}" {\n default = "a"\n description = "A setting."\n}\n`;
  const rest = described("a") + described("b") + resource("terraform_data", "a", "input = [var.a, var.b]");
  expect(await severitiesIn(rest + described("token"), "has-effect")).toEqual(["warning"]);
  expect(await severitiesIn(rest + variable("token", "string", '"a"'), "has-effect")).toEqual(["note"]);
});

test("an attribute that a called module only mirrors gives a note", async () => {
  const net = variable("net", "object({ id = string, zone = optional(string) })");
  const files = { "inner/main.tf": net + resource("terraform_data", "a", "input = var.net.id") };
  const root = `${net}module "inner" {\n source = "./inner"\n net = var.net\n}\n`;
  expect(await severitiesIn(root, "has-effect", files)).toEqual(["warning"]);
  const reading = root + resource("terraform_data", "a", "input = var.net.zone");
  expect(await severitiesIn(reading, "has-effect", files)).toEqual(["note"]);
});
