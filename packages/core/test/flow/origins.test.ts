import { flowOf } from "@tfsim/core/flow/flow.js";
import { readsIn, variablesIn } from "@tfsim/core/flow/trace.js";
import { expect, test } from "vitest";
import { analysed, partOf, traceOfOutput, variables } from "./analysed.js";

const MAIN =
  `${variables("x", "y", "n")}resource "t" "one" {}; resource "t" "many" { count = var.n }; ` +
  'module "m" {; source = "./m"; a = var.x; b = t.one; }; module "ms" {; source = "./m"; for_each = var.y; a = each.value; b = 1; }; ';
const CHILD = `${variables("a", "b")}output "a" { value = var.a }; output "b" { value = var.b }`;

function traced(expression, more = "") {
  const flow = analysed(`${MAIN}${more}output "o" { value = ${expression} }`, CHILD);
  return { flow, trace: traceOfOutput(flow) };
}

const originsIn = ({ origins }) =>
  [...variablesIn(origins), ...readsIn(origins).flatMap(({ attribute }) => attribute ?? [])].sort();

test.each([
  ["1 + 2", []],
  ['"${var.x}-${t.one.id}"', ["id", "x"]],
  ["var.x ? t.one.id : t.one.id", ["id", "x"]],
  ["t.many[var.y].arn", ["arn", "y"]],
  ["[for t in t.many : t.arn if var.x]", ["arn", "x"]],
  ["[for var in [{ x = 1 }] : var.x]", []],
  ["{ a = t.one }.a.zone", ["zone"]],
  ["module.m.a", ["x"]],
  ["module.m.b.arn", ["arn"]],
  ['module.ms["k"].b', ["y"]],
])("%s comes from %j", (expression, origins) => {
  expect(originsIn(traced(expression).trace)).toEqual(origins);
});

test.each([
  ["var.x", ["x"], []],
  ['try(var.x.a, lookup(var.y, "b", null))', ["x.a", "y.b"], []],
  ["var.n ? var.x[0] : null", ["x.*"], []],
  ["{ a = var.x, b = var.y }.b", ["y"], []],
  ["module.m.a.b", ["x.b"], []],
  ["var.x[*].a", [], ["x.*.a"]],
  ["flatten([for e in var.x : [e.a, [var.y]]])", [], ["x.*.a", "y"]],
  ["setproduct(var.x, var.y)[0][1].a", ["y.*.a"], []],
  ["slice(var.x, 0, var.n)", ["x"], []],
  ['"a${var.x}"', [], []],
  ["t.one.id", [], []],
])("%s is %j and holds %j", (expression, is, holds) => {
  const { flow, trace } = traced(expression);
  const places = (usages, paths) => usages.map((usage) => paths.findIndex((path) => partOf(flow, path) === usage));
  expect([places(trace.is, is), places(trace.holds, holds)]).toEqual([[...is.keys()], [...holds.keys()]]);
});

test.each([
  ["t.many", ["t.many"]],
  ["one(t.many)", ["t.many"]],
  ["module.m.b", ["t.one"]],
  ["t.one.id", []],
])("%s is the instances of %j", (expression, addresses) => {
  expect(traced(expression).trace.instances.map(({ address }) => address)).toEqual(addresses);
});

test("a chain of locals of any length keeps its origins and its form", () => {
  const chain = Array.from({ length: 3000 }, (_, at) => `a${at} = local.a${at + 1}`).join("; ");
  const { trace } = traced("local.a0.arn", `locals {; ${chain}; a3000 = var.x ? t.one : null; }; `);
  expect(originsIn(trace)).toEqual(["arn", "x"]);
});

test("a long cycle of locals ends", () => {
  const cycle = Array.from({ length: 300 }, (_, at) => `a${at} = try(local.a${(at + 1) % 300}, var.x)`).join("; ");
  expect(originsIn(traced("local.a0", `locals {; ${cycle}; }; `).trace)).toEqual(["x"]);
});

test("values that double at every step take bounded work", () => {
  const steps = Array.from({ length: 60 }, (_, at) => `a${at + 1} = [local.a${at}, [local.a${at}]]`).join("; ");
  const more = `locals {; a0 = t.one; ${steps}; }; resource "t" "fed" { all = local.a60 }; `;
  expect(originsIn(traced("flatten(local.a60)[0].arn", more).trace)).toEqual(["arn"]);
});

test("a large table of constants does not crowd out a resource", () => {
  const rows = Array.from({ length: 300 }, (_, at) => `{ arn = ${at} }`).join(", ");
  expect(originsIn(traced(`[${rows}, t.one][var.n].arn`).trace)).toEqual(["arn", "n"]);
});

test("a configuration is analysed once", () => {
  const { flow } = traced("1");
  expect(flowOf(flow.sites.root.module)).toBe(flow);
});

test("the expressions around a range come smallest first", () => {
  const { flow } = traced("upper(var.x.a)");
  const { range } = flow.sites.root.module.outputs.get("o").value.args[0];
  expect(flow.enclosing(flow.sites.root, range).map(({ expression }) => expression.kind)).toEqual([
    "traversal",
    "call",
  ]);
});
