// Lifecycles on real clouds' types that fail through no fault of the module, each beside one that is its fault.

import { check } from "@tfsim/check/check.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { expect, test } from "vitest";
import { bugsIn, resource, variable } from "./lab.js";

const checked = (text) => check(configurationFrom({ "main.tf": text }), { runs: 80, remedies: false });
const found = async (text) => bugsIn(await checked(text)).map(({ severity, property }) => `${severity} ${property}`);
const noted = async (text) =>
  (await checked(text)).findings.flatMap(({ severity, assumes }) => (severity === "note" ? assumes : []));
const PLACE = 'resource_group_name = "rg"\nlocation = "westeurope"';

async function expectExcused(text, excuse) {
  const result = await checked(text);
  expect(bugsIn(result)).toEqual([]);
  expect(result.stats.excused[excuse]).toBeGreaterThan(0);
}

test("a key that the caller renames is excused, and a count that shifts is not", async () => {
  const queues = variable("queues", "map(string)", '{ a = "one" }');
  const group = (...lines) => queues + resource("aws_iam_group", "a", ...lines);
  expect(await found(group("for_each = var.queues", "name = each.value"))).toEqual([]);
  const counted = group("count = length(var.queues)", "name = values(var.queues)[count.index]");
  expect(await found(counted)).toContain("error apply-succeeds");
});

test("one name in two variables is excused, and one name in two blocks is not", async () => {
  const names = (name) => variable(name, "set(string)", "[]");
  const groups = (name, source) => resource("aws_iam_group", name, `for_each = var.${source}`, "name = each.key");
  const both = `${names("a")}${names("b")}${groups("a", "a")}`;
  const { stats, findings } = await checked(both + groups("b", "b"));
  expect(stats.excused["repeated-name"]).toBeGreaterThan(0);
  expect(findings.filter(({ severity, needsLifecycle }) => severity !== "note" && !needsLifecycle)).toEqual([]);
  expect(await found(both + groups("b", "a"))).toContain("error apply-succeeds");
});

test("a new network with the old subnet is excused, and a new description is not", async () => {
  const attached = (description) =>
    variable("vpc_id", "string") +
    variable("subnet_id", "string") +
    variable("purpose", "string", '"web"') +
    resource("aws_security_group", "a", "vpc_id = var.vpc_id", `description = ${description}`) +
    resource("aws_network_interface", "a", "subnet_id = var.subnet_id", "security_groups = [aws_security_group.a.id]");
  await expectExcused(attached('"web"'), "incomplete-change");
  expect(await found(attached("var.purpose"))).toEqual(["error apply-succeeds"]);
});

test("an input that the cloud lets change in one direction only gives a note", async () => {
  const vault = resource(
    "azurerm_key_vault",
    "a",
    'name = "vault"',
    PLACE,
    'tenant_id = "00000000-0000-0000-0000-000000000000"',
    'sku_name = "standard"',
    "soft_delete_retention_days = var.days",
  );
  expect(await noted(variable("days", "number", "30") + vault)).toEqual([expect.stringContaining("changed back")]);
});

test("a lock may stop an update", async () => {
  const address = resource(
    "azurerm_public_ip",
    "a",
    'name = "a"',
    PLACE,
    'allocation_method = "Static"',
    "idle_timeout_in_minutes = var.slow ? 20 : 10",
  );
  const lock = resource(
    "azurerm_management_lock",
    "a",
    'name = "a"',
    "scope = azurerm_public_ip.a.id",
    'lock_level = "ReadOnly"',
  );
  expect(await found(variable("slow", "bool", "false") + address + lock)).toEqual([]);
});

test("a list whose positions have meanings may be given in the wrong order, or empty", async () => {
  const ports = variable("ports", "map(list(string))", '{ web = ["tcp", "80"] }');
  const rule = resource(
    "aws_lb_target_group",
    "a",
    "for_each = var.ports",
    'protocol = "TCP"',
    'vpc_id = "vpc-1"',
    "port = each.value[1]",
  );
  expect(await found(ports + rule)).toEqual([]);
});

test("a switch between two copies of a block, or to another region, is no needless replacement", async () => {
  const copy = (name, count) => resource("aws_eip", name, `count = ${count}`, 'domain = "vpc"');
  const twins = variable("other", "bool", "false") + copy("a", "var.other ? 0 : 1") + copy("b", "var.other ? 1 : 0");
  expect(await found(twins)).toEqual([]);
  const placed = `${variable("region", "string", '"us-east-1"')}provider "aws" { region = var.region }\n`;
  expect(await found(placed + resource("aws_cloudwatch_log_group", "a", 'name = "a"'))).toEqual([]);
});

test("a user that is created after its namespace was handed over is excused", async () => {
  const namespace = resource("kubernetes_namespace_v1", "a", "count = var.own ? 1 : 0", 'metadata { name = "apps" }');
  const map = resource(
    "kubernetes_config_map_v1",
    "a",
    "count = var.own ? 0 : 1",
    'metadata {\nname = "a"\nnamespace = "apps"\n}',
  );
  await expectExcused(variable("own", "bool", "true") + namespace + map, "handed-over");
});

test("a move to another region gives a warning", async () => {
  const vault = resource(
    "azurerm_key_vault",
    "a",
    'name = "vault"',
    'resource_group_name = "rg"',
    "location = var.location",
    'tenant_id = "00000000-0000-0000-0000-000000000000"',
    'sku_name = "standard"',
    "purge_protection_enabled = true",
  );
  expect(await found(variable("location", "string", '"westeurope"') + vault)).toEqual(["warning apply-succeeds"]);
});

test("a name that collides only when its object is tainted gives a warning", async () => {
  const group = (path) =>
    resource(
      "aws_iam_role",
      "a",
      'name = "a"',
      `path = ${path}`,
      'assume_role_policy = "{}"',
      "lifecycle { create_before_destroy = true }",
    );
  expect(await found(group('"/"'))).toEqual(["warning apply-succeeds"]);
  expect(await found(variable("deep", "bool", "false") + group('var.deep ? "/a/" : "/"'))).toEqual([
    "error apply-succeeds",
  ]);
});

test("lists that must be as long as each other are the caller's to match", async () => {
  const list = (name) => variable(name, "list(string)", '["a"]');
  const text = `${list("names")}${list("notes")}
    resource "terraform_data" "a" { count = length(var.names) }
    resource "terraform_data" "b" {
      count = length(var.notes)
      input = terraform_data.a[count.index].id
    }`;
  expect(await found(text)).not.toContain("error apply-succeeds");
});

test("two optional settings that each work alone give a note together", async () => {
  const optional = (name) => variable(name, "string", '""');
  const text = `${optional("pool")}${optional("disk")}
    resource "terraform_data" "pool" { count = var.pool == "" ? 0 : 1 }
    resource "terraform_data" "disk" { count = var.disk != "" && var.pool == "" ? 1 : 0 }
    output "disk" { value = var.disk == "" ? "" : terraform_data.disk[0].id }`;
  expect((await checked(text)).findings).toMatchObject([
    { severity: "note", unguarded: "set only one of var.disk and var.pool" },
  ]);
});

test("a new range for the network under a running stack gives a note", async () => {
  const text =
    variable("vpc_cidr", "string", '"10.0.0.0/16"') +
    resource("aws_vpc", "a", "cidr_block = var.vpc_cidr") +
    resource(
      "aws_subnet",
      "a",
      "count = 2",
      "vpc_id = aws_vpc.a.id",
      "cidr_block = cidrsubnet(var.vpc_cidr, 4, count.index)",
    ) +
    resource("aws_lb", "a", "subnets = aws_subnet.a[*].id");
  expect(await found(text)).toEqual([]);
  expect(await noted(text)).toContain("that callers may change var.vpc_cidr, which replaces a network in use");
});

test("a setting that replaces a volume gives a note where callers configure the volume", async () => {
  const volume = (...lines) =>
    variable("encrypted", "bool", "false") +
    resource("aws_ebs_volume", "a", 'availability_zone = "us-east-1a"', "encrypted = var.encrypted", ...lines);
  expect(await found(volume("size = 8"))).toEqual(["warning keeps-data"]);
  const settings = ["size", "iops", "throughput"];
  const configured = volume(...settings.map((name) => `${name} = var.${name}`));
  expect(await found(configured + settings.map((name) => variable(name, "number", "125")).join(""))).toEqual([]);
});

test("a switch between a binding and members gives a note", async () => {
  const grant = (type, count, line) =>
    resource(type, "a", `count = ${count}`, 'project = "sample-project"', 'role = "roles/viewer"', line);
  const text =
    variable("whole", "bool", "false") +
    grant("google_project_iam_binding", "var.whole ? 1 : 0", 'members = ["user:a@example.com"]') +
    grant("google_project_iam_member", "var.whole ? 0 : 1", 'member = "user:a@example.com"');
  expect(await found(text)).toEqual([]);
  expect(await noted(text)).toContainEqual(expect.stringContaining("may switch from"));
});

test("each alias that a module asks for is an account of its own", async () => {
  const aliases = "terraform {\n required_providers {\n aws = { configuration_aliases = [aws.audit] }\n }\n }\n";
  const group = (name, provider) => resource("aws_iam_group", name, `provider = ${provider}`, 'name = "a"');
  const called = (text) => check(configurationFrom({ "main.tf": aliases + text }, { called: true }), { runs: 5 });
  expect(bugsIn(await called(group("a", "aws") + group("b", "aws.audit")))).toEqual([]);
  expect(bugsIn(await called(group("a", "aws.audit") + group("b", "aws.audit")))).not.toEqual([]);
});

test("an archive can be hashed once its data source is read", async () => {
  const text = `data "archive_file" "a" {\n type = "zip"\n source_file = "main.tf"\n output_path = "./out/a.zip"\n }
    ${resource("terraform_data", "a", "input = filesha256(data.archive_file.a.output_path)")}`;
  expect(await checked(text)).toMatchObject({ findings: [], coverage: { created: 1 } });
});

test("a tag of AWS's own starts no fight, and any other does", async () => {
  const tagged = (key) =>
    resource("aws_transfer_server", "a") +
    resource("aws_transfer_tag", "a", "resource_arn = aws_transfer_server.a.arn", `key = "${key}"`, 'value = "a"');
  expect(await found(tagged("aws:transfer:customHostname"))).toEqual([]);
  expect(await found(tagged("team"))).toContain("error converges");
});

test("a module that fixes many names is not called twice", async () => {
  const groups = (...names) =>
    variable("name", "string") +
    resource("aws_iam_group", "own", "name = var.name") +
    names.map((name) => resource("aws_iam_group", name, `name = "fixed-${name}"`)).join("");
  expect(await found(groups("a"))).toEqual(["warning can-be-called-twice"]);
  expect(await found(groups("a", "b", "c"))).toEqual([]);
});

test("a group may be handed over though its users ignore their tags", async () => {
  const group = resource(
    "azurerm_resource_group",
    "a",
    "count = var.own ? 1 : 0",
    PLACE.replace("resource_group_", ""),
  );
  const address = resource(
    "azurerm_public_ip",
    "a",
    'name = "a"',
    'resource_group_name = var.own ? azurerm_resource_group.a[0].name : "rg"',
    'location = "westeurope"',
    'allocation_method = "Static"',
    "lifecycle { ignore_changes = [tags] }",
  );
  await expectExcused(variable("own", "bool", "true") + group + address, "handed-over");
});
