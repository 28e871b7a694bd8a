import { Simulation } from "@tfsim/sim/library/simulation.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { describe, expect, test } from "vitest";

const condition = (block, text) => `${block} {\n condition = ${text}\n error_message = "No."\n}`;
const guarded = (type, text, body = "") =>
  `data "${type}" "a" {\n${body}\n lifecycle {\n${condition("postcondition", text)}\n}\n}\n`;

function apply(main, { vars, files, ...options } = {}) {
  const simulation = new Simulation(configurationFrom({ "main.tf": main, ...files }, options));
  return simulation.step({ do: "apply", vars });
}

function output(main, value, options?) {
  const { errors, outputs } = apply(`${main}\noutput "a" { value = ${value} }`, options);
  expect(errors).toEqual([]);
  return outputs.a;
}

describe("an invented answer is bent", () => {
  test.each([
    "length(self.names) > 20",
    "length(self.names) == 1",
    'self.state == "ready" && !self.hidden && self.size >= 40',
    'contains(["a", "b"], self.kind)',
    'contains(self.names, "wanted")',
    'startswith(self.token, "tk_") && endswith(self.token, "!")',
    'can(regex("^v[0-9]{3}$", self.label))',
    'alltrue([for disk in self.disks : disk.kind == "ssd"])',
    'self.kind == null || self.kind == "a"',
    'contains(keys(self.labels), "team")',
  ])("to %s", (text) => {
    expect(output(guarded("acme_thing", text), text.replaceAll("self", "data.acme_thing.a"))).toBe(true);
  });

  test("to the caller that a stack expects", () => {
    const main = guarded("aws_caller_identity", 'self.account_id == "444455556666"');
    expect(output(main, "data.aws_caller_identity.a.account_id")).toBe("444455556666");
  });

  test("to the validation of a called module", () => {
    const child = `variable "id" {\n${condition("validation", 'startswith(var.id, "net-")')}\n}`;
    const main = 'data "acme_net" "a" {}\nmodule "child" {\n source = "./child"\n id = data.acme_net.a.id\n}';
    expect(output(main, "data.acme_net.a.id", { files: { "child/main.tf": child } })).toMatch(/^net-/);
  });

  test.each([
    "{ for size in data.acme_sizes.a.sizes : size.name => size.name }[var.size]",
    'one([for size in data.acme_sizes.a.sizes : size.name if size.name == var.size && size.zone == "z"])',
    "[for size in data.acme_sizes.a.sizes : size.name if size.name == var.size && size.available][0]",
    'trimsuffix({ for size in data.acme_sizes.a.sizes : size.name => size.name }["${var.size}-x"], "-x")',
    "data.acme_sizes.a.names[index(data.acme_sizes.a.names, var.size)]",
    "data.acme_sizes.a.by_name[var.size].cpus > 0 ? var.size : null",
  ])("to hold the input of each step in %s", (value) => {
    const main = 'variable "size" { default = "small" }\ndata "acme_sizes" "a" {}';
    expect([output(main, value), output(main, value, { vars: { size: "huge" } })]).toEqual(["small", "huge"]);
  });

  test("to the keys, elements and documents that are read, within the types of a schema", () => {
    const main = 'data "aws_vpc" "a" {}\ndata "aws_subnets" "a" {}\ndata "aws_ssm_parameter" "a" { name = "n" }';
    const document = "jsondecode(nonsensitive(data.aws_ssm_parameter.a.value))";
    const parts = `[data.aws_vpc.a.tags["Team"], data.aws_subnets.a.ids[4], ${document}.db.host]`;
    expect(output(main, parts)).toEqual([
      expect.any(String),
      expect.any(String),
      expect.stringMatching(/example\.com$/),
    ]);
  });

  test("to a table that a counted block may still index by number", () => {
    const main = `variable "names" { default = ["x", "y"] }\ndata "acme_net" "a" {}
      resource "terraform_data" "a" {\n count = length(var.names)\n input = data.acme_net.a.zones[count.index]\n}`;
    expect(output(main, "length(distinct(terraform_data.a[*].output))")).toBe(2);
  });

  test("to the keys of a for_each, to one() and to split()", () => {
    const main = `data "acme_teams" "a" {}
      locals { ids = { for team in data.acme_teams.a.teams : team.slug => team.id } }
      resource "terraform_data" "a" {\n for_each = { x = 1, y = 2 }\n input = local.ids[each.key]\n}`;
    const parts = '[terraform_data.a["y"].output, one(data.acme_teams.a.ids), split("/", data.acme_teams.a.path)[4]]';
    expect(output(main, parts)).toEqual(Array(3).fill(expect.any(String)));
  });

  test("to the form and the type of the argument that takes it", () => {
    const main = `data "terraform_remote_state" "a" { backend = "s3" }
      resource "aws_db_subnet_group" "a" { subnet_ids = data.terraform_remote_state.a.outputs.private }`;
    expect(output(main, "aws_db_subnet_group.a.subnet_ids")).toEqual(Array(3).fill(expect.stringMatching(/^subnet-/)));
  });

  test("but only so far", () => {
    const deep = 'data "acme_grid" "a" {}\noutput "a" { value = data.acme_grid.a.rows[999999][999999] }';
    expect(apply(deep).errors.map(({ summary }) => summary)).toEqual(["Invalid index"]);
  });

  test("but a fact is not, and a secret is never put in it", () => {
    const zones = 'provider "aws" { region = "eu-west-1" }\ndata "aws_availability_zones" "a" {}';
    const { errors } = apply(`${zones}\noutput "a" { value = data.aws_availability_zones.a.names[3] }`);
    expect(errors.map(({ summary }) => summary)).toEqual(["Invalid index"]);
    const secret = 'variable "key" {\n default = "hunter2"\n sensitive = true\n}\ndata "acme_keys" "a" {}';
    const held = "nonsensitive(contains(data.acme_keys.a.keys, var.key))";
    expect(output(secret, held)).toBe(false);
  });
});

test("a condition that no bending meets fails the step only if the answer was given", () => {
  const main = guarded("acme_thing", 'md5(self.label) == "0"');
  expect(apply(main).errors).toEqual([]);
  const { errors } = apply(main, { answers: { "data.acme_thing.a": { label: "x" } } });
  expect(errors.map(({ summary }) => summary)).toEqual(["Resource postcondition failed"]);
});

test("a validation still refuses an input that is only passed along with an answer", () => {
  const child = `variable "all" {\n${condition("validation", "var.all.size < 5")}\n}`;
  const main = `variable "size" {}\ndata "acme_net" "a" {}
    module "child" {\n source = "./child"\n all = { size = var.size, net = data.acme_net.a.name }\n}`;
  expect(apply(main, { vars: { size: 9 }, files: { "child/main.tf": child } }).declined).toBe(true);
});

test("a lookup of what the configuration creates tells of that object", () => {
  const main = `resource "azurerm_resource_group" "a" {\n name = "a"\n location = "japaneast"\n tags = { team = "t" }\n}
    data "azurerm_resource_group" "a" { name = azurerm_resource_group.a.name }
    data "azurerm_resource_group" "other" { name = "\${azurerm_resource_group.a.name}-other" }`;
  const [own, other] = output(main, "[data.azurerm_resource_group.a, data.azurerm_resource_group.other]");
  expect(own).toMatchObject({ location: "japaneast", tags: { team: "t" } });
  expect(other.location).toBe("westeurope");
});

describe("a given answer", () => {
  const STATES = 'data "terraform_remote_state" "a" {\n for_each = toset(["x", "y"])\n backend = "s3"\n}';

  test("is for a block or for one instance", () => {
    const answers = {
      "data.terraform_remote_state.a": { outputs: { size: 1 } },
      'data.terraform_remote_state.a["y"]': { outputs: { size: 2 } },
    };
    const sizes = "[for state in data.terraform_remote_state.a : state.outputs.size]";
    expect(output(STATES, sizes, { answers })).toEqual([1, 2]);
  });

  test("decides the attributes that follow from it", () => {
    const answers = { "data.aws_ami.a": { id: "ami-1" } };
    const main = 'data "aws_ami" "a" { owners = ["self"] }';
    expect(output(main, "data.aws_ami.a.image_id", { answers })).toBe("ami-1");
  });

  test("must fit the schema, and is remarked on if nothing asks", async () => {
    const misfit = { "data.terraform_remote_state.a": { output: {} } };
    expect(apply(STATES, { answers: misfit }).errors[0].detail).toContain("has no such attribute");
    const { remarks } = configurationFrom({ "main.tf": STATES }, { answers: { "data.acme_thing.b": {} } });
    expect(remarks.map(({ code }) => code)).toEqual(["answer-unused"]);
    await expect(loadScenario({ answers: { "aws_vpc.a": {} }, steps: [] })).rejects.toThrow(
      "not the address of a data source",
    );
  });
});
