import { expect, it } from "vitest";
import { bugsIn, checkText, variable } from "./lab.js";

const flags = (count) => Array.from({ length: count }, (_, index) => `f${index}`);
const check = (files) => checkText(files, { runs: 1 });
const inputsOf = ({ scenario }) => scenario.steps[0].vars;

const reading = (made, read) => `resource "terraform_data" "made" { count = ${made} ? 1 : 0 }
  resource "terraform_data" "reader" {\n count = ${read} ? 1 : 0\n input = terraform_data.made[0].id\n }\n`;

it("finds a failure that needs six of sixty inputs to line up", async () => {
  const others = flags(60).map(
    (name) => `${variable(name, "bool", "false")}resource "terraform_data" "${name}" { count = var.${name} ? 1 : 0 }\n`,
  );
  const common = 'var.f3 && var.f17 && var.f41 && length(var.zones) > 4 && var.mode == "split"';
  const text = [
    ...others,
    variable("zones", "list(string)", '["a"]'),
    variable("mode", "string", '"plain"'),
    reading(`${common} && !var.f52`, common),
  ];
  const [finding, ...rest] = bugsIn(await check(text.join("")));
  expect(rest).toEqual([]);
  expect(finding.code).toBe("invalid-index");
  expect(inputsOf(finding)).toMatchObject({ f3: true, f17: true, f41: true, f52: true, mode: "split" });
});

it("works back through a module call and the optional attributes of a map's elements", async () => {
  const type =
    "map(object({ tls = optional(object({ strict = optional(bool, false), level = optional(number, 1) })) }))";
  const { findings } = await check({
    "main.tf": `${variable("sites", type, "{}")}module "site" {
      source   = "./site"
      for_each = { for name, site in var.sites : name => site.tls if site.tls != null }
      strict   = each.value.strict
      level    = each.value.level
    }`,
    "site/main.tf": `${variable("strict", "bool")}${variable("level", "number")}${reading("var.level != 37", "var.strict")}`,
  });
  expect(
    findings.filter(({ code }) => code === "invalid-index").map((it) => Object.values(inputsOf(it).sites)),
  ).toEqual([[{ tls: { strict: true, level: 37 } }]]);
});

it.each([
  ["the reader's condition implies the other", reading("var.on", "var.on && length(var.zones) > 0"), 1],
  [
    "both count one list",
    'resource "terraform_data" "a" {\n count = length(var.zones)\n input = var.zones[count.index]\n }',
    1,
  ],
  [
    "both ask the same of a lookup",
    `resource "terraform_data" "x" {}\n${reading(...Array(2).fill('can(regex("a", var.kind))'))}`,
    1,
  ],
  ["a validation keeps the key in the table", 'output "a" { value = { x = 1, y = 2 }[var.kind] }', 1],
  ["nothing keeps the key in the table", 'output "a" { value = { x = 1 }[var.kind] }', 0],
  ["the list may be shorter", 'output "a" { value = length(var.zones) > 0 ? var.zones[1] : "" }', 0],
])("counts a reference as proved only if no inputs make it fail: %s", async (_, text, proved) => {
  const kind = `variable "kind" {\n type = string\n default = "x"
    validation {\n condition = contains(["x", "y"], var.kind)\n error_message = "Not a kind."\n }\n }\n`;
  const { coverage } = await check(
    variable("on", "bool", "true") + variable("zones", "list(string)", "[]") + kind + text,
  );
  expect(coverage).toMatchObject({ references: 1, proved });
});

it.each([
  "var.n == 4 && var.n * 0.5 == 2",
  "var.n == 3 && (var.n + 0.5) % 2 > 1",
  "var.n == 4 && 4.5 - var.n < 1 && 4.5 - var.n > 0",
  'try(module.child.absent, "none") == "none"',
])("proves nothing of a reference that fails when %s", async (condition) => {
  const { coverage } = await check({
    "main.tf": `${variable("n", "number", "1")}${variable("zones", "list(string)", '["a"]')}
      module "child" { source = "./child" }
      output "a" { value = ${condition} ? var.zones[0] : "" }`,
    "child/main.tf": 'output "present" { value = "some" }',
  });
  expect(coverage).toMatchObject({ references: 1, proved: 0 });
});

it("says why a resource was never created", async () => {
  const { coverage } = await check(`${variable("n", "number", "1")}
    resource "terraform_data" "far" { count = var.n == 700 ? 1 : 0 }
    resource "terraform_data" "never" { count = var.n > 3 && var.n < 2 ? 1 : 0 }
    resource "terraform_data" "odd" { count = sha1(var.n) == "0" ? 1 : 0 }
    resource "terraform_data" "refused" {
      count = var.n == 9 ? 1 : 0
      lifecycle {\n precondition {\n condition = var.n < 9\n error_message = "Too many."\n }\n }
    }`);
  expect(coverage.whyNeverCreated).toEqual({
    "terraform_data.never": "impossible",
    "terraform_data.odd": "not-followed",
    "terraform_data.refused": "fails",
  });
});

it("does not call a fraction impossible", async () => {
  const text = `${variable("cpu", "number", "1")}output "a" { value = var.cpu == 0.5 ? var.cpu[0] : 0 }`;
  expect((await check(text)).coverage).toMatchObject({ references: 1, proved: 0 });
});

it("reads a chain of locals that is longer than the stack is deep", async () => {
  const links = Array.from({ length: 4000 }, (_, index) => `l${index + 1} = var.on ? local.l${index} : [var.on]`);
  const text = `${variable("on", "bool", "true")}locals {\n ${links.toReversed().join("\n")}\n l0 = [true]\n }
    resource "terraform_data" "a" { input = local.l4000[0] }`;
  expect((await check(text)).coverage).toMatchObject({ created: 1, references: 1 });
});

it("aims at a read of a dynamic block that its inputs leave out", async () => {
  const others = flags(30).map((name) => variable(name, "bool", "false"));
  const text = `${others.join("")}resource "aws_instance" "a" {
      ami           = "ami-0a1b2c3d"
      instance_type = "t3.micro"
      dynamic "launch_template" {
        for_each = var.f4 && var.f18 && var.f21 ? [] : [1]
        content { name = "base" }
      }
    }
    resource "terraform_data" "reader" {
      count = var.f9 && var.f11 ? 1 : 0
      input = aws_instance.a.launch_template[0].name
    }`;
  const { findings } = await check(text);
  expect(findings.filter(({ code }) => code === "invalid-index").map(inputsOf)).toEqual([
    { f4: true, f9: true, f11: true, f18: true, f21: true },
  ]);
});
