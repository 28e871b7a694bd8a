import { expect, test } from "vitest";
import { Bench, plain } from "./bench.js";

const inferring = (main, others = {}, model?) =>
  new Bench({ files: { "main.tf": main.replaceAll("; ", "\n"), ...others }, model });

const created = (main, others?) => plain(inferring(main, others).apply("acme_vm", ""));

const VMS = 'resource "acme_vm" "one" {}; resource "acme_vm" "many" { count = 2 }; ';

test("arguments, blocks and dynamic blocks of every resource of a type make its schema", () => {
  const bench = inferring(
    'resource "acme_vm" "a" {; name = "a"; disk { size = 1 }; }; ' +
      'resource "acme_vm" "b" {; dynamic "nic" {; for_each = []; content {; ip { v4 = "" }; }; }; lifecycle { ignore_changes = [tags["x"]] }; }; ' +
      'provider "acme" { token = "t" }',
  );
  const { schema, guesses } = bench.managed("acme_vm");
  expect([...schema.attributes.keys()].sort()).toEqual(["id", "name", "tags"]);
  expect([...schema.blocks.get("nic").block.blocks.get("ip").block.attributes.keys()]).toEqual(["v4"]);
  expect([...bench.provider("acme").schema.attributes.keys()]).toEqual(["token"]);
  expect([guesses.schema, guesses.replacement("name"), guesses.value("id")]).toEqual([true, true, true]);
  const prior = bench.apply("acme_vm", "name = 1; disk { size = [] }");
  expect(bench.plan("acme_vm", "name = 1; disk { size = [] }", prior).value).toBe(prior);
});

test.each([
  "acme_vm.one.found",
  'acme_vm.one["found"]',
  "acme_vm.many[0].found",
  "acme_vm.many[*].found",
  "acme_vm.one[*].found",
  "one(acme_vm.many).found",
  "element(concat(acme_vm.many, []), 0).found",
  'lookup(acme_vm.one, "found", null)',
  "[for vm in acme_vm.many : vm.found]",
  "values({ for i, vm in acme_vm.many : i => { vm = vm } })[*].vm.found",
  "flatten([acme_vm.many, [[acme_vm.one]]])[0].found",
  "try(true ? acme_vm.one : null, {}).found",
  'merge({}, { a = acme_vm.one })["a"].found',
  '"%{ for vm in acme_vm.many }${vm.found}%{ endfor }"',
])("%s reads an attribute, and nothing else", (expression) => {
  expect(Object.keys(created(`${VMS}output "o" { value = ${expression} }`))).toEqual(["found", "id"]);
});

test("reads are followed through locals, for_each, self and modules", () => {
  const main =
    `${VMS}locals { all = acme_vm.many }; module "m" {; source = "./m"; vm = acme_vm.one; typed = acme_vm.one; }; ` +
    'resource "acme_ip" "x" {; for_each = local.all; a = each.value.looped; b = module.m.back.returned; ' +
    'dynamic "d" {; for_each = local.all; iterator = it; content { c = it.value.iterated }; }; }; ' +
    'resource "acme_vm" "p" {; provisioner "local-exec" { command = self.own }; }';
  const child =
    'variable "vm" {}\nvariable "typed" { type = object({ needed = number, spare = optional(string) }) }\n' +
    'output "back" { value = var.vm }\noutput "o" { value = var.vm.inner }';
  const vm = created(main, { "m/main.tf": child });
  expect(Object.keys(vm)).toEqual(["id", "inner", "iterated", "looped", "needed", "own", "returned"]);
  expect(vm.needed).toBe(1);
});

const string = expect.any(String);

test.each([
  ["VM.a[1].b", [{ b: string }, { b: string }]],
  ["VM.a[*].b", [{ b: string }]],
  ['join(",", VM.a)', [string]],
  ["keys(VM.a)", {}],
  ["VM.a + 1", 1],
  ["VM.a ? 1 : 2", false],
  ["jsondecode(VM.a).b[0] * 2", '{"b":[1]}'],
])("%s makes the value %j", (expression, value) => {
  expect(created(`${VMS}output "o" { value = ${expression.replace("VM", "acme_vm.one")} }`).a).toEqual(value);
});

test.each([
  ["arn", expect.stringMatching(/^arn:aws:vm:/)],
  ["self_link", expect.stringMatching(/^https:\/\/.*\/vms\/\w+$/)],
  ["cidr_block", expect.stringMatching(/^10\.\d+\.0\.0\/16$/)],
  ["public_ip", expect.stringMatching(/^10(\.\d+){3}$/)],
  ["subnet_ids", [string]],
  ["labels", {}],
  ["__proto__", string],
])("with no other clue, %s is %j", (name, value) => {
  const vm = inferring(`${VMS}output "o" { value = acme_vm.one.${name} }`).apply("acme_vm", "");
  expect(plain(vm.get(name))).toEqual(value);
});

test("what is read from a block is computed within it", () => {
  const bench = inferring('resource "acme_vm" "a" {; nic { net = "n" }; }; output "o" { value = acme_vm.a.nic[0].ip }');
  expect(plain(bench.apply("acme_vm", 'nic { net = "n" }')).nic).toEqual([
    { net: "n", ip: expect.stringMatching(/^10\./) },
  ]);
});

test("what is written both as an argument and as blocks may be either", () => {
  const bench = inferring('resource "acme_vm" "a" {; rule { port = 1 }; }; resource "acme_vm" "b" { rule = [] }');
  expect(plain(bench.apply("acme_vm", "rule { port = 1 }")).rule).toEqual([{ port: 1 }]);
  expect(plain(bench.apply("acme_vm", "rule = []")).rule).toEqual([]);
});

test("JSON syntax is inferred too", () => {
  const body = { name: "a", dynamic: { nic: { for_each: [], content: { net: "n" } } } };
  const { schema } = inferring("", { "a.tf.json": JSON.stringify({ resource: { acme_vm: { a: body } } }) }).managed(
    "acme_vm",
  );
  expect([[...schema.attributes.keys()], [...schema.blocks.keys()]]).toEqual([["name", "id"], ["nic"]]);
});

test("a model's rules apply to an inferred type, and a reference left unset is not invented", () => {
  const model = { resources: { acme_vm: { unique: ["name"], references: { peer: "acme_vm" } } } };
  const bench = inferring('resource "acme_vm" "a" { peer = null }; output "o" { value = acme_vm.a.peer }', {}, model);
  expect(plain(bench.apply("acme_vm", 'name = "a"')).peer).toBeNull();
  expect(bench.apply("acme_vm", 'name = "a"').kind).toBe("exists");
});

test("locals that name each other end the search", () => {
  expect(created(`${VMS}locals {; a = [local.b, acme_vm.one.found]; b = local.a; }`).found).toEqual(string);
});

test("external and remote state give the keys that the module reads", () => {
  const bench = inferring(
    'data "external" "e" { program = ["false"] }; data "terraform_remote_state" "s" { backend = "s3" }; ' +
      'output "o" { value = [data.external.e.result.files, data.terraform_remote_state.s.outputs.net.subnet_ids[1]] }',
  );
  expect(plain(bench.read("external", 'program = ["false"]')).result).toEqual({ files: string });
  expect(plain(bench.read("terraform_remote_state", 'backend = "s3"')).outputs).toEqual({
    net: { subnet_ids: [string, string, string] },
  });
  expect(bench.provider("external").data("external").guesses.value("result")).toBe(true);
});

test("an argument that is named as write-only is never stored", () => {
  const bench = inferring('resource "acme_vm" "a" { password_wo = "p" }');
  expect(bench.managed("acme_vm").schema.attributes.get("password_wo").writeOnly).toBe(true);
  expect(plain(bench.apply("acme_vm", 'password_wo = "p"')).password_wo).toBeNull();
});

test("a very long chain of locals is no trouble", () => {
  const chain = Array.from({ length: 3000 }, (_, index) => `a${index} = local.a${index + 1}`).join("; ");
  expect(created(`${VMS}locals {; ${chain}; a3000 = acme_vm.one.found; }`).found).toEqual(string);
});
