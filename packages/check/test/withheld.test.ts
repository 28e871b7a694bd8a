// Failures that take less than a module begins with, or values that its own callers never pass.

import { join } from "node:path";
import { check } from "@tfsim/check/check.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../../test-support/scratch.js";
import { variable } from "./lab.js";

const OPTIONS = { runs: 40, remedies: false };
const severitiesOf = ({ findings }, property = "apply-succeeds") =>
  findings.filter((it) => it.property === property).map(({ severity }) => severity);
const severitiesIn = async (text, property?) =>
  severitiesOf(await check(configurationFrom({ "main.tf": text }), OPTIONS), property);
const data = (input, name = "it") => `resource "terraform_data" "${name}" {\n input = ${input}\n}\n`;
const counted = (count) => `resource "terraform_data" "part" {\n count = ${count}\n}\n`;

describe("less than the default", () => {
  test("is a note, unless a validation lets it through", async () => {
    const zones = (rule) =>
      `variable "zones" {\n type = list(string)\n default = ["a", "b", "c"]\n ${rule}\n}\n${data("var.zones[2]")}`;
    expect(await severitiesIn(zones(""))).toEqual(["note"]);
    const rule = 'validation {\n condition = length(var.zones) > 0\n error_message = "Give a zone."\n}';
    expect(await severitiesIn(zones(rule))).toEqual(["warning"]);
  });

  test("is a note where a key is dropped from a default with no type", async () => {
    const text = `variable "job" {\n default = { name = "beat", command = null }\n}\n`;
    const read = data("[for job in [var.job] : [job.name, job.command]]");
    expect(await severitiesIn(text + read)).not.toContain("error");
  });

  test("is a warning for a null that the module tests for, and an error where the description offers it", async () => {
    const backup = (description) =>
      `variable "backup" {\n type = object({ days = number })\n default = { days = 7 }\n description = "${description}"\n}\n` +
      data("[var.backup != null, var.backup.days]");
    expect(await severitiesIn(backup("How long."))).toEqual(["warning"]);
    expect(await severitiesIn(backup("How long, or null for none."))).not.toContain("note");
  });
});

test("a number that a function cannot take is a note, unless a validation lets it through", async () => {
  const bits = (rule) =>
    `variable "bits" {\n type = number\n default = 8\n ${rule}\n}\n${data('cidrsubnet("10.0.0.0/16", var.bits, 244)')}`;
  expect(await severitiesIn(bits(""))).toEqual(["note"]);
  const rule = 'validation {\n condition = var.bits >= 1 && var.bits <= 8\n error_message = "From 1 to 8."\n}';
  expect(await severitiesIn(bits(rule))).toEqual(["error"]);
});

test("a feature that is asked for in another mode is a note, and a change of mode that breaks is an error", async () => {
  const text = (fallback) =>
    variable("engine", "string", '"single"') +
    variable("replicas", "bool", fallback) +
    counted(`var.engine == "${fallback === "true" ? "single" : "cluster"}" ? 1 : 0`) +
    data("var.replicas ? terraform_data.part[0].id : null");
  expect(await severitiesIn(text("false"))).toEqual(["note"]);
  expect(await severitiesIn(text("true"))).toEqual(["error"]);
});

describe("a module within a repository", () => {
  const inner = variable("storage", "object({ shared = optional(bool) })") + data("var.storage.shared ? 1 : 2");
  const checked = (files) =>
    check(join(folderWith({ ".git/HEAD": "", "modules/inner/main.tf": inner, ...files }), "modules/inner"), OPTIONS);
  const call = (source, more = "storage = var.storage") => `module "inner" {\n source = "${source}"\n ${more}\n}\n`;
  const filling = variable("storage", "object({ shared = optional(bool, true) })", "{}");

  test("need not be ready for a null that its callers fill in", async () => {
    expect(severitiesOf(await checked({ "main.tf": filling + call("./modules/inner") }))).toEqual(["note"]);
    expect(severitiesOf(await checked({ "envs/prod/main.tf": filling + call("../../modules/inner") }))).toEqual([
      "note",
    ]);
  });

  test.each([
    ["nothing calls it", {}],
    ["a caller leaves the part out", { "main.tf": call("./modules/inner", "storage = {}") }],
    [
      "an example offers it to others",
      {
        "main.tf": filling + call("./modules/inner"),
        "examples/plain/main.tf": call("../../modules/inner", "storage = { shared = true }"),
      },
    ],
  ])("must be ready for it when %s", async (_, files) => {
    expect(severitiesOf(await checked(files))).toEqual([expect.stringMatching(/error|warning/)]);
  });

  test("misleads nobody with an unread variable that its callers leave alone", async () => {
    const files = (more) => ({
      "modules/inner/main.tf": variable("acl", "string", '"private"') + data(1),
      "main.tf": call("./modules/inner", more),
    });
    expect(severitiesOf(await checked(files('acl = "private"')), "has-effect")).toEqual(["note"]);
    expect(severitiesOf(await checked(files('acl = "public"')), "has-effect")).toEqual(["warning"]);
  });
});

test("a made-up list that fails where the default does not is a note, and a flag is an error", async () => {
  const sizes = "locals {\n sizes = { a = 1, b = 2 }\n}\n";
  const listed = variable("tiers", "list(number)", "[0, 1]") + data('[for tier in var.tiers : ["a", "b"][tier]]');
  expect(await severitiesIn(listed)).toEqual(["note"]);
  const flagged = variable("large", "bool", "false") + data('local.sizes[var.large ? "c" : "a"]');
  expect(await severitiesIn(sizes + flagged)).toEqual(["error"]);
});

test("a validation that crashes on a null refuses it all the same", async () => {
  const rule = 'validation {\n condition = !var.on || length(var.host) > 0\n error_message = "Name a host."\n}';
  const text = `${variable("on", "bool", "false")}variable "host" {\n type = string\n default = null\n ${rule}\n}\n`;
  expect(await severitiesIn(text + data("[var.on, var.host]"))).toEqual(["note"]);
});

test("a null in the place of a plain default is a note, unless the description offers it", async () => {
  const size = (description) =>
    `variable "size" {\n type = string\n default = "small"\n nullable = true\n description = "${description}"\n}\n` +
    data('"t3.${var.size}"');
  expect(await severitiesIn(size("How large."))).toEqual(["note"]);
  expect(await severitiesIn(size("How large, or null for any."))).toEqual(["warning"]);
});

test("one number twice is a note", async () => {
  const rules = variable("rules", "list(object({ order = number, path = string }))", '[{ order = 1, path = "/" }]');
  const twice = { "twice.tfvars": 'rules = [{ order = 1, path = "/" }, { order = 1, path = "/a" }]' };
  const text = rules + data("{ for rule in var.rules : rule.order => rule.path }");
  const { findings } = await check(configurationFrom({ "main.tf": text, ...twice }), OPTIONS);
  expect(findings).toMatchObject([{ severity: "note", unguarded: "give var.rules a value that is not taken" }]);
});

test("an input that says when it is required is a note when it is left out", async () => {
  const text = (description) =>
    variable("create_network", "bool", "true") +
    `variable "subnet_id" {\n type = string\n default = null\n description = "${description}"\n}\n` +
    counted("var.create_network ? 1 : 0") +
    data("var.subnet_id != null ? var.subnet_id : terraform_data.part[0].id");
  expect(await severitiesIn(text("A subnet."))).toEqual(["warning"]);
  expect(await severitiesIn(text("A subnet. Required if no network is created."))).toEqual(["note"]);
});

test("a text outside the choices that the module names is no finding, though each choice needs more", async () => {
  const needsName = 'lifecycle {\n precondition {\n condition = var.name != ""\n error_message = "Name it."\n}\n}';
  const part = (use) =>
    `resource "terraform_data" "${use}" {\n count = var.use == "${use}" ? 1 : 0\n ${needsName}\n}\n`;
  const text =
    variable("use", "string", '"create"') +
    variable("name", "string", '""') +
    part("create") +
    part("select") +
    data('var.use == "create" ? terraform_data.create[0].id : terraform_data.select[0].id');
  expect(await severitiesIn(text)).toEqual([]);
});

test("a block that is left out of an unknown type may be computed", async () => {
  const text = `${variable("legacy", "bool", "true")}resource "acme_server" "a" {
      dynamic "interface" {
        for_each = var.legacy ? [1] : []
        content { subnet = "a" }
      }
    }\n${data("acme_server.a.interface[0].address")}`;
  expect(await severitiesIn(text)).toEqual(["note"]);
});

test("a called module's unread variable misleads only if what it is given goes nowhere else", async () => {
  const severitiesWith = async (more) => {
    const call = 'module "inner" {\n source = "./inner"\n region = var.region\n}\n';
    const files = {
      "main.tf": variable("region", "string") + call + more,
      "inner/main.tf": variable("region", "string") + data(1),
    };
    return severitiesOf(await check(configurationFrom(files), OPTIONS), "has-effect");
  };
  expect(await severitiesWith("")).toEqual(["warning"]);
  expect(await severitiesWith(data("var.region"))).toEqual(["note"]);
});

test("a contradiction names the flag that causes it, and not one that is off beside it", async () => {
  const text =
    variable("database", "bool", "true") +
    variable("network", "bool", "true") +
    variable("gateway", "bool", "false") +
    counted("var.network ? 1 : 0") +
    'resource "terraform_data" "db" {\n count = var.database ? 1 : 0\n input = terraform_data.part[0].id\n}\n' +
    data("1") +
    'output "gateway" { value = var.gateway ? terraform_data.it.id != terraform_data.part[0].id : null }';
  const files = { "main.tf": text, "a.tfvars": "database = false\nnetwork = false\ngateway = true" };
  const { findings } = await check(configurationFrom(files), OPTIONS);
  const advice = findings.map(({ unguarded }) => unguarded);
  expect(advice).not.toContainEqual(expect.stringContaining("var.database on"));
  expect(advice).toContain("leave var.network on when they set var.gateway");
});

test("an input that a flag's description names is a note when it is left out", async () => {
  const text = (description) =>
    `variable "own_network" {\n default = false\n description = "${description}"\n}\n` +
    variable("subnet_id", "string", "null") +
    counted("var.own_network ? 0 : 1") +
    data("var.subnet_id != null ? var.subnet_id : terraform_data.part[0].id");
  expect(await severitiesIn(text("Bring a network."))).toEqual(["warning"]);
  expect(await severitiesIn(text("Set this when subnet_id is given."))).toEqual(["note"]);
});

test("an argument that is set to what an unknown type computes is as much a guess", async () => {
  const text =
    'resource "acme_secrets" "a" {}\ndata "acme_client" "a" {\n keys = acme_secrets.a.keys\n}\n' +
    data("data.acme_client.a.keys.public");
  const { findings, obstacle } = await check(configurationFrom({ "main.tf": text }), OPTIONS);
  expect([severitiesOf({ findings }), obstacle]).toEqual([[], undefined]);
});
