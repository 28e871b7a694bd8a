// The experiments of blame, each on one failing apply that is written out.

import { blameFor } from "@tfsim/check/blame/blame.js";
import { setupOf } from "@tfsim/check/load-setup.js";
import { Player } from "@tfsim/check/search/player.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { expect, it } from "vitest";
import { LAB } from "../../../test-support/conformance.js";
import { apply, variable } from "./lab.js";

function blameOf(text, inputs, options = {}) {
  const files = typeof text === "string" ? { "main.tf": text } : text;
  const player = new Player(setupOf(configurationFrom(files, { ...LAB, ...options }), {}));
  const trialOf = (moves) => [...player.play(moves)].at(-1);
  const { history, last, breaches } = trialOf([{ version: "current", ...apply(inputs) }]);
  const breach = breaches.find(({ failure }) => failure);
  return blameFor({ breach, history, last }, trialOf, true);
}

const flag = (name, fallback) => variable(name, "bool", String(fallback));
const block = (name, count) => `resource "terraform_data" "${name}" { count = ${count} ? 1 : 0 }\n`;
const NAMED = `${flag("on", false)}${variable("name", "string", "null")}output "o" { value = var.on ? "\${var.name}-a" : "" }\n`;
const PATH = `${variable("path", "string", "null")}output "o" { value = var.path == null ? "" : split("/", var.path)[3] }`;

it.each([
  ["invented-text", "text with too few parts", PATH, { path: "alpha" }],
  [
    "invented-text",
    "text that is no address",
    `${variable("block", "string")}output "o" { value = cidrhost(upper(var.block), 1) }`,
    { block: "alpha" },
  ],
  [
    "invented-text",
    "text that is no number",
    `${variable("pool", "map(string)", "{}")}resource "terraform_data" "a" { input = lookup(var.pool, "size", 1) + 1 }`,
    { pool: { size: "alpha" } },
  ],
  [
    "invented-text",
    "a name that another input lacks",
    `${variable("groups", "set(string)", "[]")}${variable("group", "string", "null")}
    resource "terraform_data" "a" { for_each = var.groups }
    output "o" { value = var.group == null ? "" : terraform_data.a[var.group].id }`,
    { groups: ["alpha"], group: "bravo" },
  ],
  [
    "repeated-name",
    "two elements that leave their names out",
    `${variable("groups", "map(object({ name = optional(string) }))", "{}")}
    resource "lab_object" "a" {\n for_each = var.groups\n name = coalesce(each.value.name, "shared")\n }`,
    { groups: { alpha: {}, bravo: {} } },
  ],
  [
    "repeated-name",
    "a required list that element wraps around",
    `${variable("names", "list(string)")}resource "lab_object" "a" {\n count = 2\n name = element(var.names, count.index)\n }`,
    { names: ["alpha"] },
  ],
  [
    "invented-shape",
    "a shape that no example shows",
    `${variable("items", "any", "{}")}output "o" { value = [for item in var.items : item.size] }`,
    { items: { alpha: "bravo" } },
  ],
  [
    "invented-answer",
    "the length of a lookup's answer",
    `${variable("n", "number", "0")}data "aws_availability_zones" "all" {}
    output "o" { value = data.aws_availability_zones.all.names[var.n] }`,
    { n: 40 },
  ],
  [
    "invented-answer",
    "an index into a lookup's answer",
    `${variable("n", "number", "0")}data "aws_availability_zones" "all" {}
    output "o" { value = slice(data.aws_availability_zones.all.names, 0, var.n) }`,
    { n: 40 },
  ],
  [
    "invented-text",
    "a format with no verb",
    `${variable("form", "string", '"%s"')}${variable("name", "string", '"a"')}output "o" { value = format(var.form, var.name) }`,
    { form: "alpha" },
  ],
  [
    "incomplete-input",
    "a list that is shorter than a count",
    `${variable("n", "number", "1")}${variable("names", "list(string)", '["a"]')}
    resource "terraform_data" "a" {\n count = var.n\n input = var.names[count.index]\n }`,
    { n: 2 },
  ],
  [
    "simulator-limit",
    "a value past a limit",
    `${variable("n", "number", "1")}output "o" { value = indent(var.n, "a\\nb") }`,
    { n: 1e9 },
  ],
])("excuses as %s %s", (excuse, _, text, inputs) => {
  expect(blameOf(text, inputs)).toMatchObject({ excuse });
});

it.each([
  ["set var.name", `${NAMED}output "other" { value = coalesce(var.name, "a") }`, { on: true }],
  [
    "set var.pools[*].size",
    `${variable("pools", "list(object({ size = optional(number) }))", "[]")}output "o" { value = [for pool in var.pools : pool.size + 1] }`,
    { pools: [{}, {}] },
  ],
  [
    "put this element in var.zones",
    `${variable("zones", "list(string)", "[]")}output "o" { value = var.zones[0] }`,
    { zones: [] },
  ],
  [
    "set var.gateway",
    `${flag("gateway", false)}${flag("routes", false)}${block("gateway", "var.gateway")}
    output "o" { value = var.routes ? terraform_data.gateway[0].id : "" }`,
    { routes: true },
  ],
  [
    "leave var.tables on when they set var.routes",
    `${flag("tables", true)}${flag("routes", false)}${block("table", "var.tables")}${block("net", "true")}
    output "o" { value = var.routes ? terraform_data.table[0].id : "" }`,
    { tables: false, routes: true },
  ],
])("warns that callers must %s", (unguarded, text, inputs) => {
  expect(blameOf(text, inputs)).toEqual({ unguarded, assumes: [] });
});

it.each([
  ["set var.name", NAMED, { on: true }],
  [
    "set var.action.redirect",
    `${variable("action", "object({ type = string, redirect = optional(object({ port = number })) })", '{ type = "drop" }')}
    output "o" { value = var.action.type == "redirect" ? var.action.redirect.port : 0 }`,
    { action: { type: "redirect" } },
  ],
  [
    "ask for more in var.nodes",
    `${variable("nodes", "number")}resource "terraform_data" "a" { count = var.nodes }
    output "o" { value = terraform_data.a[1].id }`,
    { nodes: 1 },
  ],
  [
    "provide the file that is read",
    `${variable("key", "string", '"keys/a.pub"')}output "o" { value = file(var.key) }`,
    {},
  ],
  [
    "give no name twice in var.rules",
    `${variable("rules", "list(object({ to = string }))", "[]")}output "o" { value = { for rule in var.rules : rule.to => 1 } }`,
    { rules: [{ to: "alpha" }, { to: "alpha" }] },
  ],
  [
    "set var.mail.host",
    `${variable("mail", "object({ on = optional(bool, false), host = optional(string) })", "{}")}
    output "o" { value = var.mail.on ? upper(var.mail.host) : "" }`,
    { mail: { on: true } },
  ],
  [
    "set var.records[*].new",
    `${variable("records", "list(object({ new = optional(set(string)), old = optional(set(string)) }))", "[]")}
    output "o" { value = [for record in var.records : coalesce(record.new, record.old)] }`,
    { records: [{}] },
  ],
  [
    "leave nothing out of var.nodes",
    `${variable("nodes", "number", "2")}resource "terraform_data" "a" { count = var.nodes }
    output "o" { value = terraform_data.a[0].id }`,
    { nodes: 0 },
  ],
  [
    "leave var.tables on when they set var.routes",
    `${flag("tables", true)}${variable("routes", "list(number)", "[]")}${block("table", "var.tables")}${block("net", "true")}
    output "o" { value = [for route in var.routes : terraform_data.table[0].id] }`,
    { tables: false, routes: [1] },
  ],
  [
    "fill var.options with what the template reads",
    {
      "main.tf": `${flag("on", false)}${variable("options", "map(string)", "{}")}
      output "o" { value = templatefile("a.tmpl", { on = var.on, options = var.options }) }`,
      "a.tmpl": '%{ if on }${options["realm"]}%{ endif }',
    },
    { on: true },
  ],
  [
    "provide the file that is read",
    `${flag("on", false)}output "o" { value = filemd5(var.on ? "a.bin" : "main.tf") }`,
    { on: true },
  ],
])("only notes that callers must %s", (unguarded, text, inputs) => {
  expect(blameOf(text, inputs)).toEqual({ unguarded, assumes: [], isFarFetched: true });
});

it("warns of a zero that its description offers", () => {
  const text = `variable "nodes" {\n default = 2\n description = "Use 0 for none."\n }
    resource "terraform_data" "a" { count = var.nodes }\noutput "o" { value = terraform_data.a[0].id }`;
  expect(blameOf(text, { nodes: 0 })).toEqual({ assumes: [], unguarded: "set var.nodes" });
});

it.each([
  [
    "one flag",
    `${flag("on", true)}${block("a", "var.on")}output "o" { value = terraform_data.a[0].id }`,
    { on: false },
  ],
  [
    "a block with no instances, though its type is inferred",
    `${flag("on", true)}resource "acme_thing" "a" { count = var.on ? 1 : 0 }\noutput "o" { value = acme_thing.a[0].url }`,
    { on: false },
  ],
  [
    "a feature of a module that is switched off",
    `${flag("create", true)}${flag("extra", false)}${block("a", "var.create")}output "o" { value = var.extra ? terraform_data.a[0].id : "" }`,
    { create: false, extra: true },
  ],
  [
    "a feature in another mode",
    `${flag("own", true)}${flag("extra", false)}${block("a", "var.own")}${block("b", "!var.own")}
    output "o" { value = var.extra ? terraform_data.a[0].id : "" }`,
    { own: false, extra: true },
  ],
  [
    "an optional object that is left out",
    `${variable("keys", "list(object({ rotation = optional(object({ days = number })) }))", "[]")}
    output "o" { value = [for key in var.keys : key.rotation.days] }`,
    { keys: [{}] },
  ],
  [
    "a fallback that is never reached",
    `${flag("on", false)}${variable("region", "string", '"a"')}${variable("zone", "string", "null")}
    output "o" { value = var.on ? coalesce(var.region, lower(var.zone)) : "" }`,
    { on: true },
  ],
  [
    "keys that two blocks build differently from one input",
    `${variable("names", "set(string)", "[]")}resource "terraform_data" "a" { for_each = toset([for name in var.names : "\${name}-a"]) }
    output "o" { value = [for name in var.names : terraform_data.a[name].id] }`,
    { names: ["alpha"] },
  ],
])("blames the module for %s", (_, text, inputs) => {
  expect(blameOf(text, inputs)).toEqual({ assumes: [] });
});

it("traces a failing argument of a call, whose address is the child's variable", () => {
  const files = {
    "main.tf": `${variable("items", "map(map(string))", "{}")}module "m" {\n source = "./m"\n for_each = var.items\n a = each.value.a\n }`,
    "m/main.tf": 'variable "a" {}',
  };
  expect(blameOf(files, { items: { alpha: {} } })).toMatchObject({ excuse: "incomplete-input" });
});

it("never excuses what the user passed", () => {
  expect(blameOf(PATH, { path: "alpha" }, { inputs: [{ var: "path=alpha" }] })).toEqual({ assumes: [] });
});
