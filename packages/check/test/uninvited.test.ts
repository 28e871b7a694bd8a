// Failures that take inputs or changes which nothing in the module invites, each beside one that is the module's fault.

import { check } from "@tfsim/check/check.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { expect, test } from "vitest";
import { bugsIn, resource, variable } from "./lab.js";

const checked = (text) => check(configurationFrom({ "main.tf": text }), { runs: 40, remedies: false });
const severitiesIn = async (text) =>
  (await checked(text)).findings.filter(({ property }) => property === "apply-succeeds").map((it) => it.severity);
const data = (input, name = "it") => resource("terraform_data", name, `input = ${input}`);
const PLACE = 'resource_group_name = "rg"\nlocation = "westeurope"';

test("a made-up key of a table is excused, and a default that is not in it is not", async () => {
  const probe = (fallback) =>
    variable("protocol", "string", fallback) +
    'locals {\n probes = { for name in ["tcp", "http"] : upper(name) => { port = 80 } }\n}\n' +
    data("lookup(local.probes, upper(var.protocol), null).port");
  expect(await severitiesIn(probe('"tcp"'))).toEqual([]);
  expect(await severitiesIn(probe('"udp"'))).toEqual(["error"]);
});

test("a made-up key that is too short for the provider is excused", async () => {
  const accounts = variable("accounts", "map(object({ title = string }))", "{}");
  const account = (id) =>
    accounts +
    resource("google_service_account", "a", "for_each = var.accounts", id, "display_name = each.value.title");
  expect(await severitiesIn(account("account_id = lower(each.key)"))).toEqual([]);
  expect(await severitiesIn(account('account_id = "sa"'))).toEqual(["error"]);
});

test("a variable that is kept for old callers gives a note", async () => {
  const flag = (description) =>
    `variable "shared" {\n type = bool\n default = true\n description = "${description}"\n}\n` +
    resource("terraform_data", "key", "count = var.shared ? 1 : 0") +
    data("terraform_data.key[0].id");
  expect(await severitiesIn(flag("DEPRECATED: leave it on."))).toEqual(["note"]);
  expect(await severitiesIn(flag("Takes the place of the deprecated key."))).toEqual(["error"]);
});

test("emptying an attribute that has elements by default gives a note", async () => {
  const sizes = (fallback) =>
    variable("fleet", `object({ on = optional(bool, false), sizes = optional(list(string), ${fallback}) })`, "{}") +
    data("var.fleet.on ? var.fleet.sizes[0] : null");
  expect(await severitiesIn(sizes('["small"]'))).toEqual(["note"]);
  expect(await severitiesIn(sizes("[]"))).toEqual(["warning"]);
});

test("a name that the caller asks to keep is no surprise when it is taken", async () => {
  const group = (keeps) =>
    variable("name", "string") +
    variable("keep", "bool", "false") +
    resource("aws_cloudwatch_log_group", "a", "name = var.name", `skip_destroy = ${keeps}`);
  expect(await severitiesIn(group("var.keep"))).toEqual(["note"]);
  expect(await severitiesIn(group("true"))).toEqual(["warning"]);
});

test("a switch to another type of object under the same name gives a note", async () => {
  const plan = (type, count) =>
    resource(type, "a", `count = ${count}`, 'name = "app"', PLACE, "service_plan_id = var.plan_id", "site_config {}");
  const text =
    variable("plan_id", "string") +
    variable("is_linux", "bool", "true") +
    plan("azurerm_linux_web_app", "var.is_linux ? 1 : 0") +
    plan("azurerm_windows_web_app", "var.is_linux ? 0 : 1");
  expect(new Set(await severitiesIn(text))).toEqual(new Set(["note"]));
});

test("all that one lock stops has one cause", async () => {
  const identity = (name) =>
    resource(
      "azurerm_user_assigned_identity",
      name,
      `name = "id-${name}"`,
      'location = "westeurope"',
      "resource_group_name = azurerm_resource_group.a.name",
    );
  const text =
    resource("azurerm_resource_group", "a", 'name = "rg"', 'location = "westeurope"') +
    resource(
      "azurerm_management_lock",
      "a",
      'name = "l"',
      "scope = azurerm_resource_group.a.id",
      'lock_level = "CanNotDelete"',
    ) +
    identity("one") +
    identity("two");
  const errors = bugsIn(await checked(text)).filter(({ property }) => property === "destroy-succeeds");
  expect(errors.map(({ also }) => also.length)).toEqual([1]);
});

test("an output that catches up at the next refresh gives a note, and one that never does a warning", async () => {
  const group = (value) =>
    `${variable("name", "string")}${resource("aws_iam_group", "a", "name = var.name")}output "o" { value = ${value} }`;
  const unsettled = async (text) =>
    (await checked(text)).findings.filter(({ property }) => property === "converges").map((it) => it.severity);
  expect(await unsettled(group("aws_iam_group.a.arn"))).toEqual(["note"]);
  expect(await unsettled(group("[aws_iam_group.a.arn, timestamp()]"))).toEqual(["error"]);
});

test("a fixed name that is held after a destroy gives a stack a note", async () => {
  const secret = resource("aws_secretsmanager_secret", "a", 'name = "db"');
  expect(await severitiesIn(secret)).toEqual(["error"]);
  expect(await severitiesIn(`terraform {\n backend "s3" {}\n}\n${secret}`)).toEqual(["note"]);
});

test("a role that the caller gives twice gives a note, and one that the module does an error", async () => {
  const bindings = (role) =>
    variable("bindings", "map(object({ role = string, member = string }))", "{}") +
    resource(
      "google_project_iam_binding",
      "a",
      "for_each = var.bindings",
      'project = "my-project"',
      `role = ${role}`,
      'members = ["user:${each.value.member}@example.com"]',
    );
  const fights = async (text) => {
    const twice =
      'bindings = { a = { role = "roles/viewer", member = "a" }, b = { role = "roles/viewer", member = "b" } }';
    const { findings } = await check(configurationFrom({ "main.tf": text, "twice.tfvars": twice }), {
      runs: 40,
      remedies: false,
    });
    return new Set(findings.filter(({ property }) => property === "converges").map(({ severity }) => severity));
  };
  expect(await fights(bindings("each.value.role"))).toEqual(new Set(["note"]));
  expect(await fights(bindings('"roles/viewer"'))).toContain("error");
});

test("naming what no input defines gives a note", async () => {
  const links = (sites) =>
    variable("sites", "map(string)", '{ a = "one" }') +
    variable("links", "map(object({ site = string }))", '{ l = { site = "a" } }') +
    resource("terraform_data", "site", `for_each = ${sites}`) +
    resource("terraform_data", "link", "for_each = var.links", "input = terraform_data.site[each.value.site].id");
  expect(await severitiesIn(links("var.sites"))).toEqual(["note"]);
  expect(await severitiesIn(links("{ for key, site in var.sites : upper(key) => site }"))).toEqual(["error"]);
});

test("all fights between two types have one cause", async () => {
  const pair = (name) =>
    resource(
      "aws_security_group",
      name,
      `name = "${name}"`,
      'ingress {\n from_port = 22\n to_port = 22\n protocol = "tcp"\n self = true\n}',
    ) +
    resource(
      "aws_security_group_rule",
      name,
      'type = "ingress"',
      "from_port = 80",
      "to_port = 80",
      'protocol = "tcp"',
      "self = true",
      `security_group_id = aws_security_group.${name}.id`,
    );
  const fights = bugsIn(await checked(pair("one") + pair("two"))).filter(({ property }) => property === "converges");
  expect(fights.length).toBeGreaterThan(1);
  expect(fights.filter(({ like }) => !like)).toHaveLength(1);
});

test("a required text that is decoded is invented as JSON", async () => {
  const { obstacle, coverage } = await checked(
    `variable "regions" {}\n${data("[for it in jsondecode(var.regions) : it]")}`,
  );
  expect([obstacle, coverage.created]).toEqual([undefined, 1]);
});

test("a pattern of the caller's that does not fit gives a note, and one of the module's an error", async () => {
  const label = variable(
    "label",
    "object({ pattern = string, parts = list(string) })",
    '{ pattern = "%v-%v", parts = ["a", "b"] }',
  );
  expect(await severitiesIn(label + data("format(var.label.pattern, var.label.parts...)"))).toEqual(["note", "note"]);
  expect(await severitiesIn(label + data('format("%v-%v-%v", var.label.parts...)'))).toContain("error");
});

test("a made-up text that a function hands to a provider is replaced by one that it takes", async () => {
  const text =
    variable("tenancy", "string") + resource("aws_vpc", "a", "instance_tenancy = lower(trimspace(var.tenancy))");
  const result = await checked(text);
  expect([bugsIn(result), result.coverage.created]).toEqual([[], 1]);
});

test("a made-up text with too few parts for slice is excused", async () => {
  const cut = (source) =>
    variable("secrets", "map(string)", "{}") + data(`[for it in var.secrets : slice(${source}, 0, 7)]`);
  expect(await severitiesIn(cut('split(":", it)'))).toEqual([]);
  expect(await severitiesIn(cut("[it]"))).toEqual(["error"]);
});

test("switching off what a description requires gives a note", async () => {
  const extras = (description) =>
    variable("create_role", "bool", "true") +
    `variable "extras" {\n type = list(string)\n default = []\n description = "${description}"\n}\n` +
    resource("terraform_data", "role", "count = var.create_role ? 1 : 0") +
    resource("terraform_data", "own", "count = var.create_role ? 0 : 1") +
    resource("terraform_data", "extra", "count = length(var.extras)", "input = terraform_data.role[0].id");
  expect(await severitiesIn(extras("More statements. Requires `create_role` to be true."))).toEqual(["note"]);
  expect(await severitiesIn(extras("More statements, for when create_role is true."))).toEqual(["error"]);
});

test("the key behind an alias is no alias, so a database that names it settles", async () => {
  const text =
    resource("aws_kms_alias", "a", 'name = "alias/db"', 'target_key_id = "1234abcd-12ab-34cd-56ef-1234567890ab"') +
    resource(
      "aws_rds_cluster",
      "a",
      'engine = "aurora-mysql"',
      "skip_final_snapshot = true",
      "storage_encrypted = true",
      "kms_key_id = aws_kms_alias.a.target_key_arn",
    );
  const result = await checked(text);
  expect([result.coverage.created, result.findings.filter(({ property }) => property === "converges")]).toEqual([
    2,
    [],
  ]);
});

test("a held name gives a note where callers can shorten the wait", async () => {
  const secret = (days) =>
    variable("name", "string") +
    variable("days", "number", "30") +
    resource("aws_secretsmanager_secret", "a", "name = var.name", `recovery_window_in_days = ${days}`);
  expect(await severitiesIn(secret("var.days"))).toEqual(["note"]);
  expect(await severitiesIn(secret("30"))).toEqual(["warning"]);
});

test.each([
  ["a flag that disables it", variable("no_network", "bool", "false"), "!var.no_network", "warning"],
  ["a plainer mode", variable("mode", "string", '"fleet"'), 'var.mode != "single"', "note"],
])("a feature that needs a part contradicts %s", async (_, declaration, isThere, severity) => {
  const text = (feature) =>
    declaration +
    variable("cache", "bool", feature) +
    data("1", "base") +
    resource("terraform_data", "network", `count = ${isThere} ? 1 : 0`) +
    resource("terraform_data", "cache", "count = var.cache ? 1 : 0", "input = terraform_data.network[0].id");
  expect(await severitiesIn(text("false"))).toEqual([severity]);
  expect(await severitiesIn(text("true"))).toEqual(["error"]);
});

test("a template that lacks two settings of the chosen kind gives a note", async () => {
  const type = "object({ kind = string, id = optional(string), secret = optional(string) })";
  const main =
    variable("login", type, '{ kind = "none" }') +
    resource(
      "terraform_data",
      "a",
      'count = var.login.kind == "oidc" ? 1 : 0',
      'input = templatefile("${path.module}/a.tpl", { id = var.login.id, secret = var.login.secret })',
    );
  const configuration = configurationFrom({ "main.tf": main, "a.tpl": "${id}:${secret}" });
  const { findings } = await check(configuration, { runs: 40, remedies: false });
  expect(findings.filter(({ code }) => code === "error-in-function-call").map((it) => it.severity)).toEqual(["note"]);
});

test("a slice of what is split from a lookup's answer does not stop the check", async () => {
  const text =
    'data "acme_options" "all" {}\n' +
    data('slice(split(".", trimprefix(reverse(sort(data.acme_options.all.versions))[0], "v")), 0, 2)');
  const result = await checked(text);
  expect(bugsIn(result)).toEqual([]);
  expect(result.coverage.created).toBe(1);
});

test("a precondition on what is sifted from a lookup's answer does not stop the check", async () => {
  const found = '[for name in data.acme_images.all.names : name if length(regexall("${var.arch}-[0-9]+", name)) > 0]';
  const guard = `lifecycle {\n precondition {\n condition = length(local.found) > 0\n error_message = "No image."\n}\n}`;
  const result = await checked(
    `data "acme_images" "all" {}\nlocals {\n found = ${found}\n}\n${variable("arch", "string", '"arm64"')}${resource("terraform_data", "a", guard)}`,
  );
  expect(result.coverage.created).toBe(1);
});

test("an element that is named like one of the module's own gives a note", async () => {
  const text = (own) =>
    variable("pools", "list(object({ name = string }))") +
    `locals {\n all = concat(${own}, var.pools)\n}\n` +
    data('{ for pool in local.all : pool.name => pool.name == "system" }');
  expect(await severitiesIn(text('[{ name = "system" }]'))).toEqual(["note"]);
  expect(await severitiesIn(text('[{ name = "system" }, { name = "system" }]'))).toEqual(["error"]);
});

test("an unknown type may compute an attribute within what is written", async () => {
  const text = (type, argument) =>
    resource(type, "a", `${argument} = [{ size = 3 }]`) + data(`${type}.a.${argument}[0].zone_id`);
  expect(await severitiesIn(text("acme_cluster", "specs"))).toEqual([]);
  expect(await severitiesIn(text("terraform_data", "input"))).toEqual(["error"]);
});

test("a second call is not given a name that the first falls back on", async () => {
  const text =
    variable("family", "string") +
    variable("log_name", "string", "null") +
    resource("aws_iam_group", "a", "name = coalesce(var.log_name, var.family)");
  const { findings } = await check(configurationFrom({ "main.tf": text }), { runs: 300, remedies: false });
  expect(findings.filter(({ property }) => property === "can-be-called-twice")).toEqual([]);
});

test("a feature plainly needs an input, unless only a part with its own switch reads it", async () => {
  const text = (gate) =>
    variable("create", "bool", "true") +
    variable("with_routes", "bool", "true") +
    variable("gateway", "bool", "false") +
    variable("subnets", "list(string)", "[]") +
    resource("terraform_data", "table", "count = var.create ? length(var.subnets) : 0") +
    resource("terraform_data", "route", `count = ${gate} ? 1 : 0`, "input = element(terraform_data.table[*].id, 0)");
  expect(await severitiesIn(text("var.create && var.gateway"))).toEqual(["note"]);
  expect(await severitiesIn(text("var.create && var.gateway && var.with_routes"))).toEqual(["warning"]);
});

test("a lookup whose invented answer gives way to the stack's own object is no finding", async () => {
  const text =
    resource("azurerm_resource_group", "own", 'name = "rg"', 'location = "canadacentral"') +
    "locals {\n group = azurerm_resource_group.own.name\n}\n" +
    'data "azurerm_resource_group" "it" {\n name = local.group\n}\n' +
    resource(
      "azurerm_user_assigned_identity",
      "a",
      'name = "app"',
      "resource_group_name = azurerm_resource_group.own.name",
      "location = data.azurerm_resource_group.it.location",
    );
  const { findings, stats } = await checked(text);
  expect(findings.filter(({ property }) => property === "converges")).toEqual([]);
  expect(stats.excused["invented-answer"]).toBeGreaterThan(0);
});

test("names that a lookup of an unknown type gives do not collide", async () => {
  const groups = (names) =>
    'data "acme_config" "it" {}\n' +
    ["a", "b"].map((block) => resource("aws_iam_group", block, `name = ${names}`)).join("");
  expect(await severitiesIn(groups("data.acme_config.it.name"))).toEqual([]);
  expect(await severitiesIn(groups('"admins"'))).toContain("error");
});

test.each([
  ["<PREFIX>", []],
  ["Prefix!", ["error"]],
])("weighs an example that passes %s", async (prefix, severities) => {
  const files = {
    "main.tf": variable("prefix", "string") + resource("google_compute_address", "a", 'name = "${var.prefix}-in"'),
    "examples/a/main.tf": `module "a" {\n source = "../.."\n prefix = "${prefix}"\n}\n`,
  };
  const result = await check(configurationFrom(files), { runs: 40, remedies: false });
  expect(bugsIn(result).map(({ severity }) => severity)).toEqual(severities);
});

test("an object that never settles for a stand-in's output gives a note", async () => {
  const text =
    'module "label" {\n source = "acme/label/null"\n salt = bcrypt("a", 4)\n}\n' +
    resource("aws_iam_group", "a", 'name = "admins"', "path = module.label.path");
  const { findings } = await checked(text);
  expect(findings.filter(({ property }) => property === "converges").map((it) => it.severity)).toEqual(["note"]);
});
