import { expect, test } from "vitest";
import { analysed, partOf, variables } from "./analysed.js";

const X = variables("x");

const feedsOf = (usage) => usage.allFeeds().map(({ declaration, path }) => `${declaration.address} ${path.join(".")}`);

const condition = (block, test, message = '"no"') => `${block} {; condition = ${test}; error_message = ${message}; }`;

test.each([
  ['resource "t" "a" { name = var.x }', "x", "t.a name"],
  ['resource "t" "a" {; disk { size = var.x.gb }; }', "x.gb", "t.a disk.size"],
  ['resource "t" "a" { tags = merge({}, { Name = var.x }) }', "x", "t.a tags.Name"],
  ['resource "t" "a" { ids = [for s in var.x : s.id] }', "x.*.id", "t.a ids.*"],
  ['resource "t" "a" { ids = var.x }; output "o" { value = var.x[0] }', "x.*", "t.a ids.*"],
  [
    'locals { all = { for k, v in var.x : k => { at = v.zone } } }; resource "t" "a" {; for_each = local.all; az = each.value.at; }',
    "x.*.zone",
    "t.a az",
  ],
  [
    'resource "t" "a" {; dynamic "rule" {; for_each = var.x; iterator = it; content { port = it.value.from }; }; }',
    "x.*.from",
    "t.a rule.port",
  ],
  ['module "m" {; source = "./m"; net = { cidr = var.x }; }', "x", "module.m.t.a block"],
])("in %s, %s feeds %s", (main, path, fed) => {
  const flow = analysed(X + main, `${variables("net")}resource "t" "a" { block = var.net.cidr }`);
  expect(feedsOf(partOf(flow, path))).toEqual([fed]);
});

test("what is computed from an input is not fed by it", () => {
  expect(feedsOf(partOf(analysed(`${X}resource "t" "a" { name = "a-\${var.x}" }`), "x"))).toEqual([]);
});

test("a called module's variable demands its type, though nothing reads it", () => {
  const flow = analysed(
    `${variables("x", "y")}module "m" {; source = "./m"; all = concat(var.x, [{ port = 1, note = var.y }]); }`,
    'variable "all" { type = list(object({ port = number, note = optional(string) })) }',
  );
  expect([...partOf(flow, "x").types].map(({ kind }) => kind)).toEqual(["list"]);
  expect([...partOf(flow, "x.*").fields.keys()]).toEqual(["port"]);
  expect([[...partOf(flow, "x.*.port").types], [...partOf(flow, "y").types]]).toEqual([["number"], ["string"]]);
});

test("an optional attribute demands nothing of a value whose key is not known", () => {
  const flow = analysed(
    `${X}module "m" {; source = "./m"; all = { for k, v in var.x : k => v }; }`,
    'variable "all" { type = object({ port = optional(number) }) }',
  );
  expect([...partOf(flow, "x.*").types]).toEqual([]);
});

test.each([
  ['V == "on"', { literals: ["on"], hints: [] }],
  ["3 < V", { literals: [3], hints: ["number"] }],
  ['contains({ zones = ["a", "b"] }.zones, lower(V))', { literals: ["a", "b"], hints: ["string"] }],
  ["{ small = 1, large = 2 }[V]", { literals: ["small", "large"] }],
  ['can(regex("^v", V))', { patterns: ["^v"] }],
  ["!V", { hints: ["bool"], names: expect.arrayContaining(["tobool"]) }],
  ['join(",", V)', { hints: ["list"] }],
])("%s tells the same of an input and of a lookup's attribute", (expression, facts) => {
  const both = ["var.x", "data.t.d.a"].map((value) => expression.replace("V", value));
  const flow = analysed(`${X}data "t" "d" {}; data "t" "other" {}; output "o" { value = [${both}] }`);
  for (const usage of [partOf(flow, "x"), partOf(flow, "a", "data.t.d")]) {
    expect(Object.fromEntries(Object.keys(facts).map((key) => [key, [...usage[key]]]))).toEqual(facts);
  }
  expect(flow.attributesRead(flow.sites.declarations.get("data.t.other"))).toEqual([]);
});

test("postconditions and the validations of called modules say what a lookup must answer", () => {
  const flow = analysed(
    `data "t" "d" {; lifecycle {; ${condition("postcondition", 'self.tags["env"] == "prod"')}; }; }; ` +
      'module "m" {; source = "./m"; id = data.t.d.ids[2]; }',
    `variable "id" {; ${condition("validation", 'can(regex("^vpc-", var.id))')}; }`,
  );
  expect([...partOf(flow, "tags.env", "data.t.d").literals]).toEqual(["prod"]);
  expect([...partOf(flow, "ids.*", "data.t.d").patterns]).toEqual(["^vpc-"]);
  expect(partOf(flow, "ids", "data.t.d").length).toBe(3);
});

test("checks, imports and preconditions of outputs are traced", () => {
  const flow = analysed(
    `${X}resource "t" "a" { for_each = {} }; check "c" {; ${condition("assert", "var.x.checked")}; }; ` +
      "import {; for_each = var.x.old; to = t.a[each.value.key]; id = each.value.id; }; " +
      `output "o" {; value = 1; ${condition("precondition", "var.x.required")}; }`,
  );
  expect([...partOf(flow, "x").fields.keys()].sort()).toEqual(["checked", "old", "required"]);
  expect([...partOf(flow, "x.old.*").fields.keys()].sort()).toEqual(["id", "key"]);
});

test("an error message reads attributes, and adds no branch", () => {
  const flow = analysed(`resource "t" "a" {}; check "c" {; ${condition("assert", "t.a.ok", 't.a.why ? "a" : "b"')}; }`);
  expect(flow.attributesRead(flow.sites.declarations.get("t.a"))).toEqual(["ok", "why"]);
  expect([...flow.tracesAt(flow.sites.root).keys()].map(({ kind }) => kind)).toEqual(["traversal"]);
});
