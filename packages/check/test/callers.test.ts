import { check } from "@tfsim/check/check.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, test } from "vitest";
import { bugsIn, checkText, variable } from "./lab.js";

const callersOf = (result) => bugsIn(result).map(({ severity, scenario }) => [severity, scenario.steps.at(-1).caller]);

const found = async (files) => callersOf(await checkText(files, { runs: 15 }));

describe("an id from the same apply", () => {
  const counted = `${variable("vpc_id", "string", "null")}
    resource "terraform_data" "flow" { count = var.vpc_id == null ? 0 : 1 }`;

  test("in a count is a warning, shown by one step", async () => {
    const [finding, ...others] = bugsIn(await checkText(counted));
    expect(others).toEqual([]);
    expect(finding).toMatchObject({
      severity: "warning",
      code: "invalid-count-argument",
      assumes: ["that callers may take var.vpc_id from an object of the same apply"],
      scenario: { steps: [{ do: "apply", caller: { unknown: ["vpc_id"] } }] },
    });
  });

  test("as a key names only the part at fault", async () => {
    const text = `${variable("rules", "list(object({ group_id = string, role_arn = string }))")}
      resource "terraform_data" "rule" { for_each = toset(var.rules[*].group_id) }`;
    expect(await found(text)).toEqual([["warning", { unknown: ["rules.*.group_id"] }]]);
  });

  test.each([
    ["a list that is counted", "subnet_ids", "list(string)", "count = length(var.subnet_ids)"],
    ["a map that the caller keys", "subnet_ids", "map(string)", "for_each = var.subnet_ids"],
    ["a flag", "use_vpc_id", "bool", "count = var.use_vpc_id ? 1 : 0"],
    ["a label", "users", "list(object({ id = string }))", "for_each = toset(var.users[*].id)"],
    ["the id of an account", "account_id", "string", "count = var.account_id == null ? 0 : 1"],
  ])("is no finding in %s", async (_, name, type, repetition) => {
    expect(await found(`${variable(name, type)} resource "terraform_data" "a" { ${repetition} }`)).toEqual([]);
  });

  test("is not that of an object which is only looked up", async () => {
    const lookup = 'data "lab_object" "a" {\n count = var.vpc_id == null ? 0 : 1\n name = var.vpc_id\n}';
    expect(await found(`${variable("vpc_id", "string", "null")}${lookup}\nresource "terraform_data" "a" {}`)).toEqual(
      [],
    );
  });

  test("does not reach a root stack", async () => {
    expect(await found(`${counted}\nterraform {\n backend "local" {}\n}`)).toEqual([]);
  });
});

describe("a caller's depends_on", () => {
  const storedIn = async (location, files = {}) => {
    const text = `${variable("location", "string", "null")}
      data "azurerm_resource_group" "main" { name = "apps" }
      resource "azurerm_log_analytics_workspace" "main" {
        name                = "app-logs"
        resource_group_name = data.azurerm_resource_group.main.name
        location            = ${location}
      }`;
    const result = await check(configurationFrom({ "main.tf": text, ...files }), { runs: 2 });
    return callersOf(result).filter(([, caller]) => caller);
  };

  test("replaces an object that takes its place from a lookup", async () => {
    expect(await storedIn("data.azurerm_resource_group.main.location")).toEqual([["warning", { dependsOn: true }]]);
  });

  test("counts only if an example uses it, where there are examples", async () => {
    const calledWith = (line) =>
      storedIn("data.azurerm_resource_group.main.location", {
        "examples/plain/main.tf": `module "logs" {\n source = "../.."\n ${line}\n}`,
      });
    expect(await calledWith("")).toEqual([]);
    const readme = { "README.md": '```\nmodule "logs" {\n source = "acme/logs/azurerm"\n}\n```' };
    expect(await storedIn("data.azurerm_resource_group.main.location", readme)).toEqual([]);
    expect(await calledWith("depends_on = []")).toEqual([["warning", { dependsOn: true }]]);
  });

  test("is no finding where an input can take the lookup's place", async () => {
    expect(await storedIn("coalesce(var.location, data.azurerm_resource_group.main.location)")).toEqual([]);
  });
});

test.each([
  [">= 1.3", [["warning", { terraform: "1.5.7" }]]],
  [">= 1.9", [["warning", { terraform: "1.11.4" }]]],
  [">= 1.12", []],
])("a guard that needs && to stop early, under required_version %s", async (constraint, expected) => {
  const text = `terraform { required_version = "${constraint}" }
    ${variable("logs", "object({ on = bool })", "null")}
    output "on" { value = var.logs != null && var.logs.on }`;
  expect(await found(text)).toEqual(expected);
});

test.each([
  ["{}", [["warning", { maps: ["policies"] }]]],
  ["null", []],
])("an `any` that arrives as a map, looked up with the fallback %s", async (fallback, expected) => {
  const text = `${variable("policies", "any", "{}")} ${variable("name", "string", '"a"')}
    locals { policy = lookup(var.policies, var.name, ${fallback}) }
    resource "lab_object" "a" {
      name = "a"
      note = try(local.policy.note, null)
    }`;
  expect((await found(text)).filter(([, caller]) => caller)).toEqual(expected);
});

test("a called module that declares some outputs sensitive is told of one that it forgot", async () => {
  const files = (declared) => ({
    "main.tf": `resource "random_password" "a" { length = 12 }
      output "hash" { value = random_password.a.bcrypt_hash }
      output "password" {
        value     = random_password.a.result
        sensitive = ${declared}
      }`,
    "examples/basic/main.tf": 'module "it" { source = "../.." }',
  });
  expect(await found(files(true))).toEqual([["warning", { asRoot: true }]]);
  expect(await found(files(false))).toEqual([]);
});
